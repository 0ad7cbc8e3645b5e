//! A folder of cases with their answers and a manifest, as `gen` writes it.

mod claim;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use self::claim::claim_folder;
use crate::puzzle::Puzzle;
use crate::report::staged;

/// A case's input file and its answer file.
pub fn case_paths(folder: &Path, name: &str) -> [PathBuf; 2] {
    ["in", "ans"].map(|extension| folder.join(format!("{name}.{extension}")))
}

/// What goes into [`case_paths`].
pub fn case_texts(puzzle: &Puzzle, answer: u64) -> [String; 2] {
    [puzzle.text(), format!("{answer}\n")]
}

pub fn write_case(folder: &Path, name: &str, puzzle: &Puzzle, answer: u64) -> Result<()> {
    let mut files = case_paths(folder, name).into_iter().zip(case_texts(puzzle, answer));
    files.try_for_each(|(path, text)| staged::write_file(&path, text.as_bytes()))
}
