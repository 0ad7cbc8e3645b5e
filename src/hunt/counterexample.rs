//! `counterexample.in` and `counterexample.ans`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::puzzle::Puzzle;
use crate::support::folder_lock::FolderLock;
use crate::support::printable;
use crate::support::staged::{self, Staged};

const NAMES: [&str; 2] = ["counterexample.in", "counterexample.ans"];
const EARLIER_NAMES: [&str; 2] = ["counterexample.previous.in", "counterexample.previous.ans"];

pub struct CounterexampleFiles {
    folder: PathBuf,
    _lock: FolderLock,
}

impl CounterexampleFiles {
    /// Fails now if the files could not be written later.
    pub fn prepare(folder: &Path) -> Result<Self> {
        let lock = staged::claim_folder(folder)?;
        NAMES.iter().try_for_each(|name| staged::try_writing(&folder.join(name)))?;
        Ok(Self { folder: folder.into(), _lock: lock })
    }

    pub fn input(&self) -> PathBuf {
        self.folder.join(NAMES[0])
    }

    pub fn write(&self, puzzle: &Puzzle, answer: u64) -> Result<()> {
        let mut files = Vec::new();
        for (name, text) in NAMES.into_iter().zip([puzzle.text(), format!("{answer}\n")]) {
            files.push(Staged::holding(&self.folder.join(name), text.as_bytes())?);
        }
        staged::commit_together(files)
    }

    /// Renames an earlier hunt's files, so that they do not pass for new. Returns where the input went.
    pub fn set_aside(&self) -> Result<Option<PathBuf>> {
        let had_input = self.input().exists();
        for (name, earlier) in NAMES.into_iter().zip(EARLIER_NAMES) {
            let path = self.folder.join(name);
            match fs::rename(&path, self.folder.join(earlier)) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    bail!("cannot rename {} to {earlier}: {error}", printable::path(&path))
                }
                _ => {}
            }
        }
        Ok(had_input.then(|| self.folder.join(EARLIER_NAMES[0])))
    }
}
