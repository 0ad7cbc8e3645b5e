//! Files that are complete or absent: written under a hidden name, and renamed when whole.
//!
//! The file behind a link is replaced, and the link stays. A device or a pipe cannot be replaced,
//! so it gets the bytes as they come.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::RwLock;

use anyhow::{Result, anyhow};
use tempfile::TempPath;

use super::folder_lock::{FolderLock, Sharing};
use super::paths::Destination;
use super::{printable, staging_file};

/// Shared by every quick write in progress, so that a process that is stopping can wait for them.
static WRITING: RwLock<()> = RwLock::new(());

/// A file on its way to `target`. Dropping it leaves nothing behind.
pub struct Staged {
    writer: BufWriter<File>,
    /// Absent if the bytes go straight to a device or a pipe.
    rename: Option<Rename>,
    target: PathBuf,
}

struct Rename {
    from: TempPath,
    /// The target, or the end of its links.
    to: PathBuf,
}

impl Staged {
    /// Fails now if the file could not be put in place later.
    pub fn create(target: &Path) -> Result<Self> {
        let open = || match Destination::of(target)? {
            Destination::Stream => Ok((File::options().append(true).open(target)?, None)),
            Destination::File(to) => {
                let (file, from) = staging_file::create_beside(&to)?;
                Ok((file, Some(Rename { from, to })))
            }
        };
        let (file, rename) = open().map_err(cannot_write(target))?;
        Ok(Self { writer: BufWriter::with_capacity(64 << 10, file), rename, target: target.into() })
    }

    /// A new file that starts with `bytes`.
    pub fn holding(target: &Path, bytes: &[u8]) -> Result<Self> {
        let mut file = Self::create(target)?;
        file.write(bytes).map(|()| file)
    }

    /// Whether the bytes go straight to a device or a pipe, and so cannot be read back.
    pub fn is_stream(&self) -> bool {
        self.rename.is_none()
    }

    /// Where all that has been written so far can be read back.
    pub fn readable_path(&mut self) -> Result<&Path> {
        self.writer.flush().map_err(cannot_write(&self.target))?;
        match &self.rename {
            Some(rename) => Ok(&rename.from),
            None => Err(anyhow!("cannot read {} back", printable::path(&self.target))),
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).map_err(cannot_write(&self.target))
    }

    fn sync(&mut self) -> Result<()> {
        self.writer.flush().map_err(cannot_write(&self.target))?;
        if self.is_stream() {
            return Ok(());
        }
        self.writer.get_ref().sync_data().map_err(cannot_write(&self.target))
    }

    pub fn commit(self) -> Result<()> {
        commit_together(vec![self])
    }

    /// Flushes and closes the file. Windows would not rename it while it is open.
    fn close(mut self) -> Result<Option<Rename>> {
        self.writer.flush().map_err(cannot_write(&self.target))?;
        Ok(self.rename)
    }

    fn put_in_place(self) -> Result<()> {
        let Some(Rename { from, to }) = self.close()? else { return Ok(()) };
        from.persist(&to).map_err(|failure| cannot_write(&to)(failure.error))
    }

    /// Keeps an unfinished file beside its target, and returns where. It does not wait for the disk.
    pub fn commit_partial(self) -> Result<PathBuf> {
        let target = self.target.clone();
        let Some(Rename { from, to }) = self.close()? else { return Ok(target) };
        let path = partial_path(&to);
        from.persist(&path).map_err(|failure| cannot_write(&path)(failure.error))?;
        Ok(path)
    }
}

/// Fails now if `target` could not be written later. It leaves nothing behind.
pub fn try_writing(target: &Path) -> Result<()> {
    match Destination::of(target).map_err(cannot_write(target))? {
        // The reader of a pipe would take a trial for the whole output.
        Destination::Stream => Ok(()),
        Destination::File(_) => Staged::create(target).map(drop),
    }
}

/// Gets all the files onto the disk before any is renamed, so that a full disk replaces none.
pub fn commit_together(mut files: Vec<Staged>) -> Result<()> {
    files.iter_mut().try_for_each(Staged::sync)?;
    files.into_iter().try_for_each(Staged::put_in_place)
}

/// `answers.partial.csv` for `answers.csv`.
pub fn partial_path(target: &Path) -> PathBuf {
    let mut extension = OsStr::new("partial.").to_owned();
    extension.push(target.extension().unwrap_or_default());
    target.with_extension(extension)
}

/// Removes what an interrupted run left of `target`, which would pass for part of a finished one.
pub fn remove_partial(target: &Path) {
    if let Ok(Destination::File(place)) = Destination::of(target) {
        let _ = fs::remove_file(partial_path(&place));
    }
}

/// Writes a whole file. It does not wait for the disk, as there may be thousands.
pub fn write_file(target: &Path, bytes: &[u8]) -> Result<()> {
    without_interruption(|| Staged::holding(target, bytes)?.put_in_place())
}

/// Like [`write_file`], but leaves whatever is already there. Returns whether it wrote.
pub fn write_missing_file(target: &Path, bytes: &[u8]) -> Result<bool> {
    if target.symlink_metadata().is_ok() {
        return Ok(false);
    }
    without_interruption(|| {
        let Some(Rename { from, to }) = Staged::holding(target, bytes)?.close()? else {
            return Ok(true);
        };
        match from.persist_noclobber(to).map_err(|failure| failure.error) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            outcome => outcome.map(|()| true).map_err(cannot_write(target)),
        }
    })
}

/// Runs a quick write, which [`stop_writing`] waits for.
pub fn without_interruption<T>(write: impl FnOnce() -> T) -> T {
    let _writing = WRITING.read();
    write()
}

/// Lets the files being written finish, and no other start. For a process that is about to exit.
pub fn stop_writing() {
    std::mem::forget(WRITING.write());
}

pub fn cannot_write(target: &Path) -> impl Fn(io::Error) -> anyhow::Error {
    move |error| anyhow!("cannot write {}: {error}", printable::path(target))
}

/// Makes an output folder, keeps other commands out of it, and clears what killed runs left staged.
pub fn claim_folder(folder: &Path) -> Result<FolderLock> {
    let lock = FolderLock::acquire(folder, Sharing::Alone)?;
    staging_file::clear_abandoned(folder);
    Ok(lock)
}
