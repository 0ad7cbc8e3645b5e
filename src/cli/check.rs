//! `shark check`

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::Outcome;
use super::common_flags::{QuietFlag, ThreadsFlag};
use super::console;
use super::input_options::{self, InputOptions};
use super::progress::Progress;
use crate::batch::{ITEMS_AHEAD, Input, inputs, map_in_order_with};
use crate::puzzle::PuzzleKind;
use crate::support::printable::{counted, grouped};
use crate::text::Violation;
use crate::text::strict::Validator;

const EXAMPLES: &str = "\
Examples:
  shark check input.txt        Is this exactly the official format?
  shark check data --coverage  Which official bounds does no file reach?";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Files, folders or archives to search for .in and .txt files, or - for standard input
    #[arg(value_name = "PATH", required_unless_present = "files_from")]
    paths: Vec<PathBuf>,
    /// Check every input as this puzzle
    #[arg(long)]
    puzzle: Option<PuzzleKind>,
    /// Also list the official bounds that no file reaches
    #[arg(long)]
    coverage: bool,
    #[command(flatten)]
    inputs: InputOptions,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    quiet: QuietFlag,
}

enum FileCheck {
    /// With the bounds that it reaches.
    Valid(PuzzleKind, Vec<&'static str>),
    Invalid(String),
    Skipped,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let found = self.inputs.find(&self.paths)?;
        let total = found.inputs.len() as u64;
        let progress = Progress::new(total, "files", self.quiet.is_set);
        let mut valid = 0;
        let mut invalid = 0;
        let mut skipped = found.skipped;
        let mut inputs_done = found.inputs.iter();
        let mut kinds = HashSet::<PuzzleKind>::from_iter(self.puzzle);
        let mut reached = HashSet::new();
        let examine =
            |validator: &mut _, index| self.examine(&found.inputs[index as usize], validator);
        let threads = self.threads.chosen()?;
        map_in_order_with(total, threads, ITEMS_AHEAD, Validator::default, examine, |checked| {
            let input = inputs_done.next();
            match checked {
                FileCheck::Valid(kind, bounds) => {
                    valid += 1;
                    kinds.insert(kind);
                    reached.extend(bounds.into_iter().map(|bound| (kind, bound)));
                }
                FileCheck::Invalid(message) => {
                    invalid += 1;
                    console::note(message);
                }
                FileCheck::Skipped => {
                    input.into_iter().for_each(|input| input_options::skip(input, &mut skipped))
                }
            }
            progress.advance(1);
            Ok(())
        })?;
        drop(progress);
        ensure!(valid + invalid > 0, inputs::no_inputs(skipped.len()));

        for &kind in PuzzleKind::ALL.iter().filter(|kind| self.coverage && kinds.contains(kind)) {
            console::print(coverage_of(kind, &reached))?;
        }
        if !self.quiet.is_set {
            let files = counted(grouped(valid + invalid), "file");
            console::note(format_args!(
                "Checked {files}: {} valid, {} not; {} skipped",
                grouped(valid),
                grouped(invalid),
                grouped(skipped.len() as u64)
            ));
        }
        Ok(Outcome::from_problems(invalid > 0))
    }

    fn examine(&self, input: &Input, validator: &mut Validator) -> FileCheck {
        match input.open().and_then(|source| validator.validate(source, self.puzzle)) {
            Ok(Ok(valid)) => {
                let bounds =
                    if self.coverage { valid.puzzle().bounds_reached() } else { Vec::new() };
                FileCheck::Valid(valid.kind(), bounds)
            }
            Ok(Err(_)) if input.is_other_text() => FileCheck::Skipped,
            Ok(Err(Violation { line, column, rule })) => {
                FileCheck::Invalid(format!("{}:{line}:{column}: {rule}", input.name()))
            }
            Err(error) => FileCheck::Invalid(format!("{}: {error}", input.name())),
        }
    }
}

fn coverage_of(kind: PuzzleKind, reached: &HashSet<(PuzzleKind, &str)>) -> String {
    let bounds = kind.bounds();
    let missed = bounds.iter().filter(|&&bound| !reached.contains(&(kind, bound)));
    let lines: String = missed.map(|bound| format!("{kind}: no file reaches {bound}\n")).collect();
    if lines.is_empty() {
        format!("{kind}: all {} official bounds are reached\n", bounds.len())
    } else {
        lines
    }
}
