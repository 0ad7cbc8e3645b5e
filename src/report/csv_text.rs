//! CSV for the rows that every case gets. Through serde, a row takes longer than a small puzzle.

/// Rows, written a field at a time. Quoting is that of RFC 4180, and only where it is needed.
#[derive(Default)]
pub struct CsvText(Vec<u8>);

impl CsvText {
    pub fn text(&mut self, text: &str) {
        // With no early exit, this test compiles to vector code.
        let is_special = |byte| matches!(byte, b',' | b'"' | b'\r' | b'\n');
        if text.bytes().fold(false, |so_far, byte| so_far | is_special(byte)) {
            self.0.push(b'"');
            self.0.extend_from_slice(text.replace('"', "\"\"").as_bytes());
            self.0.push(b'"');
        } else {
            self.0.extend_from_slice(text.as_bytes());
        }
        self.0.push(b',');
    }

    /// `None` leaves the field empty.
    pub fn number(&mut self, number: impl Into<Option<u64>>) {
        if let Some(number) = number.into() {
            self.0.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
        self.0.push(b',');
    }

    /// Each field is followed by a comma, and the row's last comma becomes its line end.
    pub fn end_row(&mut self) {
        self.0.pop();
        self.0.push(b'\n');
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }
}
