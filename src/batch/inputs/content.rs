//! What is behind a name, and how to read it.

use std::fs::{self, File, FileType};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::advice::KeepingStart;
use super::archive::{self, Member};
use super::path_bytes;
use crate::support::printable;

#[derive(Clone)]
pub enum Content {
    StandardInput,
    File,
    /// A link to a file, whose own name may be any other.
    LinkedFile,
    /// A named pipe or a device, which may never end.
    Stream,
    BrokenLink,
    Folder,
    /// A link to a folder, which may lead round in a circle.
    LinkedFolder,
    Member(Arc<Member>),
    /// Something that may hold puzzles, and why it cannot be read.
    Unreadable(Arc<str>),
}

impl Content {
    pub fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable(cause.to_string().into())
    }

    /// Asks the system. `None` means that nothing has that name.
    pub fn at(path: &Path) -> Option<Self> {
        match path.symlink_metadata() {
            Ok(metadata) if metadata.is_symlink() => Some(Self::behind_link(path)),
            Ok(metadata) => Some(Self::of_type(metadata.file_type())),
            Err(error) if is_absent(&error) => None,
            Err(error) => Some(Self::unreadable(error)),
        }
    }

    /// For any type but a link.
    pub fn of_type(file_type: FileType) -> Self {
        if file_type.is_file() {
            Self::File
        } else if file_type.is_dir() {
            Self::Folder
        } else {
            Self::Stream
        }
    }

    pub fn behind_link(link: &Path) -> Self {
        match fs::metadata(link) {
            Ok(metadata) if metadata.is_dir() => Self::LinkedFolder,
            Ok(metadata) if metadata.is_file() => Self::LinkedFile,
            Ok(_) => Self::Stream,
            Err(error) if is_absent(&error) => Self::BrokenLink,
            Err(error) => Self::unreadable(cannot_follow(link, error)),
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self, Self::Folder | Self::LinkedFolder)
    }

    /// Whether it is, or may be, an ordinary file. Opening a named pipe could wait for ever.
    pub fn is_file(&self) -> bool {
        matches!(self, Self::File | Self::LinkedFile | Self::Member(_) | Self::Unreadable(_))
    }

    pub fn open(&self, path: &[u8]) -> io::Result<Box<dyn Read + Send>> {
        let on_disk = || path_bytes::to_path(path);
        let stored: Box<dyn Read + Send> = match self {
            Self::StandardInput => Box::new(KeepingStart(standard_input()?)),
            Self::File | Self::LinkedFile => Box::new(RegularFile::open(on_disk()?)?),
            Self::Stream | Self::Folder | Self::LinkedFolder => Box::new(File::open(on_disk()?)?),
            Self::BrokenLink => {
                let link = on_disk()?;
                Box::new(File::open(link).map_err(|error| cannot_follow(link, error))?)
            }
            Self::Member(member) => member.open()?,
            Self::Unreadable(cause) => return Err(io::Error::other(cause.to_string())),
        };
        if path_bytes::is_gzip(path) { archive::expand_gzip(stored) } else { Ok(stored) }
    }
}

pub fn is_absent(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    matches!(error.kind(), NotFound | NotADirectory | InvalidFilename)
}

fn cannot_follow(link: &Path, error: io::Error) -> io::Error {
    let target = printable::path(&link.read_link().unwrap_or_default());
    io::Error::other(format!("the link to {target} cannot be followed: {error}"))
}

/// Standard input without the standard library's buffer and lock.
pub fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?;
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?;
    Ok(handle.into())
}

/// A file that saves the last `read` call, the one that only finds the end.
///
/// A regular file gives fewer bytes than were asked for only at its end, or before a block that
/// cannot be read. Blocks are multiples of 512 bytes, so a short read that stops anywhere else
/// has reached the end.
struct RegularFile {
    file: File,
    position: u64,
    has_ended: bool,
}

impl RegularFile {
    fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { file: File::open(path)?, position: 0, has_ended: false })
    }
}

impl Read for RegularFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended {
            return Ok(0);
        }
        let count = self.file.read(buffer)?;
        self.position += count as u64;
        // The call matters only to small files, so larger ones do not rely on the rule.
        let is_small = self.position < 4_096;
        self.has_ended = is_small && count < buffer.len() && !self.position.is_multiple_of(512);
        Ok(count)
    }
}
