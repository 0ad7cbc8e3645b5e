//! What a path leads to, and the details of putting a file there.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use crate::support::printable;

/// The byte-order mark of UTF-8.
pub const BOM: &[u8] = b"\xef\xbb\xbf";

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// How to write to a path.
pub enum Destination {
    /// Put a new file here. It is the path itself, or the end of its links, and need not exist.
    File(PathBuf),
    /// Open the path and write to it: it is a device, a pipe, or a name such as `/dev/stdout`.
    Stream,
}

impl Destination {
    pub fn is_stream(path: &Path) -> bool {
        matches!(Self::of(path), Ok(Self::Stream))
    }

    pub fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_path_buf();
        for _ in 0..MOST_LINKS {
            if names_an_open_file(&path) {
                return Ok(Self::Stream);
            }
            match path.symlink_metadata().map(|metadata| metadata.file_type()) {
                Ok(kind) if kind.is_symlink() => path = folder_of(&path).join(path.read_link()?),
                Ok(kind) if kind.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
                Ok(kind) if !kind.is_file() => return Ok(Self::Stream),
                _ => return Ok(Self::File(path)),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

/// Whether the path stands for something that is already open, or for a Windows device. Whoever
/// opened such a file would go on writing to the old one if it were replaced.
fn names_an_open_file(path: &Path) -> bool {
    // On Windows this turns `NUL` and `CON` into `\\.\NUL` and `\\.\CON`.
    let Ok(path) = std::path::absolute(path) else { return false };
    ["/dev/fd/", "/proc/self/fd/", r"\\.\"]
        .iter()
        .any(|prefix| path.as_os_str().as_encoded_bytes().starts_with(prefix.as_bytes()))
}

/// The folder that holds `path`; `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The device and inode, which all the names of one regular file share. `None` for anything else.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok().filter(|path| path.is_file())
}

/// Whether both paths lead to one regular file that exists.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    identity(first).is_some_and(|first| identity(second) == Some(first))
}

/// Fails if writing one of `outputs` would replace one of `inputs`.
pub fn refuse_to_overwrite<I: AsRef<Path>>(
    outputs: &[PathBuf],
    inputs: impl IntoIterator<Item = I>,
) -> Result<()> {
    let existing: Vec<_> = outputs.iter().filter_map(|output| identity(output)).collect();
    if existing.is_empty() {
        return Ok(());
    }
    for input in inputs {
        if identity(input.as_ref()).is_some_and(|input| existing.contains(&input)) {
            bail!(
                "{} is an input, and would be overwritten; choose another place for the output",
                printable::path(input.as_ref())
            );
        }
    }
    Ok(())
}

pub fn cannot_write(target: &Path) -> impl Fn(io::Error) -> anyhow::Error + use<'_> {
    move |error| anyhow!("cannot write {}: {error}", printable::path(target))
}

/// Gives a new file the mode, group and owner of the one that it replaces, if there is one, as far
/// as this user and this file system allow.
pub fn inherit_access(new: &Path, replaced: &Path) {
    let Ok(replaced) = fs::metadata(replaced) else { return };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};
        let _ = chown(new, None, Some(replaced.gid()));
        let _ = chown(new, Some(replaced.uid()), None);
    }
    let _ = fs::set_permissions(new, replaced.permissions());
}

/// Closes a file and returns the error that dropping it would hide: NFS reports a full quota only
/// on close. It calls the C library, so that a test can make it fail with `LD_PRELOAD`.
pub fn close(file: File) -> io::Result<()> {
    #[cfg(unix)]
    // SAFETY: the descriptor is the file's own, and nothing else is left to close it.
    if unsafe { libc::close(std::os::fd::IntoRawFd::into_raw_fd(file)) } != 0 {
        return Err(io::Error::last_os_error());
    }
    #[cfg(windows)]
    drop(file);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_the_same_under_any_spelling_and_a_missing_one_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path("inner")).unwrap();
        fs::write(path("a"), "same text").unwrap();
        fs::write(path("b"), "same text").unwrap();
        assert!(is_same_file(&path("a"), &path("inner").join("..").join("a")));
        assert!(!is_same_file(&path("a"), &path("b")));
        assert!(!is_same_file(&path("missing"), &path("missing")));
    }
}
