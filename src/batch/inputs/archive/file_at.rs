//! Reads an archive from some offset, without opening it for each member.
//!
//! Opening a file takes several times as long as reading a small member. A batch may have more
//! archives than a process may have open files, so each thread keeps only its latest one open.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

thread_local! {
    static LATEST: RefCell<Option<(Arc<Path>, Arc<File>)>> = const { RefCell::new(None) };
}

/// It keeps its own offset, so any number of them can share one open file.
pub struct FileAt {
    file: Arc<File>,
    offset: u64,
}

impl FileAt {
    pub fn open(path: &Arc<Path>, offset: u64) -> io::Result<Self> {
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
