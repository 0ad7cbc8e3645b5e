//! An answer file beside an input, read in step with the input's puzzles.

use std::io::Read;
use std::sync::Arc;

use super::case::Status;
use super::inputs::Input;
use crate::support::printable::counted;
use crate::text::{AnswerError, Answers, StoredAnswer};

/// So many answers too many are counted, at most. The file may never end.
const MOST_SPARE: usize = 100_000_000;

pub struct AnswerFile {
    name: Arc<str>,
    answers: Result<Answers<Box<dyn Read + Send>>, AnswerError>,
    taken: u64,
}

impl AnswerFile {
    pub fn open(file: &Input) -> Self {
        let answers = file.open().map(Answers::new).map_err(AnswerError::Unreadable);
        Self { name: file.name().into(), answers, taken: 0 }
    }

    pub fn name(&self) -> Arc<str> {
        Arc::clone(&self.name)
    }

    /// The next `count` answers, or as many as there are before its end or its first fault.
    pub fn take(&mut self, count: usize) -> Vec<StoredAnswer> {
        std::iter::from_fn(|| self.next()).take(count).collect()
    }

    fn next(&mut self) -> Option<StoredAnswer> {
        match self.answers.as_mut().ok()?.next()? {
            Ok(answer) => {
                self.taken += 1;
                Some(answer)
            }
            Err(error) => {
                self.answers = Err(error);
                None
            }
        }
    }

    /// What is wrong with it, once the input has ended after so many puzzles. Unless the input
    /// `is_whole`, there may be answers to spare.
    pub fn problem(mut self, puzzles: u64, is_whole: bool) -> Option<(Status, String)> {
        std::iter::from_fn(|| self.next()).take(MOST_SPARE).for_each(drop);
        let name = &self.name;
        match self.answers {
            Err(AnswerError::Unreadable(error)) => {
                Some((Status::Unreadable, format!("{name}: {error}")))
            }
            Err(AnswerError::Malformed(fault)) => Some((Status::Mismatch, fault.in_file(name))),
            Ok(_) if self.taken < puzzles || is_whole && self.taken > puzzles => {
                let answers = counted(self.taken, "answer");
                let puzzles = counted(puzzles, "puzzle");
                Some((Status::Mismatch, format!("{name}: holds {answers} for {puzzles}")))
            }
            Ok(_) => None,
        }
    }
}
