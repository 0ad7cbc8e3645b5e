//! Rows as text: CSV, JSON lines, or a table for a terminal.

use anyhow::Result;
use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;

/// Rows without a header.
pub fn to_csv<R: Serialize>(rows: impl IntoIterator<Item = R>) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        .buffer_capacity(1 << 10)
        .from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    Ok(writer.into_inner()?)
}

/// It comes from the same type as the rows, so the two cannot disagree.
pub fn header<R: Serialize + Default>() -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.serialize(R::default())?;
    let text = writer.into_inner()?;
    Ok(text.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default().to_vec())
}

pub fn to_json_lines<R: Serialize>(rows: impl IntoIterator<Item = R>) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    for row in rows {
        serde_json::to_writer(&mut text, &row)?;
        text.push(b'\n');
    }
    Ok(text)
}

/// Excel saves a table with semicolons where the comma is the decimal mark.
pub fn refuse_semicolons(header: &csv::ByteRecord) -> Result<()> {
    anyhow::ensure!(
        header.len() != 1 || !header[0].contains(&b';'),
        "it was saved with semicolons between its columns; save it with commas"
    );
    Ok(())
}

/// A table without borders. Its first `labels` columns hold text, and the rest hold numbers.
pub fn terminal_table(header: &[&str], labels: usize) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header);
    table
        .column_iter_mut()
        .skip(labels)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table
}

/// CSV written a field at a time, for the rows that every case gets: through serde, a row takes
/// longer than solving a small puzzle. Quoting is that of RFC 4180, and only where it is needed.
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
