//! What a search found.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::content::Content;
use super::input::Input;
use super::path_bytes::{self, split_folder};
use crate::batch::shard::Shard;
use crate::support::paths;

pub struct Found {
    /// In natural order.
    pub inputs: Vec<Input>,
    /// Files in the folders that are neither inputs nor their answers.
    pub skipped: u64,
    /// The names of the archives among those, in natural order.
    pub skipped_archives: Vec<String>,
    /// Whether a folder or an archive was searched.
    pub has_folder: bool,
    /// The file of `--files-from`.
    pub(super) list: Option<PathBuf>,
}

impl Found {
    /// The files that the batch reads, which no output may replace.
    pub fn files_read(&self) -> impl Iterator<Item = &Path> {
        self.files_behind(|_| true)
    }

    /// Fails if writing one of `outputs` would replace a file that the batch reads.
    pub fn refuse_to_overwrite(&self, outputs: &[PathBuf]) -> Result<()> {
        let existing: Vec<PathBuf> =
            outputs.iter().filter_map(|output| output.canonicalize().ok()).collect();
        let names: Vec<&[u8]> =
            existing.iter().map(|output| split_folder(path_bytes::of(output)).1).collect();
        // Asking the system about a small file takes half as long as solving it. An output replaces
        // only its own name, so a file that has another, and is no link, needs no asking.
        let is_at_risk = |input: &Input| {
            !matches!(input.content, Content::File)
                || names.iter().any(|name| name.eq_ignore_ascii_case(input.file_name()))
        };
        paths::refuse_to_overwrite(outputs, self.files_behind(is_at_risk))
    }

    pub fn keep_shard(&mut self, shard: Shard) {
        let mut numbers = 1..;
        self.inputs.retain(|_| numbers.next().is_some_and(|number| shard.holds(number)));
    }

    /// The files on disk of the inputs that `is_wanted`, and the list that named them.
    fn files_behind(&self, is_wanted: impl Fn(&Input) -> bool) -> impl Iterator<Item = &Path> {
        let wanted = self.inputs.iter().filter(move |input| is_wanted(input));
        // An archive's members are consecutive, and all have the same file.
        wanted.map(Input::path_on_disk).dedup().chain(self.list.as_deref())
    }
}
