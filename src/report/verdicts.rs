//! `verdicts.csv`: a row for each case that a program was judged on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use super::files::VERDICTS;
use super::rows;
use crate::batch::{Case, Position, Status};
use crate::process::{Execution, Program, Verdict};
use crate::support::output::{Output, OutputFolder, Scope, Staged, partial_name};
use crate::support::printable;

/// A case, and what the program made of it.
pub struct JudgedCase {
    position: Position,
    pub name: String,
    /// An input that holds no valid puzzle has none.
    pub run: Option<JudgedRun>,
    /// What is wrong with the input, as a line for standard error.
    pub input_problem: Option<String>,
    input_message: String,
}

pub struct JudgedRun {
    pub execution: Execution,
    pub expected: u64,
}

impl JudgedRun {
    pub fn verdict(&self) -> Verdict {
        self.execution.verdict(self.expected)
    }
}

impl JudgedCase {
    /// Runs the program on a solved case, which it gets in the official format.
    pub fn new(case: &Case, program: &Program) -> Result<Self> {
        let run = match case.puzzle.as_ref().zip(case.answer()) {
            Some((puzzle, expected)) => {
                let execution = program.run(puzzle.text().as_bytes(), program.limits())?;
                Some(JudgedRun { execution, expected })
            }
            None => None,
        };
        Ok(Self {
            position: case.span().start,
            name: case.name.clone(),
            run,
            input_problem: (case.status != Status::Ok).then(|| case.complaint()),
            input_message: case.message.clone(),
        })
    }
}

/// A file that holds no valid puzzle has a row too, with only a message.
#[derive(Default, Serialize)]
struct VerdictRow<'a> {
    case: &'a str,
    verdict: Option<&'static str>,
    expected: Option<u64>,
    got: String,
    wall_ns: Option<u128>,
    cpu_ns: Option<u128>,
    peak_kib: Option<u64>,
    message: String,
}

impl<'a> VerdictRow<'a> {
    fn of(case: &'a JudgedCase) -> Self {
        let Some(run) = &case.run else {
            return Self {
                case: &case.name,
                message: case.input_message.clone(),
                ..Self::default()
            };
        };
        let execution = &run.execution;
        let got = execution.got();
        // A spreadsheet does not run a negative number as a formula, so that needs no guard.
        let is_negative_number = got.parse::<i128>().is_ok_and(|number| number < 0);
        let messages = [&execution.message(), &case.input_message];
        Self {
            case: &case.name,
            verdict: Some(run.verdict().code()),
            expected: Some(run.expected),
            got: if is_negative_number { got } else { printable::csv_text(&got) },
            wall_ns: Some(execution.wall.as_nanos()),
            cpu_ns: Some(execution.cpu.as_nanos()),
            peak_kib: Some(execution.peak_kib),
            message: messages.iter().filter(|message| !message.is_empty()).join("; "),
        }
    }
}

/// The report while it is being written.
///
/// Rows are written in the order of the inputs, but a case may finish long before an earlier one
/// that hangs. Its row is held here meanwhile, so that an interrupt keeps it too.
pub struct VerdictFile {
    file: Staged,
    held_rows: BTreeMap<Position, Vec<u8>>,
    folder: OutputFolder,
}

impl VerdictFile {
    pub fn create(folder: &Path, with_bom: bool) -> Result<Self> {
        let folder = OutputFolder::claim(folder, Scope::Folder)?;
        let mut file = folder.stage_with_partial(VERDICTS)?;
        file.start_table(&rows::header::<VerdictRow<'_>>()?, with_bom)?;
        Ok(Self { file, held_rows: BTreeMap::new(), folder })
    }

    /// Takes the row of a case that has just finished, in any order.
    pub fn hold(&mut self, case: &JudgedCase) -> Result<()> {
        self.held_rows.insert(case.position, rows::to_csv([VerdictRow::of(case)])?);
        Ok(())
    }

    /// Writes the row of the case whose turn has come.
    pub fn write_held(&mut self, case: &JudgedCase) -> Result<()> {
        self.held_rows.remove(&case.position);
        self.file.write(&rows::to_csv([VerdictRow::of(case)])?)
    }

    pub fn commit(self) -> Result<()> {
        self.file.commit()?;
        self.folder.remove_own(Output { name: &partial_name(VERDICTS.name), ..VERDICTS })
    }

    /// Keeps every finished row under another name, which it returns. An earlier report stays.
    pub fn commit_partial(mut self) -> Result<PathBuf> {
        self.held_rows.values().try_for_each(|row| self.file.write(row))?;
        self.file.commit_as(&partial_name(VERDICTS.name))
    }
}
