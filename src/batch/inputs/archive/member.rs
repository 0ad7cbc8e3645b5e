//! One file in an archive, and how to get at its bytes.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex};

use ::zip::read::OwnedZipFileEntry;

use super::fault::Fault;
use super::gzip::{Gzip, read_ahead};
use super::zip;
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
        let whole = |data: Box<dyn Read + Send>| Box::new(Whole(data.take(self.length)));
        Ok(match &self.storage {
            Storage::Zip(entry) => read_ahead(zip::open(&self.archive, entry)?, self.length)?,
            Storage::InTar(start) => whole(Box::new(FileAt::open(&self.archive, *start)?)),
            Storage::InMemory(bytes) => Box::new(Cursor::new(bytes.clone())),
            Storage::Spooled(file, start) => {
                whole(Box::new(FileAt { file: file.clone(), offset: *start }))
            }
            Storage::Compressed(idle, start) => {
                whole(Box::new(Expansion::open(&self.archive, idle, *start)?))
            }
            Storage::Unreadable(fault) => return Err(fault.clone().into()),
        })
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

/// The decoders of one tar.gz that are not in use, each with its offset in what it expands to.
pub type Expansions = Arc<Mutex<Vec<(Gzip<File>, u64)>>>;

/// It goes on from the nearest idle decoder, so members that are read in order take one pass.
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

/// It keeps its own offset, so any number of them can share one open file.
pub struct FileAt {
    file: Arc<File>,
    offset: u64,
}

impl FileAt {
    /// Opening a file takes several times as long as reading a small member. A batch may have more
    /// archives than a process may have open files, so each thread keeps only its latest one open.
    pub fn open(path: &Arc<Path>, offset: u64) -> io::Result<Self> {
        thread_local! {
            static LATEST: RefCell<Option<(Arc<Path>, Arc<File>)>> = const { RefCell::new(None) };
        }
        LATEST.with_borrow_mut(|latest| {
            let (_, file) = match latest {
                Some(open) if Arc::ptr_eq(&open.0, path) => open,
                _ => latest.insert((path.clone(), Arc::new(File::open(path)?))),
            };
            Ok(Self { file: file.clone(), offset })
        })
    }
}

impl Read for FileAt {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let count = std::os::unix::fs::FileExt::read_at(&*self.file, buffer, self.offset)?;
        #[cfg(windows)]
        let count = std::os::windows::fs::FileExt::seek_read(&*self.file, buffer, self.offset)?;
        self.offset += count as u64;
        Ok(count)
    }
}

impl Seek for FileAt {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let (base, distance) = match target {
            SeekFrom::Start(offset) => (offset, 0),
            SeekFrom::Current(distance) => (self.offset, distance),
            SeekFrom::End(distance) => (self.file.metadata()?.len(), distance),
        };
        self.offset = base.saturating_add_signed(distance);
        Ok(self.offset)
    }
}
