//! Files that are complete or absent: written under a hidden name, and renamed when whole.
//!
//! The file behind a link is replaced, and the link stays. A device or a pipe cannot be replaced,
//! so it gets the bytes as they come.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, anyhow};
use flate2::Crc;
use serde::{Deserialize, Serialize};
use tempfile::TempPath;

use super::claim::Claim;
use super::destination::{BOM, Destination, cannot_write, close, folder_of, inherit_access};
use super::mark::temporary_name;
use super::own::Own;
use crate::support::printable;

/// Each short write holds a read lock on this, so that an exiting process can wait for them all.
static WRITING: RwLock<()> = RwLock::new(());

/// What a file holds, after any byte-order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Checksum {
    pub bytes: u64,
    pub crc32: u32,
}

/// A file on its way to `target`. Dropping it leaves nothing behind.
pub struct Staged {
    writer: BufWriter<File>,
    /// Absent if the bytes go straight to a device or a pipe.
    rename: Option<Rename>,
    target: PathBuf,
    bytes: u64,
    crc: Crc,
}

struct Rename {
    from: TempPath,
    /// The target, or the end of its links.
    to: PathBuf,
    own: Own,
    _claim: Option<Claim>,
}

impl Staged {
    pub(super) fn create(target: &Path, own: Own, claim: Option<Claim>) -> Result<Self> {
        static FILES: AtomicU64 = AtomicU64::new(0);
        own.check(target)?;
        let open = || match Destination::of(target)? {
            Destination::Stream => Ok((File::options().append(true).open(target)?, None)),
            Destination::File(to) => {
                let name = temporary_name(&FILES.fetch_add(1, Relaxed).to_string());
                let from = folder_of(&to).join(name);
                let file = File::create_new(&from)?;
                inherit_access(&from, &to);
                let from = TempPath::try_from_path(from)?;
                Ok((file, Some(Rename { from, to, own, _claim: claim })))
            }
        };
        let (file, rename) = open().map_err(cannot_write(target))?;
        let writer = BufWriter::with_capacity(64 << 10, file);
        Ok(Self { writer, rename, target: target.into(), bytes: 0, crc: Crc::new() })
    }

    /// Starts a CSV file, with a byte-order mark if it is wanted.
    pub fn start_table(&mut self, header: &[u8], with_bom: bool) -> Result<()> {
        let mark = if with_bom { BOM } else { b"" };
        self.writer.write_all(mark).map_err(cannot_write(&self.target))?;
        self.write(header)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.bytes += bytes.len() as u64;
        self.crc.update(bytes);
        self.writer.write_all(bytes).map_err(cannot_write(&self.target))
    }

    pub fn with(mut self, bytes: &[u8]) -> Result<Self> {
        self.write(bytes).map(|()| self)
    }

    pub fn checksum(&self) -> Checksum {
        Checksum { bytes: self.bytes, crc32: self.crc.sum() }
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

    pub fn commit(self) -> Result<()> {
        commit_together(vec![self])
    }

    /// Returns whether the name was still free.
    pub(super) fn commit_if_absent(self) -> Result<bool> {
        let Some(Rename { from, to, .. }) = self.close(false)? else { return Ok(true) };
        match from.persist_noclobber(&to).map_err(|failure| failure.error) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            outcome => outcome.map(|()| true).map_err(cannot_write(&to)),
        }
    }

    /// Keeps an unfinished file beside its target under `name`, and returns where.
    pub fn commit_as(self, name: &str) -> Result<PathBuf> {
        let target = self.target.clone();
        let Some(rename) = self.close(false)? else { return Ok(target) };
        let to = rename.to.with_file_name(name);
        Rename { to: to.clone(), ..rename }.run().map(|()| to)
    }

    /// Flushes and closes the file. It is synced to disk only if it will replace another, since
    /// only then could a crash lose data that existed before.
    fn close(self, waits_for_disk: bool) -> Result<Option<Rename>> {
        let replaces = self.rename.as_ref().is_some_and(|rename| rename.to.exists());
        let finish = || {
            let file = self.writer.into_inner()?;
            if waits_for_disk && replaces {
                file.sync_data()?;
            }
            close(file)
        };
        finish().map_err(cannot_write(&self.target)).map(|()| self.rename)
    }
}

impl Rename {
    /// Renames the file into place. If that fails, or a user's file has appeared there meanwhile,
    /// the new file is saved under a numbered name, which the error gives.
    fn run(self) -> Result<()> {
        let (mut from, error) = match self.own.check(&self.to) {
            Err(error) => (self.from, error),
            Ok(()) => match self.from.persist(&self.to) {
                Ok(()) => return Ok(()),
                Err(failure) => (failure.path, cannot_write(&self.to)(failure.error)),
            },
        };
        let extension = self.to.extension().unwrap_or_default().display();
        for number in 1..100 {
            let other = self.to.with_extension(format!("{number}.{extension}"));
            match from.persist_noclobber(&other) {
                Ok(()) => {
                    return Err(anyhow!("{error}; the new one is {}", printable::path(&other)));
                }
                Err(failure) => from = failure.path,
            }
        }
        Err(error)
    }
}

/// Closes all the files before any is renamed, so that a full disk replaces none.
pub fn commit_together(files: Vec<Staged>) -> Result<()> {
    let renames = files.into_iter().map(|file| file.close(true)).collect::<Result<Vec<_>>>()?;
    // Try every rename before reporting the first error.
    let outcomes: Vec<Result<()>> = renames.into_iter().flatten().map(Rename::run).collect();
    outcomes.into_iter().collect()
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
