//! `shark bench`

mod output;
mod subjects;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use self::output::{Baseline, Output};
use super::Outcome;
use super::console::{self, Progress};
use super::options::{Globals, RecipeOptions, every_core, seconds};
use super::program_options::{LimitOptions, interruptible_program};
use crate::bench::baseline::compare;
use crate::bench::csv::{Finding, to_tables};
use crate::bench::{Batch, Contender, Measurement, Plan, Row, Stage, measure};
use crate::puzzle::{Kernel, PuzzleKind};
use crate::report::run_info::RunInfo;
use crate::support::printable::{self, counted};

/// Rows that look slower are measured again and again, for the time of this many rows or of the
/// whole run, because a busy spell can last seconds. A row's best attempt counts.
const SECOND_CHANCES: usize = 60;
const EXAMPLES: &str = "\
-n, -m, -k, --shape, --kernel and --threads take lists here, and each combination is measured.
By default there are four sizes, and a fireball has M = N² and K = 1000.

Examples:
  shark bench                                         Both puzzles, in about half a minute
  shark bench tornado -n 99,499 --kernel scalar,simd  Two sizes on two kernels
  shark bench --baseline results/latest/bench/bench.csv
  shark bench fireball -n 50 --against 'mine=python3 mine.py'
  shark bench tornado --stage parse --profile 5       One loop, for a profiler to watch";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Bench {
    /// tornado (20057) or fireball (20056) [default: both]
    puzzle: Option<PuzzleKind>,
    /// Measure on these files or folders, instead of generated puzzles
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with_all = ["seed", "size", "balls", "steps", "max_value", "shape"])]
    inputs: Vec<PathBuf>,
    /// Where bench.csv, run.json and report.html go
    #[arg(long, value_name = "DIR", default_value = "results/latest/bench")]
    out: PathBuf,
    /// Only these stages
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    stage: Vec<Stage>,
    /// Puzzles in each sample; 1 measures a lone puzzle [default: enough for every lane and thread]
    #[arg(long, visible_alias = "count", value_name = "B", value_parser = value_parser!(u32).range(1..))]
    batch: Option<u32>,
    /// Time to spend on each row
    #[arg(long, value_name = "SECONDS", default_value = "0.3", value_parser = seconds)]
    time: Duration,
    /// Compare with an earlier bench.csv, and exit with 1 on a regression
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// How much slower than the baseline a row may be
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = percentage)]
    threshold: f64,
    /// Run one stage of one kernel in a loop for this long, and write nothing
    #[arg(long, value_name = "SECONDS", value_parser = seconds, conflicts_with_all = ["baseline", "against"])]
    profile: Option<Duration>,
    /// Also time an outside program, a process for each puzzle; no shell reads COMMAND
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command, allow_hyphen_values = true)]
    against: Vec<(String, Vec<String>)>,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    recipe: RecipeOptions,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let percent = text
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent: &f64| percent.is_finite() && *percent >= 0.0);
    percent.map(|percent| percent / 100.0).ok_or("expected a percentage of 0 or more")
}

fn named_command(text: &str) -> Result<(String, Vec<String>), &'static str> {
    let (name, command) =
        text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=COMMAND")?;
    if Kernel::ALL.iter().any(|kernel| kernel.name() == name) {
        return Err("that name is a kernel's");
    }
    let words = shlex::split(command).ok_or("the command has an unclosed quote")?;
    if words.is_empty() { Err("the command is empty") } else { Ok((name.into(), words)) }
}

fn without_repeats<T: PartialEq + Clone>(items: &[T]) -> Vec<T> {
    items
        .iter()
        .enumerate()
        .filter(|(index, item)| !items[..*index].contains(item))
        .map(|(_, item)| item.clone())
        .collect()
}

fn measure_all(
    mut rows: Vec<Row<'_>>,
    time: Duration,
    on_visit: impl Fn(),
) -> Result<Vec<Finding<'_>>> {
    let measurements = measure(&mut rows, time, on_visit)?;
    Ok(rows
        .into_iter()
        .zip(measurements)
        .map(|(row, measurement)| Finding { row, measurement, comparison: None })
        .collect())
}

