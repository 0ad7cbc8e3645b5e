//! The hidden files in which outputs grow, and clearing away those that a killed run left.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempPath;

use super::paths::folder_of;

const PREFIX: &str = ".shark-";
const SUFFIX: &str = ".tmp";

pub fn is_staging_name(name: &OsStr) -> bool {
    name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
}

/// A new file beside `place`, to be renamed to it. Dropping the path removes the file.
pub fn create_beside(place: &Path) -> io::Result<(File, TempPath)> {
    // tempfile's own way of opening would make the file private, and name it in errors.
    let staging = tempfile::Builder::new()
        .prefix(PREFIX)
        .suffix(SUFFIX)
        .make_in(folder_of(place), create_in_use)?;
    if let Ok(replaced) = fs::metadata(place) {
        inherit_access(staging.path(), &replaced);
    }
    Ok(staging.into_parts())
}

/// Gives a new file the mode, group and owner of the one that it replaces, as far as this user
/// and this file system allow.
pub fn inherit_access(new: &Path, replaced: &fs::Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};
        let _ = chown(new, None, Some(replaced.gid()));
        let _ = chown(new, Some(replaced.uid()), None);
    }
    let _ = fs::set_permissions(new, replaced.permissions());
}

/// Creates a file that [`clear_abandoned`] leaves alone for as long as it is open.
#[cfg(not(windows))]
fn create_in_use(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Not every file system has locks.
    let _ = file.try_lock();
    Ok(file)
}

/// A lock would keep this process from reading the file back, so deleting is forbidden instead.
#[cfg(windows)]
fn create_in_use(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_READ, FILE_SHARE_WRITE};
    let all_but_deleting = FILE_SHARE_READ | FILE_SHARE_WRITE;
    File::options().write(true).create_new(true).share_mode(all_but_deleting).open(path)
}

/// Removes the staging files in `folder` that no process has open.
pub fn clear_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_abandoned = is_staging_name(&entry.file_name())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && File::open(entry.path()).is_ok_and(|file| file.try_lock_shared().is_ok());
        if is_abandoned {
            // It is only litter, so failing to remove it stops nothing.
            let _ = fs::remove_file(entry.path());
        }
    }
}
