//! `shark judge`

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::Outcome;
use super::batch_progress::{Advance, BatchProgress};
use super::common_flags::BatchFlags;
use super::console;
use super::input_options::{self, InputOptions};
use super::interrupt::Rescuable;
use super::program_options::ProgramOptions;
use crate::batch::{Case, Files, Pipeline, Source, inputs};
use crate::dataset::groups_by_input;
use crate::puzzle::PuzzleKind;
use crate::report::files::VERDICTS;
use crate::report::verdict_summary::VerdictSummary;
use crate::report::verdicts::{JudgedCase, VerdictFile};
use crate::support::printable;

const EXAMPLES: &str = "\
The program gets each puzzle on standard input, in the official format.
Its time and memory are limited, but this is not a sandbox.

Examples:
  shark judge datasets/tornado -- mine.cpp             Build it, and run it on each case
  shark judge datasets/fireball --official -- mine.py  Hold it to Baekjoon's limits
  shark judge data --time-limit 2 --out results/mine -- ./a.out";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Judge {
    /// Files, and folders or archives to search for .in and .txt files
    #[arg(value_name = "PATH", required_unless_present = "files_from")]
    paths: Vec<PathBuf>,
    /// Read every input as this puzzle
    #[arg(long)]
    puzzle: Option<PuzzleKind>,
    /// Write verdicts.csv there
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Start verdicts.csv with a byte-order mark, which Excel needs for Korean names
    #[arg(long, requires = "out")]
    bom: bool,
    #[command(flatten)]
    inputs: InputOptions,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    flags: BatchFlags,
}

impl Judge {
    pub fn run(self) -> Result<Outcome> {
        let found = self.inputs.find(&self.paths)?;
        let report =
            self.out.as_deref().map(|folder| start_report(folder, self.bom)).transpose()?;
        let files = Files { inputs: found.inputs, forced: self.puzzle };
        let pipeline = Pipeline { groups_items: false, ..self.flags.pipeline(false)? };
        let program = self.program.prepare()?;

        let judge = |case: &Case| {
            let judged = JudgedCase::new(case, &program)?;
            if let Some(report) = &report {
                report.update(|report| report.hold(&judged))?;
            }
            Ok(judged)
        };
        let mut progress =
            BatchProgress::new(files.items(), "files", self.flags.quiet.is_set, || {
                files.first_length()
            });
        let mut summary = VerdictSummary::new(&program);
        let mut skipped = found.skipped;
        let groups = groups_by_input(&found.tables);
        let judge_each = |items: Range<u64>, cases: &[Case]| {
            let judged = cases.iter().map(judge).collect::<Result<Vec<_>>>()?;
            Ok((Advance::of(&items, cases), items.start, judged))
        };
        pipeline.run(&files, judge_each, |(advance, item, cases)| {
            progress.advance(advance);
            let input = &files.inputs[item as usize];
            if cases.is_empty() {
                input_options::skip(input, &mut skipped);
            }
            let name = input.name();
            let folder = name.rsplit_once('/').map_or(".", |(folder, _)| folder);
            let group = groups.get(&name).map_or(folder, String::as_str);
            for judged in cases {
                if let Some(report) = &report {
                    report.update(|report| report.write_held(&judged))?;
                }
                judged.input_problem.iter().for_each(console::problem);
                if let Some(failure) = summary.add(&judged, group) {
                    console::print(failure)?;
                }
            }
            Ok(())
        })?;
        drop(progress);
        summary.skipped_files = skipped.len() as u64;
        ensure!(!summary.is_empty(), inputs::no_inputs(skipped.len()));

        if let Some(report) = report {
            report.finish(VerdictFile::commit)?;
        }
        if !self.flags.quiet.is_set {
            console::print(summary.render())?;
            if let Some(folder) = &self.out {
                console::print(format!(
                    "Verdicts: {}\n",
                    printable::path(&folder.join(VERDICTS.name))
                ))?;
            }
        }
        Ok(Outcome::from_problems(summary.has_problems()))
    }
}

fn start_report(folder: &Path, with_bom: bool) -> Result<Rescuable<VerdictFile>> {
    let create = || VerdictFile::create(folder, with_bom);
    Rescuable::new(create, |report| {
        Ok(format!("Kept the finished rows in {}.", printable::path(&report.commit_partial()?)))
    })
}
