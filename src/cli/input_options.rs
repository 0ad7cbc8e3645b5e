//! The flags that choose inputs, for every command that reads files.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::console;
use crate::batch::inputs::{Found, Input, PathList, Search, Selection, Skipped};

#[derive(Args, Debug)]
#[command(next_help_heading = "Choosing files")]
pub struct InputOptions {
    /// Also read the paths listed in FILE, one to a line; - is standard input
    #[arg(long, value_name = "FILE")]
    pub files_from: Option<PathBuf>,
    /// The paths in --files-from end with NUL, as from `find -print0`
    #[arg(long, requires = "files_from")]
    null: bool,
    /// In folders and archives, read these files in place of .in and .txt; may be repeated
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// In folders and archives, pass over these files and folders; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
}

impl InputOptions {
    /// The inputs among `paths` and in `--files-from`. With neither, that is standard input.
    pub fn find(&self, paths: &[PathBuf]) -> Result<Found> {
        self.search()?.find(paths).inspect(warn_of)
    }

    pub fn search(&self) -> Result<Search> {
        let list = self.files_from.clone().map(|file| PathList { file, is_null_ended: self.null });
        Ok(Search { list, selection: Selection::new(&self.include, &self.exclude)? })
    }
}

/// Warns of answer files that will not be compared, and of patterns that match nothing.
pub fn warn_of(found: &Found) {
    found.warnings.iter().chain(&Skipped::warnings(&found.skipped)).for_each(console::warning);
}

/// Adds an input that turned out to hold no puzzle to `skipped`, and warns if its answer file is
/// then unused.
pub fn skip(input: &Input, skipped: &mut Vec<Skipped>) {
    let earlier = skipped.len();
    skipped.extend(input.as_skipped());
    Skipped::warnings(&skipped[earlier..]).iter().for_each(console::warning);
}
