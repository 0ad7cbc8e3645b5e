//! What is behind a name, on disk or in an archive.

use std::fs::{self, DirEntry, File, FileType};
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use same_file::Handle;

use super::archive::{self, Member};
use super::path_bytes;
use super::skipped::Reason;
use crate::support::{pipes, printable};

#[derive(Clone)]
pub enum Content {
    StandardInput,
    File,
    /// A link to a file, whose own name may be any other.
    LinkedFile,
    /// A named pipe or a device, which may never end.
    Stream,
    Folder,
    /// A link to a folder, which may lead round in a circle.
    LinkedFolder,
    Member(Arc<Member>),
    /// Something that may hold puzzles, and why it cannot be read.
    Unreadable(Arc<str>),
    /// Something that is never read, whatever its name.
    Skipped(Reason),
}

impl Content {
    pub fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable(cause.to_string().into())
    }

    /// Asks the system. `None` means that nothing has that name.
    pub fn at(path: &Path) -> Option<Self> {
        use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
        match path.symlink_metadata() {
            Ok(metadata) if metadata.is_symlink() => Some(Self::behind_link(path)),
            Ok(metadata) => Some(Self::of_type(metadata.file_type()).unless_own_output(path)),
            Err(error) if matches!(error.kind(), NotFound | NotADirectory | InvalidFilename) => {
                None
            }
            Err(error) => Some(Self::unreadable(error)),
        }
    }

    /// A listing gives each entry's type, so an ordinary file costs no further system call.
    pub fn of_entry(entry: &DirEntry) -> Self {
        let may_be_own_output = || OWN_OUTPUT.as_ref().is_some_and(|output| may_be(entry, output));
        match entry.file_type() {
            Ok(file_type) if file_type.is_symlink() => Self::behind_link(&entry.path()),
            Ok(file_type) if may_be_own_output() => {
                Self::of_type(file_type).unless_own_output(&entry.path())
            }
            Ok(file_type) => Self::of_type(file_type),
            Err(error) => Self::unreadable(error),
        }
    }

    fn of_type(file_type: FileType) -> Self {
        if file_type.is_file() {
            Self::File
        } else if file_type.is_dir() {
            Self::Folder
        } else {
            Self::Stream
        }
    }

    fn behind_link(link: &Path) -> Self {
        match fs::metadata(link) {
            Ok(metadata) if metadata.is_dir() => Self::LinkedFolder,
            Ok(metadata) if metadata.is_file() => Self::LinkedFile.unless_own_output(link),
            Ok(_) => Self::Stream,
            Err(error) => {
                let target = printable::path(&link.read_link().unwrap_or_default());
                Self::unreadable(format!("the link to {target} cannot be followed: {error}"))
            }
        }
    }

    fn unless_own_output(self, path: &Path) -> Self {
        let is_it = |output: &Handle| Handle::from_path(path).is_ok_and(|file| file == *output);
        match self {
            Self::File | Self::LinkedFile if OWN_OUTPUT.as_ref().is_some_and(is_it) => {
                Self::Skipped(Reason::OwnOutput)
            }
            other => other,
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self, Self::Folder | Self::LinkedFolder)
    }

    /// `pauses` asks a pipe to say when its writer pauses: see [`pipes::reader`].
    pub fn open(&self, path: &[u8], pauses: bool) -> io::Result<Box<dyn Read + Send>> {
        let is_gzip = path_bytes::is_gzip(path);
        let pipe = |file| pipes::reader(file, pauses && !is_gzip);
        let stored: Box<dyn Read + Send> = match self {
            Self::StandardInput => pipe(pipes::standard_input()?),
            Self::Stream => pipe(File::open(path_bytes::to_path(path)?)?),
            Self::File | Self::LinkedFile | Self::Folder | Self::LinkedFolder => {
                Box::new(open_on_disk(path)?)
            }
            Self::Member(member) => member.open()?,
            Self::Unreadable(cause) => return Err(io::Error::other(cause.to_string())),
            Self::Skipped(reason) => return Err(io::Error::other(*reason)),
        };
        if is_gzip { archive::expand_gzip(stored) } else { Ok(stored) }
    }
}

/// The file that standard output is redirected to.
static OWN_OUTPUT: LazyLock<Option<Handle>> = LazyLock::new(|| {
    let is_file = |output: &Handle| output.as_file().metadata().is_ok_and(|file| file.is_file());
    Handle::stdout().ok().filter(is_file)
});

/// A cheap test of whether `entry` may be `file`, from what the folder's listing already gives.
fn may_be(entry: &DirEntry, file: &Handle) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::DirEntryExt::ino(entry) == file.ino();
    #[cfg(not(unix))]
    {
        static CREATED: std::sync::OnceLock<Option<std::time::SystemTime>> =
            std::sync::OnceLock::new();
        let created = |metadata: io::Result<fs::Metadata>| metadata.ok()?.created().ok();
        created(entry.metadata()) == *CREATED.get_or_init(|| created(file.as_file().metadata()))
    }
}

#[cfg(not(unix))]
fn open_on_disk(path: &[u8]) -> io::Result<impl Read + Send + use<>> {
    std::fs::File::open(path_bytes::to_path(path)?)
}

/// Opens a file relative to a handle on its folder, which the thread keeps. Resolving the folder's
/// path each time would be a tenth of a small file's cost.
#[cfg(unix)]
fn open_on_disk(path: &[u8]) -> io::Result<impl Read + Send + use<>> {
    use std::cell::RefCell;
    use std::os::fd::OwnedFd;

    use rustix::fs::{CWD, Mode, OFlags, openat};

    #[derive(Default)]
    struct Folders {
        open: Option<(Vec<u8>, OwnedFd)>,
        /// The folder of the last file. A folder is opened once two files in a row come from it.
        last: Vec<u8>,
    }
    thread_local! {
        static FOLDERS: RefCell<Folders> = RefCell::default();
    }
    /// Reads by direct system calls, since the C library's `read` is slower once a process has
    /// threads.
    struct Opened(OwnedFd);
    impl Read for Opened {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            Ok(rustix::io::read(&self.0, buffer)?)
        }
    }

    let (folder, name) = path_bytes::split_folder(path);
    let open_at = |folder, name: &[u8]| openat(folder, name, OFlags::CLOEXEC, Mode::empty());
    FOLDERS.with_borrow_mut(|Folders { open, last }| {
        let is_open = open.as_ref().is_some_and(|(known, _)| known == folder);
        if last != folder {
            folder.clone_into(last);
        } else if !is_open && !folder.is_empty() {
            *open = open_at(CWD, folder).ok().map(|handle| (folder.into(), handle));
        }
        Ok(Opened(match open.as_ref().filter(|_| is_open) {
            Some((_, folder)) => openat(folder, name, OFlags::CLOEXEC, Mode::empty())?,
            None => open_at(CWD, path)?,
        }))
    })
}
