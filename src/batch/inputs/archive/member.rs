//! One file in an archive, and how to get at its bytes.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};

use deflate64::Deflate64Decoder;
use flate2::CrcReader;
use flate2::bufread::DeflateDecoder;
use zip::CompressionMethod;
use zip::read::{OwnedZipFileEntry, ZipReadOptions};

use super::fault::Fault;
use super::file_at::{Buffered, FileAt};
use super::gzip::{Gzip, read_ahead};
use crate::support::locking::lock;

pub struct Member {
    pub(super) archive: Arc<Path>,
    pub length: u64,
    pub(super) storage: Storage,
}

pub enum Storage {
    Zip(Arc<OwnedZipFileEntry>),
    /// In a plain tar, from this offset.
    InTar(u64),
    InMemory(Arc<[u8]>),
    /// In a temporary file, from this offset.
    Spooled(Arc<File>, u64),
    /// From this offset in what a tar.gz expands to, since it was not kept.
    Compressed(Expansions, u64),
    Unreadable(Fault),
}

impl Member {
    /// Readers share no position, so every thread can read a member of its own.
    pub fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        let exact = |data: Box<dyn Read + Send>| Box::new(ExactLength(data.take(self.length)));
        Ok(match &self.storage {
            Storage::Zip(entry) => read_ahead(open_in_zip(&self.archive, entry)?, self.length)?,
            Storage::InTar(start) => exact(Box::new(FileAt::open(&self.archive, *start)?)),
            Storage::InMemory(bytes) => Box::new(Cursor::new(bytes.clone())),
            Storage::Spooled(file, start) => {
                exact(Box::new(FileAt { file: file.clone(), offset: *start }))
            }
            Storage::Compressed(idle, start) => {
                exact(Box::new(Expansion::open(&self.archive, idle, *start)?))
            }
            Storage::Unreadable(fault) => return Err(fault.clone().into()),
        })
    }
}

/// Fails if the bytes end before their stated length.
struct ExactLength<R>(io::Take<R>);

impl<R: Read> Read for ExactLength<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if self.0.limit() > 0 && !buffer.is_empty() => Err(Fault::Cut.into()),
            count => Ok(count),
        }
    }
}

/// The zip crate only finds the member's data. Its own reader hands the decoder 8 KiB at a time,
/// which takes 1.3 times as long on a puzzle's digits.
pub fn open_in_zip(
    archive: &Arc<Path>,
    entry: &OwnedZipFileEntry,
) -> io::Result<impl Read + Send + use<>> {
    // Room for the header too, so that a small member takes one system call.
    let mut file = Buffered::open(archive, entry.compressed_size().min(64 << 10) + 256)?;
    entry.as_ref().with_reader(&mut file, ZipReadOptions::new()).map_err(Fault::from)?;
    let stored = file.0.take(entry.compressed_size());
    let data: Box<dyn Read + Send> = match entry.compression() {
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(stored)),
        CompressionMethod::DEFLATE64 => Box::new(Deflate64Decoder::with_buffer(stored)),
        _ => Box::new(stored),
    };
    Ok(CrcChecked { data: CrcReader::new(data.take(entry.size())), crc: entry.crc32() })
}

/// Fails at its end if the data is not what the table of contents says.
struct CrcChecked {
    data: CrcReader<io::Take<Box<dyn Read + Send>>>,
    crc: u32,
}

impl Read for CrcChecked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The table of contents is at the end of a zip and was found. So data that ends early means
        // damage, not truncation.
        let ends_early = || Fault::damaged("the member's data ends early");
        let fault = match self.data.read(buffer).map_err(Fault::from) {
            Ok(0) if buffer.is_empty() => return Ok(0),
            Ok(0) if self.data.get_ref().limit() > 0 => ends_early(),
            Ok(0) if self.data.crc().sum() != self.crc => Fault::damaged("the checksum is wrong"),
            Ok(count) => return Ok(count),
            Err(Fault::Cut) => ends_early(),
            Err(fault) => fault,
        };
        Err(fault.into())
    }
}

/// The decoders of one tar.gz that are not in use, each with its offset in what it expands to.
pub type Expansions = Arc<Mutex<Vec<(Gzip<File>, u64)>>>;

/// Reads one member of a tar.gz by expanding the archive again. It resumes the nearest idle decoder
/// before the member, so reading members in order takes one pass.
struct Expansion {
    decoder: Option<(Gzip<File>, u64)>,
    idle: Expansions,
}

impl Expansion {
    fn open(archive: &Path, idle: &Expansions, start: u64) -> io::Result<Self> {
        const MOST_IDLE: usize = 64;
        let mut decoders = lock(idle);
        decoders.sort_by_key(|(_, offset)| *offset);
        decoders.truncate(MOST_IDLE);
        let nearest = decoders.iter().rposition(|(_, offset)| *offset <= start);
        let nearest = nearest.map(|index| decoders.remove(index));
        drop(decoders);
        let (mut decoder, offset) = match nearest {
            Some(nearest) => nearest,
            None => (Gzip::new(File::open(archive)?), 0),
        };
        io::copy(&mut decoder.by_ref().take(start - offset), &mut io::sink())?;
        Ok(Self { decoder: Some((decoder, start)), idle: idle.clone() })
    }
}

impl Read for Expansion {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut decoder, offset) = self.decoder.take().ok_or(Fault::Cut)?;
        let count = decoder.read(buffer)?;
        self.decoder = Some((decoder, offset + count as u64));
        Ok(count)
    }
}

impl Drop for Expansion {
    fn drop(&mut self) {
        lock(&self.idle).extend(self.decoder.take());
    }
}
