//! Reads the rows of one shard's CSV file as they are, since taking them apart would take longer
//! than solving their puzzles did.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::support::output::{BOM, Output};
use crate::support::printable;

pub struct TableReader {
    pub name: String,
    file: BufReader<ReopenedFile>,
    /// The row that was read last, with an LF at its end.
    pub row: Vec<u8>,
}

impl TableReader {
    pub fn open(folder: &Path, table: Output<'_>, buffer_bytes: usize) -> Result<Self> {
        let path = folder.join(table.name);
        let name = printable::path(&path);
        let file = BufReader::with_capacity(buffer_bytes, ReopenedFile { path, position: 0 });
        let mut reader = Self { name, file, row: Vec::new() };
        reader.advance()?;
        let header = reader.row.strip_prefix(BOM).unwrap_or(&reader.row);
        ensure!(header == table.header(), "{}: does not have the columns of a report", reader.name);
        Ok(reader)
    }

    /// Reads the next row, which is one line, as no field holds a line end. Returns whether there was one.
    pub fn advance(&mut self) -> Result<bool> {
        self.row.clear();
        while self.row.last() != Some(&b'\n') {
            let text = self.file.fill_buf().with_context(|| self.name.clone())?;
            if text.is_empty() {
                ensure!(self.row.is_empty(), "{}: is cut short inside a row", self.name);
                return Ok(false);
            }
            let len = memchr::memchr(b'\n', text).map_or(text.len(), |end| end + 1);
            self.row.extend_from_slice(&text[..len]);
            self.file.consume(len);
        }
        if self.row.ends_with(b"\r\n") {
            self.row.remove(self.row.len() - 2);
        }
        Ok(true)
    }

    /// The row's first field with any quotes around it, and the rest from its comma on.
    pub fn split_case(&self) -> (&[u8], &[u8]) {
        let mut is_quoted = false;
        let ends_field = |&byte: &u8| {
            is_quoted ^= byte == b'"';
            byte == b',' && !is_quoted
        };
        let end = match self.row.first() {
            Some(b'"') => self.row.iter().position(ends_field),
            _ => memchr::memchr(b',', &self.row),
        };
        self.row.split_at(end.unwrap_or(self.row.len()))
    }
}

/// A file that is open only while it is read. A job array may have more shards than a process may
/// have open files.
struct ReopenedFile {
    path: PathBuf,
    position: u64,
}

impl Read for ReopenedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.position))?;
        let count = file.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}
