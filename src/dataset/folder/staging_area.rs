//! The hidden folder in which a dataset grows, beside the one that it will replace.
//!
//! ```text
//! DIR/.shark-gen.tmp/      claimed by whoever is looking at DIR or changing it
//!   2-of-8/                one for each writer; `whole` without shards
//!     new/  old/  journal
//! ```

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::swap::{JOURNAL, Swap};
use crate::batch::Shard;
use crate::dataset::description::Dataset;
use crate::support::output::{Claim, OutputFolder, Scope, cannot_write};

const ROOT: &str = ".shark-gen.tmp";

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
    pub path: PathBuf,
    pub folder: OutputFolder,
}

impl StagingArea {
    /// Fails if the folder has another writer, unless that is another shard of this dataset.
    pub fn open(folder: &Path, dataset: &Dataset) -> Result<(Self, Claim)> {
        let whole = dataset.identity();
        let scope = dataset
            .shard
            .map_or(Scope::Folder, |shard| Scope::Part { whole: &whole, part: shard.part });
        let path = path_for(folder, dataset.shard);
        let area = Self { folder: OutputFolder::claim(folder, scope)?, path };
        let turn = area.take_turn()?;
        // While this command holds the lock, only other shards of this dataset can be running. Any
        // other writer's folder was left by a killed command, and is removed.
        let sibling_suffix = dataset.shard.map(|shard| format!("-of-{}", shard.parts));
        for writer in writers_in(folder) {
            let is_sibling = |suffix: &String| writer.to_string_lossy().ends_with(suffix);
            if writer == area.path || !sibling_suffix.iter().any(is_sibling) {
                fs::remove_dir_all(&writer).map_err(cannot_write(&writer))?;
            }
        }
        Ok((area, turn))
    }

    /// Waits until no other shard is looking at the folder or changing it. A swap that is found
    /// then was cut short, and is undone.
    pub fn take_turn(&self) -> Result<Claim> {
        let folder = &self.folder.path;
        let turn = Claim::wait_for(&folder.join(ROOT))?;
        for writer in writers_in(folder) {
            Swap { folder, staging: &writer }.recover()?;
        }
        Ok(turn)
    }
}

impl Drop for StagingArea {
    fn drop(&mut self) {
        // While the journal exists, this folder holds files of the old dataset and must stay.
        // Otherwise it holds nothing of value, so errors in removing it are ignored.
        if !self.path.join(JOURNAL).exists() {
            let _ = fs::remove_dir_all(&self.path);
            let _ = fs::remove_dir(self.folder.path.join(ROOT));
        }
    }
}
