//! One file in an archive, and how to get at its bytes.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use deflate64::Deflate64Decoder;
use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;

use super::fault::Fault;
use super::file_at::FileAt;
use super::gzip_stream::{Bookmark, GzipStream};
use super::read_ahead::read_ahead;

pub struct Member {
    archive: Arc<Path>,
    storage: Storage,
}

pub enum Storage {
    Zip(ZipEntry),
    /// A stretch of a tar.
    Plain {
        start: u64,
        length: u64,
    },
    /// A stretch of what a tar.gz expands to, at or after `bookmark`.
    Gzip {
        start: u64,
        length: u64,
        bookmark: Arc<Bookmark>,
    },
    /// A small member of a tar.gz, kept from when that was listed.
    InMemory(Arc<[u8]>),
    Unreadable(Fault),
}

#[derive(Clone, Copy)]
pub struct ZipEntry {
    pub header_start: u64,
    pub stored_length: u64,
    pub length: u64,
    pub checksum: u32,
    pub method: ZipMethod,
}

#[derive(Clone, Copy)]
pub enum ZipMethod {
    Stored,
    Deflate,
    /// What Windows Explorer turns to for large files.
    Deflate64,
}

impl Member {
    pub(super) fn new(archive: Arc<Path>, storage: Storage) -> Self {
        Self { archive, storage }
    }

    pub fn archive(&self) -> &Path {
        &self.archive
    }

    /// Readers share no position and no lock, so every thread can read a member of its own.
    pub fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        match &self.storage {
            Storage::Zip(entry) => entry.open(&self.archive),
            Storage::Plain { start, length } => {
                Ok(Box::new(Whole(FileAt::open(&self.archive, *start)?.take(*length))))
            }
            Storage::Gzip { start, length, bookmark } => {
                let stream = GzipStream::resume(File::open(&self.archive)?, bookmark, *start)?;
                Ok(Box::new(Whole(stream.take(*length))))
            }
            Storage::InMemory(bytes) => Ok(Box::new(Cursor::new(bytes.clone()))),
            Storage::Unreadable(fault) => Err(fault.clone().into()),
        }
    }
}

/// Fails if the bytes end before their stated length.
struct Whole<R>(io::Take<R>);

impl<R: Read> Read for Whole<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if self.0.limit() > 0 && !buffer.is_empty() => Err(Fault::Cut.into()),
            count => Ok(count),
        }
    }
}

impl ZipEntry {
    /// The zip crate's own reader borrows its archive, and so could not move between threads.
    pub fn open(self, archive: &Arc<Path>) -> io::Result<Box<dyn Read + Send>> {
        let file = FileAt::open(archive, self.header_start)?;
        // Room for the header too, so that a small member takes one system call.
        let capacity = self.stored_length.min(64 << 10) as usize + 256;
        let mut file = BufReader::with_capacity(capacity, file);
        skip_local_header(&mut file)?;
        let stored = file.take(self.stored_length);
        let expanded: Box<dyn Read + Send> = match self.method {
            ZipMethod::Stored => Box::new(stored),
            ZipMethod::Deflate => Box::new(DeflateDecoder::new(stored)),
            ZipMethod::Deflate64 => Box::new(Deflate64Decoder::with_buffer(stored)),
        };
        let checked = Checked { data: CrcReader::new(expanded), entry: self, position: 0 };
        read_ahead(checked, self.length)
    }
}

/// A member's data follows 30 fixed bytes, its name and its extra fields. The fixed bytes end with
/// the lengths of those two.
fn skip_local_header(file: &mut impl Read) -> Result<(), Fault> {
    let mut header = [0; 30];
    file.read_exact(&mut header)?;
    if !header.starts_with(b"PK\x03\x04") {
        return Err(Fault::damaged("the member is not where the table of contents says"));
    }
    let length_at =
        |place: usize| u64::from(u16::from_le_bytes([header[place], header[place + 1]]));
    io::copy(&mut file.take(length_at(26) + length_at(28)), &mut io::sink())?;
    Ok(())
}

/// Holds a zip's member to the length and checksum in the table of contents.
struct Checked {
    data: CrcReader<Box<dyn Read + Send>>,
    entry: ZipEntry,
    position: u64,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.data.read(buffer).map_err(|error| match Fault::from(error) {
            // The table of contents comes last, so a zip that has one is not cut.
            Fault::Cut => Fault::damaged("the member's data ends early"),
            fault => fault,
        })?;
        self.position += count as u64;
        let has_ended = count == 0 && !buffer.is_empty();
        if has_ended || self.position >= self.entry.length {
            let is_whole = self.position == self.entry.length;
            if !is_whole || self.data.crc().sum() != self.entry.checksum {
                return Err(Fault::wrong_checksum().into());
            }
        }
        Ok(count)
    }
}
