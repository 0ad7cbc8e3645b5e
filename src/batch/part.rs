//! Makes cases of an input's puzzles, a few at a time: their names, their stored answers, and the
//! row for the fault that ends the input.

use std::io;
use std::time::Duration;

use super::answer_file::AnswerFile;
use super::case::{AnswerOrigin, Case, ExpectedAnswer, Status};
use super::inputs::Input;
use crate::text::{Assembler, Ending, ParseError, Parsed, StoredAnswer};

/// Gives out one input's parts, in order.
pub struct Parts<'a> {
    item: u64,
    input: &'a Input,
    puzzles: u64,
    bytes: u64,
    /// They are opened with the first puzzle.
    answer_files: Vec<AnswerFile<'a>>,
}

/// Some consecutive puzzles of an input, which become cases on any thread.
pub struct Part<'a> {
    item: u64,
    input: &'a Input,
    /// The input's name. An input with a single case gives it this name without a `#1`.
    name: String,
    has_single_case: bool,
    /// How many puzzles came before these.
    first: u64,
    bytes: u64,
    /// Each answer file, and its answers to these puzzles.
    stored: Vec<(&'a Input, Vec<StoredAnswer>)>,
    /// How the input ended, if it has.
    ending: Option<io::Result<Ending>>,
    /// What is wrong with the answer files. That is known only at the end.
    problems: Vec<(Status, String)>,
    cases: Vec<Case>,
}

impl<'a> Parts<'a> {
    pub fn new(item: u64, input: &'a Input) -> Self {
        Self { item, input, puzzles: 0, bytes: 0, answer_files: Vec::new() }
    }

    pub fn puzzles(&self) -> u64 {
        self.puzzles
    }

    /// The part for the puzzles that `assembler` has ready.
    pub fn next(&mut self, assembler: &Assembler, ending: Option<io::Result<Ending>>) -> Part<'a> {
        let Self { item, input, puzzles: first, .. } = *self;
        let puzzles = assembler.ready();
        let bytes = assembler.bytes_read() - self.bytes;
        self.puzzles += puzzles as u64;
        self.bytes += bytes;
        if first == 0 && puzzles > 0 {
            self.answer_files = input.answer_files.iter().map(AnswerFile::open).collect();
        }
        let stored = self.answer_files.iter_mut().map(|file| (file.file, file.take(puzzles)));
        let stored = stored.collect();
        let mut problems = Vec::new();
        let is_whole = matches!(ending, Some(Ok(Ok(()))));
        if ending.is_some() {
            let files = self.answer_files.drain(..);
            problems.extend(files.filter_map(|file| file.problem(self.puzzles, is_whole)));
        }
        let has_single_case = ending.is_some() && self.puzzles == u64::from(is_whole);
        let (name, cases) = (input.name(), Vec::with_capacity(puzzles));
        Part { item, input, name, has_single_case, first, bytes, stored, ending, problems, cases }
    }
}

impl Part<'_> {
    pub fn add(&mut self, parsed: Parsed) {
        let under_puzzle = parsed.stored.into_iter().flatten().map(|answer| (self.input, answer));
        let in_files = (self.stored.iter())
            .filter_map(|(file, answers)| Some((*file, *answers.get(self.cases.len())?)));
        let expected = |(file, StoredAnswer { value, line }): (&Input, _)| ExpectedAnswer {
            answer: value,
            origin: AnswerOrigin::Stored { file: file.name(), line },
        };
        let expected_answers = under_puzzle.chain(in_files).map(expected).collect();
        let (number, name) = self.next_case();
        let case = Case::new(self.item, name, parsed.puzzle, 0);
        self.cases.push(Case { number, is_last: false, expected_answers, ..case });
    }

    /// `time` is what loading its puzzles took.
    pub fn into_cases(mut self, time: Duration) -> Vec<Case> {
        let puzzles = self.cases.len();
        let nanoseconds = time.as_nanos() as u64 / puzzles.max(1) as u64;
        self.cases.iter_mut().for_each(|case| case.load_nanoseconds = nanoseconds);
        if let Some((status, message)) = self.fault() {
            let (number, name) = self.next_case();
            self.cases
                .push(Case { number, ..Case::without_puzzle(self.item, name, status, message) });
        }
        // A problem with an answer file is reported on the row of the last puzzle. If this part has
        // no puzzle, it goes on the row for the input's own fault.
        for (status, message) in &self.problems {
            self.cases[puzzles.saturating_sub(1)].note_problem(*status, message);
        }
        if let Some(last) = self.cases.last_mut() {
            last.is_last = self.ending.is_some();
            last.bytes_read = self.bytes;
        }
        self.cases
    }

    /// The next case's number from 0, and its name: `FILE` if the input has a single case, and else
    /// `FILE#1`, `FILE#2` and so on.
    fn next_case(&mut self) -> (u64, String) {
        let number = self.first + self.cases.len() as u64;
        let name = match self.has_single_case {
            true => std::mem::take(&mut self.name),
            false => [&self.name, "#", itoa::Buffer::new().format(number + 1)].concat(),
        };
        (number, name)
    }

    fn fault(&self) -> Option<(Status, String)> {
        Some(match self.ending.as_ref()? {
            Ok(Ok(())) => return None,
            Ok(Err(fault)) if self.input.was_named() && *fault == ParseError::no_puzzle() => {
                let hint = "a list of paths is read with --files-from";
                (Status::Invalid, format!("{}; {hint}", fault.in_file(&self.name)))
            }
            Ok(Err(fault)) => (Status::Invalid, fault.in_file(&self.name)),
            Err(error) => (Status::Unreadable, format!("{}: {error}", self.name)),
        })
    }
}
