//! The hidden folder in which a dataset grows, beside the one that it will replace.
//!
//! ```text
//! DIR/.shark-gen.tmp/
//!   turn          held by whoever is looking at DIR or changing it
//!   2-of-8/       one for each writer; `whole` without shards
//!     owner       held for as long as the writer lives
//!     dataset     what it is a shard of
//!     new/  old/  journal
//! ```

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::swap::{JOURNAL, NEW_FILES, OLD_FILES, Swap};
use crate::batch::Shard;
use crate::support::folder_lock::{FolderLock, Sharing, busy};
use crate::support::lock_file::LockFile;
use crate::support::staged::cannot_write;
use crate::support::{printable, staging_file};

const ROOT: &str = ".shark-gen.tmp";
const TURN: &str = "turn";
const OWNER: &str = "owner";
const IDENTITY: &str = "dataset";

/// One writer's folder under `DIR`.
pub fn path_for(folder: &Path, shard: Option<Shard>) -> PathBuf {
    let name = shard.map_or("whole".into(), |shard| format!("{}-of-{}", shard.part, shard.parts));
    folder.join(ROOT).join(name)
}

/// The folders of every writer, living or dead.
fn writers_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder.join(ROOT)).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
        .map(|entry| entry.path())
}

/// Whether the folder is partway between two datasets.
pub fn has_unfinished_swap(folder: &Path) -> bool {
    writers_in(folder).any(|writer| writer.join(JOURNAL).exists())
}

/// Dropping it removes whatever the writer has staged.
pub struct StagingArea {
    pub folder: PathBuf,
    pub path: PathBuf,
    identity: String,
    is_shard: bool,
    owner: Option<LockFile>,
    _lock: FolderLock,
}

impl StagingArea {
    /// Fails if the folder has another writer, unless that is another shard with this `identity`.
    pub fn open(folder: &Path, shard: Option<Shard>, identity: String) -> Result<Self> {
        let sharing = if shard.is_some() { Sharing::WithShards } else { Sharing::Alone };
        let mut area = Self {
            _lock: FolderLock::acquire(folder, sharing)?,
            folder: folder.into(),
            path: path_for(folder, shard),
            identity,
            is_shard: shard.is_some(),
            owner: None,
        };
        let _turn = area.take_turn()?;
        let owner = LockFile::try_acquire(&area.path.join(OWNER));
        area.owner = Some(owner.map_err(cannot_write(&area.path))?.ok_or_else(|| busy(folder))?);
        fs::write(area.path.join(IDENTITY), &area.identity).map_err(cannot_write(&area.path))?;
        Ok(area)
    }

    /// Waits until no other shard is looking at the folder or changing it, and then cleans up after
    /// the writers that have died.
    pub fn take_turn(&self) -> Result<LockFile> {
        let turn = self.wait_for_turn()?;
        for writer in writers_in(&self.folder) {
            let is_own = writer == self.path;
            if is_own && self.owner.is_some() {
                continue;
            }
            let lock = LockFile::try_acquire(&writer.join(OWNER)).map_err(cannot_write(&writer))?;
            // Without locks, nothing tells a dead shard from one that is at work.
            match lock.filter(|lock| lock.is_enforced || is_own || !self.is_shard) {
                Some(_lock) => {
                    Swap { folder: &self.folder, staging: &writer }.recover()?;
                    clear(&writer);
                }
                None if is_own => return Err(busy(&self.folder)),
                None => ensure!(
                    fs::read(writer.join(IDENTITY))
                        .is_ok_and(|its| its == self.identity.as_bytes()),
                    "another shark command is writing another dataset to {}; \
                     only the shards of one dataset can share a folder",
                    printable::path(&self.folder)
                ),
            }
        }
        Ok(turn)
    }

    fn wait_for_turn(&self) -> Result<LockFile> {
        let root = self.folder.join(ROOT);
        LockFile::acquire(&root.join(TURN)).map_err(cannot_write(&root))
    }
}

/// Removes all but the lock. What resists is only litter, which the next `gen` tries again.
fn clear(writer: &Path) {
    clear_files(writer);
    staging_file::clear_abandoned(writer);
    let _ = fs::remove_file(writer.join(IDENTITY));
}

fn clear_files(writer: &Path) {
    for files in [NEW_FILES, OLD_FILES] {
        let _ = fs::remove_dir_all(writer.join(files));
    }
}

impl Drop for StagingArea {
    fn drop(&mut self) {
        // While there is a journal, the old dataset is in here.
        if self.owner.is_none() || self.path.join(JOURNAL).exists() {
            return;
        }
        // The slow part needs no turn.
        clear_files(&self.path);
        let _turn = self.wait_for_turn();
        clear(&self.path);
        self.owner = None;
    }
}
