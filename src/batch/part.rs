//! Makes cases of an input's puzzles, a few at a time: their names, their stored answers, and the
//! row for the fault that ends the input.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::answer_file::AnswerFile;
use super::case::{Case, ExpectedAnswer, Origin, Status};
use super::inputs::Input;
use crate::text::{Assembler, Ending, Entry, ParseError, StoredAnswer};

pub enum InputEnd {
    Whole,
    Invalid(ParseError),
    Unreadable(io::Error),
}

impl From<io::Result<Ending>> for InputEnd {
    fn from(ending: io::Result<Ending>) -> Self {
        match ending {
            Ok(Ok(())) => Self::Whole,
            Ok(Err(fault)) => Self::Invalid(fault),
            Err(error) => Self::Unreadable(error),
        }
    }
}

/// Gives out one input's parts, in order.
pub struct Parts {
    item: u64,
    puzzles: u64,
    bytes: u64,
    /// They are opened with the first puzzle.
    answer_files: Vec<AnswerFile>,
}

/// What it takes to make cases of some consecutive puzzles, on any thread.
pub struct Part {
    item: u64,
    /// How many puzzles came before these.
    first: u64,
    puzzles: usize,
    bytes: u64,
    /// For each answer file, its name and its answers to these puzzles.
    stored: Vec<(Arc<str>, Vec<StoredAnswer>)>,
    end: Option<InputEnd>,
    /// What is wrong with the answer files. That is known only at the end.
    problems: Vec<(Status, String)>,
}

impl Parts {
    pub fn new(item: u64) -> Self {
        Self { item, puzzles: 0, bytes: 0, answer_files: Vec::new() }
    }

    pub fn puzzles(&self) -> u64 {
        self.puzzles
    }

    /// The part for the puzzles that `assembler` has ready.
    pub fn next(&mut self, input: &Input, assembler: &Assembler, end: Option<InputEnd>) -> Part {
        let first = self.puzzles;
        let puzzles = assembler.ready();
        let bytes = assembler.bytes_read() - self.bytes;
        self.puzzles += puzzles as u64;
        self.bytes += bytes;
        if first == 0 && puzzles > 0 {
            self.answer_files = input.answer_files().iter().map(AnswerFile::open).collect();
        }
        let stored = self.answer_files.iter_mut().map(|file| (file.name(), file.take(puzzles)));
        let stored = stored.collect();
        let mut problems = Vec::new();
        if let Some(end) = &end {
            let is_whole = matches!(end, InputEnd::Whole);
            let files = self.answer_files.drain(..);
            problems.extend(files.filter_map(|file| file.problem(self.puzzles, is_whole)));
        }
        Part { item: self.item, first, puzzles, bytes, stored, end, problems }
    }
}

impl Part {
    /// Adds its cases to `cases`. `build` builds its puzzles, and `time` is what loading them took.
    pub fn make_cases(
        self,
        input: &Input,
        cases: &mut Vec<Case>,
        time: impl FnOnce() -> Duration,
        build: impl FnOnce(&mut dyn FnMut(Entry)),
    ) {
        let start = cases.len();
        let mut names = Names::new(input.name(), self.has_only_case());
        let mut file_name: Option<Arc<str>> = None;
        build(&mut |entry| {
            let index = cases.len() - start;
            let number = self.first + index as u64;
            let mut expected_answers = Vec::new();
            if let Some(stored) = entry.stored {
                let file = file_name.get_or_insert_with(|| names.file.as_str().into());
                expected_answers.push(expected(file, stored));
            }
            for (file, answers) in &self.stored {
                expected_answers.extend(answers.get(index).map(|&stored| expected(file, stored)));
            }
            let case = Case::new(self.item, names.of_case(number), entry.puzzle, 0);
            cases.push(Case { number, is_last: false, expected_answers, ..case });
        });
        let nanoseconds = time().as_nanos() as u64 / self.puzzles.max(1) as u64;
        cases[start..].iter_mut().for_each(|case| case.load_nanoseconds = nanoseconds);

        let fault = match &self.end {
            Some(InputEnd::Invalid(fault)) if self.has_only_case() => {
                Some((Status::Invalid, input.with_advice(fault.in_file(&names.file))))
            }
            Some(InputEnd::Invalid(fault)) => Some((Status::Invalid, fault.in_file(&names.file))),
            Some(InputEnd::Unreadable(error)) => {
                Some((Status::Unreadable, format!("{}: {error}", names.file)))
            }
            Some(InputEnd::Whole) | None => None,
        };
        if let Some((status, message)) = fault {
            let number = self.first + self.puzzles as u64;
            let case = Case::without_puzzle(self.item, names.of_case(number), status, message);
            cases.push(Case { number, ..case });
        }
        // They go to the last puzzle, or else to the fault.
        for (status, message) in &self.problems {
            cases[start + self.puzzles.saturating_sub(1)].note_problem(*status, message);
        }
        if let Some(last) = cases[start..].last_mut() {
            last.is_last = self.end.is_some();
            last.bytes_read = self.bytes;
        }
    }

    fn has_only_case(&self) -> bool {
        match self.end {
            Some(InputEnd::Whole) => self.first + self.puzzles as u64 == 1,
            Some(_) => self.first + self.puzzles as u64 == 0,
            None => false,
        }
    }
}

fn expected(file: &Arc<str>, stored: StoredAnswer) -> ExpectedAnswer {
    let origin = Origin::Stored { file: Arc::clone(file), line: stored.line };
    ExpectedAnswer { answer: stored.value, origin }
}

/// A file's only case has its name. Several are `FILE#1`, `FILE#2` and so on.
struct Names {
    file: String,
    has_only_case: bool,
}

impl Names {
    fn new(file: String, has_only_case: bool) -> Self {
        Self { file, has_only_case }
    }

    /// `number` counts from 0. An only case takes the file's name away.
    fn of_case(&mut self, number: u64) -> String {
        if self.has_only_case {
            return std::mem::take(&mut self.file);
        }
        [&self.file, "#", itoa::Buffer::new().format(number + 1)].concat()
    }
}
