//! An answer file beside an input, read in step with the input's puzzles.

use std::io::{Cursor, Read};

use super::case::Status;
use super::inputs::Input;
use crate::support::printable::counted;
use crate::text::{AnswerError, Answers, StoredAnswer};

/// The most surplus answers that are counted for the error message, since the file may be endless.
const MOST_SPARE: usize = 100_000_000;
/// A file shorter than this is read at once, and tried as a single number.
const START_BYTES: u64 = 32;

enum Remaining {
    /// Nearly every answer file is one bare number.
    One(Option<u64>),
    Many(Box<Answers<Box<dyn Read + Send>>>),
    Failed(AnswerError),
}

pub struct AnswerFile<'a> {
    pub file: &'a Input,
    remaining: Remaining,
    taken: u64,
}

impl<'a> AnswerFile<'a> {
    pub fn open(file: &'a Input) -> Self {
        let remaining = file.open().and_then(|mut source| {
            let mut start = Vec::with_capacity(START_BYTES as usize);
            let is_all =
                source.by_ref().take(START_BYTES).read_to_end(&mut start)? < START_BYTES as usize;
            let text = str::from_utf8(start.trim_ascii_end()).ok().filter(|_| is_all);
            Ok(match text.and_then(|text| text.parse().ok()) {
                Some(only) => Remaining::One(Some(only)),
                None => Remaining::Many(Box::new(Answers::new(Box::new(
                    Cursor::new(start).chain(source),
                )))),
            })
        });
        let failed = |error| Remaining::Failed(AnswerError::Unreadable(error));
        Self { file, remaining: remaining.unwrap_or_else(failed), taken: 0 }
    }

    /// The next `count` answers, or as many as there are before its end or its first fault.
    pub fn take(&mut self, count: usize) -> Vec<StoredAnswer> {
        std::iter::from_fn(|| self.next()).take(count).collect()
    }

    fn next(&mut self) -> Option<StoredAnswer> {
        let next = match &mut self.remaining {
            Remaining::One(only) => Ok(StoredAnswer { value: Some(only.take()?), line: 1 }),
            Remaining::Many(answers) => answers.next()?,
            Remaining::Failed(_) => return None,
        };
        match next {
            Ok(answer) => {
                self.taken += 1;
                Some(answer)
            }
            Err(error) => {
                self.remaining = Remaining::Failed(error);
                None
            }
        }
    }

    /// What is wrong with the answer file, given how many puzzles the input held. Surplus answers
    /// are a problem only if the input `is_whole`, that is, it was read to its end without a fault.
    pub fn problem(mut self, puzzles: u64, is_whole: bool) -> Option<(Status, String)> {
        std::iter::from_fn(|| self.next()).take(MOST_SPARE).for_each(drop);
        let name = || self.file.name();
        match self.remaining {
            Remaining::Failed(AnswerError::Unreadable(error)) => {
                Some((Status::Unreadable, format!("{}: {error}", name())))
            }
            Remaining::Failed(AnswerError::Malformed(fault)) => {
                Some((Status::Mismatch, fault.in_file(&name())))
            }
            _ if self.taken < puzzles || is_whole && self.taken > puzzles => {
                let answers = counted(self.taken, "answer");
                let puzzles = counted(puzzles, "puzzle");
                Some((Status::Mismatch, format!("{}: holds {answers} for {puzzles}", name())))
            }
            _ => None,
        }
    }
}
