//! Files that are complete or absent: written under a hidden name, and renamed when whole.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use tempfile::{NamedTempFile, TempPath};

use crate::support::printable;

const PREFIX: &str = ".shark-";
const SUFFIX: &str = ".tmp";
/// A younger staging file may belong to a process that has yet to lock it.
const AGE_WHEN_ABANDONED: Duration = Duration::from_secs(60);

/// Shared by every quick write in progress, so that a process that is stopping can wait for them.
static WRITING: RwLock<()> = RwLock::new(());

/// A file on its way to `target`. Dropping it leaves nothing behind.
pub struct Staged {
    writer: BufWriter<File>,
    staging: TempPath,
    target: PathBuf,
}

impl Staged {
    /// Fails now if the file could not be put in place later.
    pub fn create(target: &Path) -> Result<Self> {
        if fs::metadata(target).is_ok_and(|existing| !existing.is_file()) {
            bail!("cannot write {}: it exists and is not a regular file", printable::path(target));
        }
        let (file, staging) = staging_file(target).map_err(cannot_write(target))?.into_parts();
        // The lock tells `prepare_folder` that the file is in use. Not every file system has locks.
        let _ = file.try_lock();
        Ok(Self {
            writer: BufWriter::with_capacity(64 << 10, file),
            staging,
            target: target.into(),
        })
    }

    /// A new file that starts with `bytes`.
    pub fn holding(target: &Path, bytes: &[u8]) -> Result<Self> {
        let mut file = Self::create(target)?;
        file.write(bytes).map(|()| file)
    }

    /// Where all that has been written so far can be read back.
    pub fn readable_path(&mut self) -> Result<&Path> {
        self.writer.flush().map_err(cannot_write(&self.target))?;
        Ok(&self.staging)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).map_err(cannot_write(&self.target))
    }

    fn sync(&mut self) -> Result<()> {
        self.writer
            .flush()
            .and_then(|()| self.writer.get_ref().sync_data())
            .map_err(cannot_write(&self.target))
    }

    pub fn commit(self) -> Result<()> {
        commit_together(vec![self])
    }

    fn rename(self) -> Result<()> {
        self.staging.persist(&self.target).map_err(|error| cannot_write(&self.target)(error.error))
    }

    /// Keeps an unfinished file beside its target, and returns where. It does not wait for the disk.
    pub fn commit_partial(mut self) -> Result<PathBuf> {
        let path = partial_path(&self.target);
        self.writer
            .flush()
            .and_then(|()| Ok(self.staging.persist(&path)?))
            .map_err(cannot_write(&path))?;
        Ok(path)
    }
}

/// Fails now if `target` could not be written later. It leaves nothing behind.
pub fn try_writing(target: &Path) -> Result<()> {
    Staged::create(target).map(drop)
}

/// Gets all the files onto the disk before any is renamed, so that a full disk replaces none.
pub fn commit_together(mut files: Vec<Staged>) -> Result<()> {
    files.iter_mut().try_for_each(Staged::sync)?;
    files.into_iter().try_for_each(Staged::rename)
}

/// `answers.partial.csv` for `answers.csv`.
pub fn partial_path(target: &Path) -> PathBuf {
    let mut extension = OsStr::new("partial.").to_owned();
    extension.push(target.extension().unwrap_or_default());
    target.with_extension(extension)
}

/// Removes what an interrupted run left of `target`, which would pass for part of a finished one.
pub fn remove_partial(target: &Path) {
    let _ = fs::remove_file(partial_path(target));
}

/// Writes a whole file. It does not wait for the disk, as a dataset has thousands.
pub fn write_file(target: &Path, bytes: &[u8]) -> Result<()> {
    let _writing = WRITING.read();
    let write = || Ok(staged_bytes(target, bytes)?.persist(target).map(drop)?);
    write().map_err(cannot_write(target))
}

/// Like [`write_file`], but leaves whatever is already there. Returns whether it wrote.
pub fn write_missing_file(target: &Path, bytes: &[u8]) -> Result<bool> {
    if target.symlink_metadata().is_ok() {
        return Ok(false);
    }
    let _writing = WRITING.read();
    match staged_bytes(target, bytes).and_then(|file| Ok(file.persist_noclobber(target)?)) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        outcome => outcome.map(|_| true).map_err(cannot_write(target)),
    }
}

/// Lets the files being written finish, and no other start. For a process that is about to exit.
pub fn stop_writing() {
    std::mem::forget(WRITING.write());
}

fn staged_bytes(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = staging_file(target)?;
    file.as_file_mut().write_all(bytes).map(|()| file)
}

fn staging_file(target: &Path) -> io::Result<NamedTempFile> {
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // tempfile's own way of opening would make the file private, and name it in errors.
    tempfile::Builder::new()
        .prefix(PREFIX)
        .suffix(SUFFIX)
        .make_in(folder, |path| File::create_new(path))
}

fn cannot_write(target: &Path) -> impl Fn(io::Error) -> anyhow::Error {
    move |error| anyhow!("cannot write {}: {error}", printable::path(target))
}

pub fn is_staging_name(name: &OsStr) -> bool {
    name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
}

/// Makes an output folder, and clears it of what killed runs left staged.
pub fn prepare_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| {
        anyhow!("cannot create the folder {}: {error}", printable::path(folder))
    })?;
    for entry in fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| is_staging_name(&entry.file_name()))
    {
        let age = entry
            .metadata()
            .ok()
            .filter(fs::Metadata::is_file)
            .and_then(|metadata| metadata.modified().ok()?.elapsed().ok());
        if age > Some(AGE_WHEN_ABANDONED)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            // It is only litter, so failing to remove it stops nothing.
            let _ = fs::remove_file(entry.path());
        }
    }
    Ok(())
}

/// Fails if writing one of `outputs` would replace one of `inputs`.
pub fn refuse_to_overwrite<I: AsRef<Path>>(
    outputs: &[PathBuf],
    inputs: impl IntoIterator<Item = I>,
) -> Result<()> {
    let existing: Vec<PathBuf> =
        outputs.iter().filter_map(|output| output.canonicalize().ok()).collect();
    if existing.is_empty() {
        return Ok(());
    }
    for input in inputs {
        if input.as_ref().canonicalize().is_ok_and(|input| existing.contains(&input)) {
            bail!(
                "{} is an input, and would be overwritten; choose another place for the output",
                printable::path(input.as_ref())
            );
        }
    }
    Ok(())
}
