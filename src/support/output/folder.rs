//! A claimed folder, and the files that a command may write or remove there.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::claim::{Claim, Scope};
use super::destination::{Destination, cannot_write, folder_of};
use super::mark::clear_abandoned;
use super::own::Own;
use super::staged::{Staged, without_interruption};
use crate::support::printable;

/// A file that a command writes.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    pub name: &'a str,
    pub own: Own,
}

/// `answers.partial.csv` for `answers.csv`: where an interrupt keeps the rows so far.
pub fn partial_name(name: &str) -> String {
    name.replacen('.', ".partial.", 1)
}

pub struct OutputFolder {
    pub path: PathBuf,
    _claim: Claim,
}

impl OutputFolder {
    /// Makes the folder, keeps other commands out of it, and clears what killed ones left.
    pub fn claim(path: &Path, scope: Scope<'_>) -> Result<Self> {
        let claim = Claim::acquire(path, scope)?;
        clear_abandoned(path);
        Ok(Self { path: path.into(), _claim: claim })
    }

    /// Starts the only file that a command writes. It locks just that name, not the whole folder.
    pub fn stage_alone(path: &Path, own: Own) -> Result<Staged> {
        let scope = Scope::File(Path::new(path.file_name().unwrap_or_default()));
        let claim = || Self::claim(folder_of(path), scope).map(|folder| folder._claim);
        let claim = (!Destination::is_stream(path)).then(claim).transpose()?;
        Staged::create(path, own, claim)
    }

    /// Starts a file. It fails at once, before any work, if the name is taken by a user's own file.
    pub fn stage(&self, output: Output<'_>) -> Result<Staged> {
        Staged::create(&self.path.join(output.name), output.own, None)
    }

    /// The same, for a file that an interrupt keeps under its [`partial_name`].
    pub fn stage_with_partial(&self, output: Output<'_>) -> Result<Staged> {
        output.own.check(&self.path.join(partial_name(output.name)))?;
        self.stage(output)
    }

    /// Removes a report of an earlier run, which could be mistaken for this run's. A file that
    /// `shark` did not write is left alone.
    pub fn remove_own(&self, output: Output<'_>) -> Result<()> {
        let path = self.path.join(output.name);
        if !path.is_file() || !output.own.covers(&path).unwrap_or(false) {
            return Ok(());
        }
        fs::remove_file(&path)
            .with_context(|| format!("cannot remove the old {}", printable::path(&path)))
    }

    /// Renames a file, if there is one, over `kept`. Returns whether there was.
    pub fn keep_as(&self, name: &str, kept: Output<'_>) -> Result<bool> {
        let (from, to) = (self.path.join(name), self.path.join(kept.name));
        kept.own.check(&to)?;
        match fs::rename(from, &to) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
            renamed => renamed.map(|()| true).map_err(cannot_write(&to)),
        }
    }
}

/// Writes a file only if the name is free, which needs no lock, and returns whether it did. It does
/// not sync to disk, as there may be thousands. With no `bytes`, it only checks that the file could
/// be created.
pub fn write_missing_file(target: &Path, bytes: Option<&[u8]>) -> Result<bool> {
    if target.symlink_metadata().is_ok() {
        return Ok(false);
    }
    without_interruption(|| {
        let mut file = Staged::create(target, Own::Anything, None)?;
        let Some(bytes) = bytes else { return Ok(false) };
        file.write(bytes)?;
        file.commit_if_absent()
    })
}
