//! Reads the rows of one shard's CSV file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use csv::{Reader, ReaderBuilder, StringRecord};

use crate::support::printable;

pub struct TableReader {
    pub name: String,
    reader: Reader<ReopenedFile>,
    /// The columns that this release writes. A file from an earlier one may lack the last few.
    columns: usize,
    /// The row that was read last.
    pub row: StringRecord,
}

impl TableReader {
    pub fn open(path: PathBuf, header: &StringRecord) -> Result<Self> {
        let name = printable::path(&path);
        let file = ReopenedFile { path, position: 0 };
        let mut reader = ReaderBuilder::new().buffer_capacity(32 << 10).from_reader(file);
        let found = reader.headers().with_context(|| name.clone())?;
        let is_known = !found.is_empty() && header.iter().take(found.len()).eq(found);
        ensure!(is_known, "{name}: does not have the columns of a report");
        Ok(Self { name, reader, columns: header.len(), row: StringRecord::new() })
    }

    /// Reads the next row. Returns whether there was one.
    pub fn advance(&mut self) -> Result<bool> {
        let has_row = self.reader.read_record(&mut self.row).with_context(|| self.name.clone())?;
        while self.row.len() < self.columns {
            self.row.push_field("");
        }
        Ok(has_row)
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
