//! `shark run`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;

use super::batch_job::BatchJob;
use super::common_flags::BatchFlags;
use super::options::{CaseOptions, DEFAULT_REPORT_FOLDER};
use super::{Outcome, console};
use crate::batch::Generated;
use crate::puzzle::PuzzleKind;
use crate::report::folder::ReportChoice;
use crate::report::job::{JobCases, JobRecord};

const DEFAULT_COUNT: u64 = 2_000;
const EXAMPLES: &str = "\
Examples:
  shark run                                  2,000 puzzles of each kind
  shark run tornado -n 499 --count 500       The largest official tornadoes
  shark run fireball --count 50 --verify     Check each answer against the reference kernel
  shark run --shard 2/8 --out results/part2  One eighth of the job";
const NEXT_STEPS: &str = "
Try next:
  shark run --html              The same, with a page of charts
  shark gen tornado --out data  Write puzzles with their answers
  shark solve data              Solve a folder, and compare those answers
  shark bench                   Time each stage and kernel
";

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
    /// Start the CSV reports with a byte-order mark, which Excel needs for Korean names
    #[arg(long)]
    bom: bool,
    /// Also solve each case with the reference kernel, and compare
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    cases: CaseOptions,
    #[command(flatten)]
    flags: BatchFlags,
}

impl Run {
    pub fn run(self) -> Result<Outcome> {
        let (cases, job) = self.job()?;
        let reports = ReportChoice {
            folder: &self.out,
            with_page: self.html,
            with_skipped: false,
            with_bom: self.bom,
        };
        let batch = BatchJob {
            pipeline: self.flags.pipeline(self.verify)?,
            reports: Some(reports),
            format: None,
            prints_bom: false,
            writes_answers: false,
            unit: "cases",
            finding: Duration::ZERO,
            quiet: self.flags.quiet.is_set,
            is_summarised: !self.flags.quiet.is_set,
        };
        let solved = batch.run(&cases, |_| Ok(()))?;
        let outcome = Outcome::from_problems(solved.summary.has_problems());
        if let Some(summary) = solved.finish(job, None, &[])? {
            let is_bare_run = std::env::args_os().len() == 2;
            console::print(summary + if is_bare_run { NEXT_STEPS } else { "" })?;
        }
        Ok(outcome)
    }

    pub fn job(&self) -> Result<(Generated, JobRecord)> {
        let cases = self.cases.cases(self.puzzle, DEFAULT_COUNT)?;
        let described = JobCases::generated(&cases.recipes, cases.numbers);
        Ok((cases, JobRecord { cases: described, verify: self.verify, shard: self.cases.shard }))
    }
}
