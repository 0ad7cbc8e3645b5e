//! A lock in the form of a file. Unlike the lock on a folder, it holds between the machines that
//! share a network file system. It is free once its holder has died, whether or not the file is left.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::paths::folder_of;

const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// A holder that is just removing the file can make an attempt fail, but not this many.
const MOST_FAILURES: u32 = 50;

/// Dropping it removes the file, and its folder if that is then empty.
pub struct LockFile {
    file: Option<File>,
    path: PathBuf,
    /// False where the file system has no locks, so that others may hold it too.
    pub is_enforced: bool,
}

impl LockFile {
    /// Makes the file and its folder if need be. Returns nothing if another process holds it.
    pub fn try_acquire(path: &Path) -> io::Result<Option<Self>> {
        fs::create_dir_all(folder_of(path))?;
        Self::open(path)
    }

    /// Waits for as long as another process holds it.
    pub fn acquire(path: &Path) -> io::Result<Self> {
        let mut failures = 0;
        loop {
            match Self::try_acquire(path) {
                Ok(Some(lock)) => return Ok(lock),
                Ok(None) => {}
                Err(error) if failures == MOST_FAILURES => return Err(error),
                Err(_) => failures += 1,
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    }

    #[cfg(unix)]
    fn open(path: &Path) -> io::Result<Option<Self>> {
        use std::os::unix::fs::MetadataExt;
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        let is_enforced = match file.try_lock() {
            Ok(()) => true,
            Err(fs::TryLockError::WouldBlock) => return Ok(None),
            Err(fs::TryLockError::Error(_)) => false,
        };
        // The last holder may have removed the file since it was opened here.
        let opened = file.metadata()?.ino();
        let is_current = fs::metadata(path).is_ok_and(|current| current.ino() == opened);
        Ok(is_current.then(|| Self { file: Some(file), path: path.into(), is_enforced }))
    }

    /// Opening the file without sharing it is the lock, and Windows removes it on closing.
    #[cfg(windows)]
    fn open(path: &Path) -> io::Result<Option<Self>> {
        use std::os::windows::fs::OpenOptionsExt;
        use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
        use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_DELETE_ON_CLOSE;
        let mut options = File::options();
        options.write(true).create(true).truncate(false);
        match options.share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE).open(path) {
            Ok(file) => Ok(Some(Self { file: Some(file), path: path.into(), is_enforced: true })),
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        // The name goes while the lock is still held, or it could be the next holder's.
        #[cfg(unix)]
        let _ = fs::remove_file(&self.path);
        drop(self.file.take());
        let _ = fs::remove_dir(folder_of(&self.path));
    }
}
