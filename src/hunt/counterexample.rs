//! `counterexample.in` and `counterexample.ans`. One earlier pair is kept, as `.previous`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::puzzle::Puzzle;
use crate::support::output::{self, Output, OutputFolder, Own, Scope};

const NAMES: [&str; 2] = ["counterexample.in", "counterexample.ans"];
const EARLIER_NAMES: [&str; 2] = ["counterexample.previous.in", "counterexample.previous.ans"];

pub struct CounterexampleFiles(OutputFolder);

impl CounterexampleFiles {
    /// Fails now if the files could not be written later.
    pub fn prepare(folder: &Path) -> Result<Self> {
        let folder = OutputFolder::claim(folder, Scope::Folder)?;
        for name in NAMES {
            folder.stage(Output { name, own: Own::Anything })?;
        }
        Ok(Self(folder))
    }

    pub fn input(&self) -> PathBuf {
        self.0.path.join(NAMES[0])
    }

    /// Writes the pair. Returns the path to which an earlier, different counterexample was moved.
    pub fn write(&self, puzzle: &Puzzle, answer: u64) -> Result<Option<PathBuf>> {
        let files = NAMES.into_iter().zip([puzzle.text(), format!("{answer}\n")]);
        let is_there = |(name, text): (&str, String)| {
            let path = self.0.path.join(name);
            path.is_file() && fs::read(path).is_ok_and(|old| old == text.as_bytes())
        };
        if files.clone().all(is_there) {
            return Ok(None);
        }
        let kept = self.set_aside()?;
        let stage = |(name, text): (&str, String)| {
            self.0.stage(Output { name, own: Own::Nothing })?.with(text.as_bytes())
        };
        output::commit_together(files.map(stage).collect::<Result<_>>()?).map(|()| kept)
    }

    /// Renames an earlier hunt's files to `.previous`, so that they are not taken for this hunt's.
    /// Returns the input's new path.
    pub fn set_aside(&self) -> Result<Option<PathBuf>> {
        let kept = |place: usize| Output { name: EARLIER_NAMES[place], own: Own::Anything };
        let had_input = self.0.keep_as(NAMES[0], kept(0))?;
        // If the input came without an answer, an older `.previous.ans` would seem to belong to it.
        if !self.0.keep_as(NAMES[1], kept(1))? && had_input {
            self.0.remove_own(kept(1))?;
        }
        Ok(had_input.then(|| self.0.path.join(EARLIER_NAMES[0])))
    }
}
