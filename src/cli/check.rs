//! `shark check`

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::Outcome;
use super::console::{self, Progress};
use super::input_options::InputOptions;
use super::options::Globals;
use crate::batch::{Input, inputs, map_in_order};
use crate::puzzle::{Puzzle, PuzzleKind, Workspace};
use crate::support::printable::{counted, grouped};
use crate::text::{self, strict};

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
}

enum Finding {
    /// With the bounds that it reaches.
    Valid(PuzzleKind, Vec<&'static str>),
    Invalid(String),
    Skipped,
}

impl Check {
    pub fn run(self, globals: &Globals) -> Result<Outcome> {
        let found = self.inputs.find(&self.paths)?;
        let total = found.inputs.len() as u64;
        let progress = Progress::new(total, "files", globals.quiet);
        let (mut valid, mut invalid, mut skipped) = (0, 0, found.skipped);
        let (mut kinds, mut reached) =
            (HashSet::<PuzzleKind>::from_iter(self.puzzle), HashSet::new());
        let examine = |index: u64| self.examine(&found.inputs[index as usize]);
        map_in_order(total, globals.threads_for(total)?, examine, |finding| {
            match finding {
                Finding::Valid(kind, bounds) => {
                    valid += 1;
                    kinds.insert(kind);
                    reached.extend(bounds.into_iter().map(|bound| (kind, bound)));
                }
                Finding::Invalid(message) => {
                    invalid += 1;
                    console::note(message);
                }
                Finding::Skipped => skipped += 1,
            }
            progress.advance(1);
            Ok(())
        })?;
        drop(progress);
        ensure!(valid + invalid > 0, inputs::no_inputs(skipped));

        for &kind in PuzzleKind::ALL.iter().filter(|kind| self.coverage && kinds.contains(kind)) {
            let bounds = kind.bounds();
            let missed: Vec<String> = bounds
                .iter()
                .filter(|&&bound| !reached.contains(&(kind, bound)))
                .map(|bound| format!("{kind}: no file reaches {bound}\n"))
                .collect();
            console::print(if missed.is_empty() {
                format!("{kind}: all {} official bounds are reached\n", bounds.len())
            } else {
                missed.concat()
            })?;
        }
        if !globals.quiet {
            let files = counted(grouped(valid + invalid), "file");
            console::note(format_args!(
                "Checked {files}: {} valid, {} not; {} skipped",
                grouped(valid),
                grouped(invalid),
                grouped(skipped)
            ));
        }
        Ok(Outcome::from_problems(invalid > 0))
    }

    fn examine(&self, input: &Input) -> Finding {
        let name = input.name();
        let text = match input.open().and_then(text::read_limited) {
            Ok(text) => text,
            Err(error) => return Finding::Invalid(format!("{name}: {error}")),
        };
        let is_other_text = || {
            input.may_be_other_text()
                && text::read_forgiving(&text, None, &mut Workspace::default()).holds_no_puzzle
        };
        match strict::validate(&text, self.puzzle) {
            Ok(puzzle) => Finding::Valid(
                puzzle.kind(),
                Some(&puzzle)
                    .filter(|_| self.coverage)
                    .map(Puzzle::bounds_reached)
                    .unwrap_or_default(),
            ),
            Err(_) if is_other_text() => Finding::Skipped,
            Err(strict::Violation { line, column, rule }) => {
                Finding::Invalid(format!("{name}:{line}:{column}: {rule}"))
            }
        }
    }
}