impl Bench {
    pub fn run(self, globals: &Globals) -> Result<Outcome> {
        if let Some(time) = self.profile {
            return self.profile(time, globals);
        }
        let start = Instant::now();
        let baseline = self.baseline.as_deref().map(Baseline::read).transpose()?;
        let output = Output::create(&self.out, baseline.as_ref(), &self.inputs)?;
        let (plan, has_faulty_inputs) = self.plan(globals, &[1, every_core()])?;
        let rows = plan.rows();
        ensure!(!rows.is_empty(), "nothing to measure: files have no generate stage");

        let progress = Progress::new(rows.len() as u64 * Row::VISITS, "turns", globals.quiet);
        let mut findings = measure_all(rows, self.time, || progress.advance(1))?;
        drop(progress);
        if let Some(baseline) = &baseline {
            self.compare(&mut findings, baseline, globals)?;
        }

        let most_threads = findings.iter().map(|finding| finding.row.threads).max().unwrap_or(1);
        let page =
            output.commit(&findings, &RunInfo::of_this_process(most_threads, start.elapsed()))?;
        let regressions = findings.iter().filter(|finding| finding.is_regression()).count();
        console::print(to_tables(&findings))?;
        if baseline.is_some() {
            let compared = findings.iter().filter(|finding| finding.comparison.is_some()).count();
            console::print(format!(
                "{} among the {} that the baseline has, by their fastest samples.\n",
                counted(regressions, "regression"),
                counted(compared, "row")
            ))?;
        }
        if !globals.quiet {
            console::print(format!(
                "Reports: {}, with bench.csv and run.json beside it\n",
                printable::path(&page)
            ))?;
        }
        let has_failures = findings.iter().any(|finding| finding.measurement.is_err());
        Ok(Outcome::from_problems(regressions > 0 || has_failures || has_faulty_inputs))
    }

    /// The plan, and whether any of the user's files was faulty.
    fn plan(&self, globals: &Globals, default_threads: &[usize]) -> Result<(Plan, bool)> {
        let asked: Vec<usize> = globals.threads.iter().map(|&threads| threads.into()).collect();
        let mut threads = without_repeats(if asked.is_empty() { default_threads } else { &asked });
        threads.sort_unstable();
        let batch = self.batch.map_or(Batch::Full, |len| Batch::Of(len as usize));
        let (subjects, has_faulty_inputs) = if self.inputs.is_empty() {
            (subjects::generated(self, batch, threads[threads.len() - 1])?, false)
        } else {
            subjects::from_files(self)?
        };
        let mut plan = Plan::new(subjects, &threads, batch)?;
        plan.stages.retain(|stage| self.stage.is_empty() || self.stage.contains(stage));
        plan.kernels = without_repeats(&globals.kernel);
        for (name, words) in &self.against {
            ensure!(
                plan.contenders.iter().all(|other| other.name != *name),
                "--against: two programs are named {name}"
            );
            let program = interruptible_program(words.iter().map(Into::into).collect());
            plan.contenders.push(Contender {
                name: name.clone(),
                program,
                limits: self.limits.limits(),
            });
        }
        Ok((plan, has_faulty_inputs))
    }

    fn compare(
        &self,
        findings: &mut [Finding<'_>],
        baseline: &Baseline,
        globals: &Globals,
    ) -> Result<()> {
        let judge = |finding: &mut Finding<'_>| {
            let figures = finding.measurement.as_ref().ok().zip(baseline.figures_for(&finding.row));
            finding.comparison = figures
                .map(|(now, before)| compare(now, &before, finding.row.threads, self.threshold));
        };
        findings.iter_mut().for_each(judge);
        if findings.iter().all(|finding| finding.comparison.is_none()) {
            console::warning("the baseline has none of these rows, so nothing was compared");
        }
        let mut chances = SECOND_CHANCES.max(findings.len());
        while chances > 0 && findings.iter().any(Finding::is_regression) {
            let mut suspects: Vec<&mut Finding<'_>> =
                findings.iter_mut().filter(|finding| finding.is_regression()).collect();
            chances = chances.saturating_sub(suspects.len());
            let progress =
                Progress::new(suspects.len() as u64 * Row::VISITS, "turns, again", globals.quiet);
            let again =
                measure(suspects.iter_mut().map(|finding| &mut finding.row), self.time, || {
                    progress.advance(1)
                })?;
            for (finding, measurement) in suspects.into_iter().zip(again) {
                let fastest = |measurement: &Measurement| {
                    measurement.as_ref().map_or(0.0, |figures| figures.min)
                };
                if fastest(&measurement) < fastest(&finding.measurement) {
                    finding.measurement = measurement;
                    judge(finding);
                }
            }
        }
        Ok(())
    }

    fn profile(&self, time: Duration, globals: &Globals) -> Result<Outcome> {
        let (mut plan, has_faulty_inputs) = self.plan(globals, &[1])?;
        if self.stage.is_empty() {
            plan.stages = vec![Stage::Solve];
        }
        if plan.kernels.is_empty() {
            plan.kernels = vec![Kernel::Auto];
        }
        let rows = plan.rows();
        ensure!(
            rows.len() == 1,
            "--profile runs one row, but these flags make {}; name one puzzle, size, stage and kernel",
            rows.len()
        );
        let findings = measure_all(rows, time, || ())?;
        console::print(to_tables(&findings))?;
        Ok(Outcome::from_problems(has_faulty_inputs || findings[0].measurement.is_err()))
    }
}
