//! Reads an archive from any offset, on any thread.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

/// It keeps its own offset, so any number of them can share one open file.
pub struct FileAt {
    pub file: Arc<File>,
    pub offset: u64,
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

/// The zip crate seeks before each read, at which a `BufReader` would drop what it holds.
pub struct Buffered(pub BufReader<FileAt>);

impl Buffered {
    pub fn open(archive: &Arc<Path>, capacity: u64) -> io::Result<Self> {
        Ok(Self(BufReader::with_capacity(capacity as usize, FileAt::open(archive, 0)?)))
    }
}

impl Read for Buffered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for Buffered {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Start(offset) = target else { return self.0.seek(target) };
        let distance = offset.wrapping_sub(self.0.stream_position()?) as i64;
        self.0.seek_relative(distance).map(|()| offset)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.0.stream_position()
    }
}
