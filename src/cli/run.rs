//! `shark run`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::batch_job::BatchJob;
use super::globals::Globals;
use super::options::{CaseOptions, DEFAULT_REPORT_FOLDER};
use super::{Outcome, console};
use crate::batch::Source;
use crate::puzzle::PuzzleKind;

const DEFAULT_COUNT: u64 = 2_000;
const EXAMPLES: &str = "\
Examples:
  shark run                                  2,000 puzzles of each kind
  shark run tornado -n 499 --count 500       The largest official tornadoes
  shark run fireball --count 50 --verify     Check each answer against the reference kernel
  shark run --shard 2/8 --out results/part2  One eighth of the job";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// tornado (20057) or fireball (20056) [default: both]
    puzzle: Option<PuzzleKind>,
    /// Where answers.csv, timings.csv and run.json go
    #[arg(short, long, value_name = "DIR", default_value = DEFAULT_REPORT_FOLDER)]
    out: PathBuf,
    /// Also write report.html, with charts of the timings
    #[arg(long)]
    html: bool,
    /// Also solve each case with the reference kernel, and compare
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    cases: CaseOptions,
}

impl Run {
    pub fn run(self, globals: &Globals) -> Result<Outcome> {
        let cases = self.cases.cases(self.puzzle, DEFAULT_COUNT)?;
        let job = BatchJob {
            pipeline: globals.pipeline(cases.items(), self.verify)?,
            folder: Some(&self.out),
            html: self.html,
            format: None,
            writes_answers: false,
            unit: "cases",
            quiet: globals.quiet,
            is_summarised: !globals.quiet,
        };
        let (summary, text) = job.run(&cases, |_| Ok(()), |_| Ok(()))?;
        if job.is_summarised {
            console::print(text)?;
        }
        Ok(Outcome::from_problems(summary.has_problems()))
    }
}
