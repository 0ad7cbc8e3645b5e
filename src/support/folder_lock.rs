//! One writer to a folder. The system holds the lock for an open handle, so it ends with the
//! process, however that ends.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};

use super::printable;

/// Whether others may write to the folder at the same time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    Alone,
    /// With others that ask for the same, as the shards of a dataset do.
    WithShards,
}

/// The right to write to a folder, until it is dropped.
#[must_use = "the folder is free again as soon as this is dropped"]
pub struct FolderLock {
    /// Absent where the file system has no locks.
    _handle: Option<system::Handle>,
}

/// Another process holds the lock.
struct Busy;

impl FolderLock {
    /// Makes the folder if need be. Fails at once if another command is writing to it.
    pub fn acquire(folder: &Path, sharing: Sharing) -> Result<Self> {
        let name = printable::path(folder);
        fs::create_dir_all(folder)
            .map_err(|error| anyhow!("cannot create the folder {name}: {error}"))?;
        let handle = system::lock(folder, sharing).map_err(|Busy| busy(folder))?;
        Ok(Self { _handle: handle })
    }
}

/// What the second writer to a folder is told.
pub fn busy(folder: &Path) -> anyhow::Error {
    let name = printable::path(folder);
    anyhow!("another shark command is writing to {name}; wait for it, or choose another folder")
}

/// The folder itself is locked, so there is no lock file.
#[cfg(not(windows))]
mod system {
    use std::fs::{File, TryLockError};
    use std::path::Path;

    use super::{Busy, Sharing};

    pub type Handle = File;

    pub fn lock(folder: &Path, sharing: Sharing) -> Result<Option<Handle>, Busy> {
        let Ok(handle) = File::open(folder) else { return Ok(None) };
        let locked = match sharing {
            Sharing::Alone => handle.try_lock(),
            Sharing::WithShards => handle.try_lock_shared(),
        };
        match locked {
            Ok(()) => Ok(Some(handle)),
            Err(TryLockError::WouldBlock) => Err(Busy),
            Err(TryLockError::Error(_)) => Ok(None),
        }
    }
}

/// Windows cannot lock a folder, so a file in it is held open in a mode that keeps others out.
#[cfg(windows)]
mod system {
    use std::fs::{self, File};
    use std::os::windows::fs::OpenOptionsExt;
    use std::path::{Path, PathBuf};

    use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::{
        FILE_FLAG_DELETE_ON_CLOSE, FILE_SHARE_READ, FILE_SHARE_WRITE,
    };

    use super::{Busy, Sharing};

    pub struct Handle {
        file: Option<File>,
        path: PathBuf,
    }

    pub fn lock(folder: &Path, sharing: Sharing) -> Result<Option<Handle>, Busy> {
        // The name is that of a staging file, which is never taken for content.
        let path = folder.join(".shark-lock.tmp");
        let mut options = File::options();
        options.write(true).create(true).truncate(false);
        match sharing {
            Sharing::Alone => options.share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE),
            Sharing::WithShards => options.share_mode(FILE_SHARE_READ | FILE_SHARE_WRITE),
        };
        match options.open(&path) {
            Ok(file) => Ok(Some(Handle { file: Some(file), path })),
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Err(Busy),
            // The first real write will say what is wrong with the folder.
            Err(_) => Ok(None),
        }
    }

    impl Drop for Handle {
        fn drop(&mut self) {
            drop(self.file.take());
            // This fails while another shard has the file open, so the last one removes it.
            let _ = fs::remove_file(&self.path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_shards_share_a_folder() {
        use Sharing::{Alone, WithShards};
        for (first, second, may_share) in [
            (Alone, Alone, false),
            (Alone, WithShards, false),
            (WithShards, Alone, false),
            (WithShards, WithShards, true),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let held = FolderLock::acquire(folder.path(), first).unwrap();
            assert_eq!(FolderLock::acquire(folder.path(), second).is_ok(), may_share);
            drop(held);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        }
    }
}
