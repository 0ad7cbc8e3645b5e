//! Cases read from files and standard input.

use std::io;
use std::time::{Duration, Instant};

use super::case::{Case, ExpectedAnswer, Status};
use super::inputs::Input;
use super::{Loader, Source};
use crate::puzzle::{PuzzleKind, nanoseconds_since};
use crate::support::printable::counted;
use crate::text::{self, Document, answers};

/// About the most memory that a byte of text turns into while it is read and solved.
const FOOTPRINT_PER_BYTE: u64 = 8;

/// An item that loads as no case at all was skipped.
pub struct Files {
    pub inputs: Vec<Input>,
    /// Read every file as this puzzle.
    pub forced: Option<PuzzleKind>,
}

impl Files {
    /// The puzzles, and the time spent waiting for memory.
    fn read(&self, input: &Input, loader: &mut Loader<'_>) -> io::Result<(Document, Duration)> {
        let file = input.open()?;
        let len = input.path().and_then(|path| path.metadata().ok()).map(|file| file.len());
        let waited = loader.reserve(len.unwrap_or(0).saturating_mul(FOOTPRINT_PER_BYTE));
        Ok((
            text::read_file(file, len, self.forced, &mut loader.scanner, &mut loader.workspace)?,
            waited,
        ))
    }
}

impl Source for Files {
    fn items(&self) -> u64 {
        self.inputs.len() as u64
    }

    fn load(&self, item: u64, loader: &mut Loader<'_>) {
        let (input, start) = (&self.inputs[item as usize], Instant::now());
        let file_name = input.name();
        let (Document { entries, fault, holds_no_puzzle }, waited) = match self.read(input, loader)
        {
            Ok(read) => read,
            Err(error) => {
                let status = if error.kind() == io::ErrorKind::FileTooLarge {
                    Status::Invalid
                } else {
                    Status::Unreadable
                };
                let message = format!("{file_name}: {error}");
                return loader.cases.push(Case::without_puzzle(item, file_name, status, message));
            }
        };
        if holds_no_puzzle && input.may_be_other_text() {
            return;
        }
        let (first, puzzles) = (loader.cases.len(), entries.len());
        let nanoseconds = nanoseconds_since(start + waited) / puzzles.max(1) as u64;
        let is_one_of_several = puzzles + usize::from(fault.is_some()) > 1;
        let name = |index: usize| {
            if is_one_of_several { format!("{file_name}#{}", index + 1) } else { file_name.clone() }
        };
        for (index, entry) in entries.into_iter().enumerate() {
            let mut case = Case::new(item, name(index), entry.puzzle, nanoseconds);
            let claim = |stored: text::StoredAnswer| ExpectedAnswer {
                answer: stored.value,
                origin: format!("{file_name}:{}: the stored answer", stored.line),
            };
            case.claims.extend(entry.stored.map(claim));
            loader.cases.push(case);
        }
        if puzzles > 0 {
            attach(input, &mut loader.cases[first..], fault.is_none());
        }
        if let Some(fault) = fault {
            loader.cases.push(Case::without_puzzle(
                item,
                name(puzzles),
                Status::Invalid,
                fault.in_file(&file_name),
            ));
        }
    }
}

/// Gives `cases`, the puzzles of `input`, the answers stored for them. If the input broke off,
/// there may be answers to spare.
fn attach(input: &Input, cases: &mut [Case], is_whole: bool) {
    for file in input.answer_files() {
        let read = file.open().and_then(text::read_limited);
        let name = file.name();
        let problem = match read.map(|bytes| answers::read(&bytes)) {
            Err(error) => Some((Status::Unreadable, format!("{name}: {error}"))),
            Ok(Err(fault)) => Some((Status::Mismatch, fault.in_file(&name))),
            Ok(Ok(stored)) => {
                for (case, stored) in cases.iter_mut().zip(&stored) {
                    case.claims.push(ExpectedAnswer {
                        answer: stored.value,
                        origin: format!("{name}:{}: the stored answer", stored.line),
                    });
                }
                let miscount = || {
                    format!(
                        "{name}: holds {} for {}",
                        counted(stored.len(), "answer"),
                        counted(cases.len(), "puzzle")
                    )
                };
                (stored.len() < cases.len() || is_whole && stored.len() > cases.len())
                    .then(|| (Status::Mismatch, miscount()))
            }
        };
        if let (Some((status, message)), Some(last)) = (problem, cases.last_mut()) {
            last.note_problem(status, &message);
        }
    }
}
