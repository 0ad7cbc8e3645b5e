//! Finds the inputs among the paths on a command line, and in the folders there.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use walkdir::{DirEntry, WalkDir};

use super::input::{Input, has_extension, is_absent};
use super::{natural, sidecar};
use crate::batch::Shard;
use crate::support::printable;

pub struct Found {
    /// In natural order.
    pub inputs: Vec<Input>,
    /// Files in the folders that are neither inputs nor their answers.
    pub skipped: u64,
    pub has_folder: bool,
}

impl Found {
    pub fn keep_shard(&mut self, shard: Shard) {
        let mut numbers = 1..;
        self.inputs.retain(|_| numbers.next().is_some_and(|number| shard.holds(number)));
    }
}

/// No path at all means standard input, as does `-`. Fails if a path does not exist, or if
/// nothing is found.
pub fn find(paths: &[PathBuf]) -> Result<Found> {
    let mut found = Found { inputs: Vec::new(), skipped: 0, has_folder: false };
    let standard_input = [PathBuf::from("-")];
    for path in if paths.is_empty() { &standard_input } else { paths } {
        if path.as_os_str() == "-" {
            found.inputs.push(Input::Standard);
            continue;
        }
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => found.walk(path),
            // A dangling link does exist, and gets its row.
            Err(error) if is_absent(&error) && path.symlink_metadata().is_err() => {
                bail!("{}: no such file or folder", printable::path(path))
            }
            _ => found.inputs.push(Input::Named(path.clone())),
        }
    }
    if found.inputs.is_empty() {
        bail!(no_inputs(found.skipped));
    }
    found.inputs.sort_by_cached_key(|input| input.path().map(natural::key));
    Ok(found)
}

pub fn no_inputs(skipped: u64) -> String {
    let skipped = printable::counted(skipped, "other file");
    format!(
        "no inputs found: expected puzzles in files that end in .in or .txt ({skipped} skipped)"
    )
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}

impl Found {
    fn walk(&mut self, folder: &Path) {
        self.has_folder = true;
        let mut entries = WalkDir::new(folder).follow_links(true).into_iter();
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if is_hidden(&entry) {
                        entries.skip_current_dir();
                    }
                }
                Ok(entry) if is_hidden(&entry) || !entry.file_type().is_file() => self.skipped += 1,
                Ok(entry) => self.consider(entry.into_path()),
                Err(error) => self.note_failure(&error, folder),
            }
        }
    }

    fn consider(&mut self, path: PathBuf) {
        if sidecar::is_answer_file(&path) {
            return;
        }
        if has_extension(&path, &["in", "txt"]) {
            self.inputs.push(Input::Listed(path));
        } else {
            self.skipped += 1;
        }
    }

    /// A folder that cannot be listed may hide inputs, so it gets a row, as a broken input does.
    fn note_failure(&mut self, error: &walkdir::Error, root: &Path) {
        let path = error.path().unwrap_or(root);
        let is_hidden = path != root
            && path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        match error.io_error() {
            Some(_) if is_hidden => self.skipped += 1,
            Some(cause) if path.is_dir() => {
                self.inputs.push(Input::Unlistable(path.into(), cause.to_string()))
            }
            Some(_) => self.consider(path.into()),
            // A link back to a folder above, whose files are found there.
            None => self.skipped += 1,
        }
    }
}
