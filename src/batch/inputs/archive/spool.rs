//! Keeps the members of a tar.gz from its one expansion until they are read.
//!
//! A tar.gz can only be expanded from its start, its members come in no order, and which of them
//! are inputs is known only at its end. So they are kept as they go by: the first in memory, and the
//! rest in a temporary file that has no name. What there is no room for is expanded again.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::Arc;

use super::member::Storage;

/// For all the archives of a batch.
const MEMORY_BYTES: u64 = 32 << 20;
/// A member up to this size always stays in memory, as it costs little more than its name does.
const SMALL_MEMBER_BYTES: u64 = 256;
/// A larger member is expanded again instead of spooled. An archive has few of them, and one may be
/// a decompression bomb that would fill the disk.
const LARGEST_MEMBER_BYTES: u64 = 1 << 30;
const PIECE_BYTES: u64 = 256 << 10;

#[derive(Default)]
pub struct Spool {
    in_memory: u64,
    file: Option<Arc<File>>,
    in_file: u64,
    /// Whether the temporary file could not be made or has filled its disk.
    is_full: bool,
    piece: Vec<u8>,
}

impl Spool {
    /// Reads `length` bytes of `data`, or fewer if it returns `None` for lack of room.
    pub(super) fn keep(&mut self, data: &mut dyn Read, length: u64) -> io::Result<Option<Storage>> {
        if length <= MEMORY_BYTES.saturating_sub(self.in_memory).max(SMALL_MEMBER_BYTES) {
            let mut bytes: Arc<[u8]> = std::iter::repeat_n(0, length as usize).collect();
            data.read_exact(Arc::make_mut(&mut bytes))?;
            self.in_memory += length;
            return Ok(Some(Storage::InMemory(bytes)));
        }
        if self.is_full || length > LARGEST_MEMBER_BYTES {
            return Ok(None);
        }
        let start = self.in_file;
        while self.in_file < start + length {
            self.piece.resize(PIECE_BYTES.min(start + length - self.in_file) as usize, 0);
            data.read_exact(&mut self.piece)?;
            if self.write_piece().is_err() {
                self.is_full = true;
                return Ok(None);
            }
        }
        Ok(self.file.clone().map(|file| Storage::Spooled(file, start)))
    }

    fn write_piece(&mut self) -> io::Result<()> {
        let file = match &self.file {
            Some(file) => file,
            None => self.file.insert(Arc::new(tempfile::tempfile()?)),
        };
        // Half of the disk is left for everything else, this job's reports included.
        #[cfg(unix)]
        if self.in_file >> 24 != (self.in_file + self.piece.len() as u64) >> 24 {
            let disk = rustix::fs::fstatvfs(file)?;
            if disk.f_bavail.saturating_mul(disk.f_frsize) < self.in_file {
                return Err(io::ErrorKind::StorageFull.into());
            }
        }
        (&**file).write_all(&self.piece)?;
        self.in_file += self.piece.len() as u64;
        Ok(())
    }
}
