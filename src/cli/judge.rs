//! `shark judge`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;

use super::Outcome;
use super::console::{self, Progress};
use super::interrupt::Rescuable;
use super::options::Globals;
use super::program_options::ProgramOptions;
use crate::batch::{Case, Files, Input, Pipeline, Source, Status, discover};
use crate::process::{Execution, Verdict};
use crate::puzzle::PuzzleKind;
use crate::report::rows;
use crate::report::verdicts::{VERDICTS, VerdictRow};
use crate::support::printable::{self, counted, duration, grouped};
use crate::support::staged;

const FAILURES_SHOWN: u64 = 5;
const EXAMPLES: &str = "\
The program gets each puzzle on standard input, in the official format.
Its time and memory are limited, but this is not a sandbox.

Examples:
  shark judge datasets/tornado -- ./a.out
  shark judge data --time-limit 2 --out results/mine -- python3 mine.py";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Judge {
    /// Files, and folders to search for .in and .txt files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Read every input as this puzzle
    #[arg(long)]
    puzzle: Option<PuzzleKind>,
    /// Write verdicts.csv there
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramOptions,
}

/// One case, ready to be reported.
struct Judged {
    name: String,
    row: VerdictRow,
    /// With the right answer.
    execution: Option<(Execution, u64)>,
    input_problem: Option<String>,
}

impl Judge {
    pub fn run(self, globals: &Globals) -> Result<Outcome> {
        let found = discover::find(&self.paths)?;
        let files = Files { inputs: found.inputs, forced: self.puzzle };
        let pipeline = Pipeline { groups_items: false, ..globals.pipeline(files.items(), false)? };
        let report_path = self.out.as_ref().map(|folder| folder.join(VERDICTS));
        if let (Some(folder), Some(path)) = (&self.out, &report_path) {
            staged::refuse_to_overwrite(
                &[path.clone(), staged::partial_path(path)],
                files.inputs.iter().map(Input::path_on_disk),
            )?;
            staged::prepare_folder(folder)?;
        }
        let report = report_path.as_deref().map(Rescuable::csv::<VerdictRow>).transpose()?;
        let (program, limits) = (self.program.program(), self.program.limits());

        let judge = |case: &Case| {
            let execution = case
                .puzzle
                .as_ref()
                .map(|puzzle| program.run(puzzle.text().as_bytes(), limits))
                .transpose()?;
            Ok(Judged {
                name: case.name.clone(),
                row: VerdictRow::of(case, execution.as_ref()),
                execution: execution.zip(case.answer()),
                input_problem: (case.status != Status::Ok).then(|| case.complaint()),
            })
        };
        let progress = Progress::new(files.items(), "files", globals.quiet);
        let mut tally = Tally { skipped: found.skipped, ..Tally::default() };
        let judge_file = |_, cases: &[Case]| cases.iter().map(judge).collect::<Result<Vec<_>>>();
        pipeline.run(&files, judge_file, |judged| {
            progress.advance(1);
            tally.skipped += u64::from(judged.is_empty());
            if let Some(report) = &report {
                report.update(|report| {
                    report.write(&rows::to_csv(judged.iter().map(|judged| &judged.row))?)
                })?;
            }
            judged.into_iter().try_for_each(|judged| tally.add(judged))
        })?;
        drop(progress);
        ensure!(
            !tally.verdicts.is_empty() || tally.input_problems > 0,
            discover::no_inputs(tally.skipped)
        );

        report.map_or(Ok(()), |report| report.finish(staged::Staged::commit))?;
        report_path.iter().for_each(|path| staged::remove_partial(path));
        if !globals.quiet {
            let place = report_path.map(|path| format!("Verdicts: {}\n", printable::path(&path)));
            console::print(tally.summary() + &place.unwrap_or_default())?;
        }
        Ok(Outcome::from_problems(tally.failures + tally.input_problems > 0))
    }
}

#[derive(Default)]
struct Tally {
    verdicts: BTreeMap<Verdict, u64>,
    failures: u64,
    input_problems: u64,
    skipped: u64,
    slowest: (Duration, String),
    peak_kib: u64,
}

impl Tally {
    /// Counts a case, and shows it if it is among the first failures.
    fn add(&mut self, Judged { name, execution, input_problem, .. }: Judged) -> Result<()> {
        if let Some(problem) = input_problem {
            self.input_problems += 1;
            console::note(problem);
        }
        let Some((execution, expected)) = execution else { return Ok(()) };
        let verdict = execution.verdict(expected);
        *self.verdicts.entry(verdict).or_default() += 1;
        self.failures += u64::from(verdict != Verdict::Accepted);
        if verdict != Verdict::Accepted && self.failures <= FAILURES_SHOWN {
            console::print(describe_failure(&name, &execution, expected))?;
        }
        self.peak_kib = self.peak_kib.max(execution.peak_kib);
        if execution.wall > self.slowest.0 {
            self.slowest = (execution.wall, name);
        }
        Ok(())
    }

    fn summary(&self) -> String {
        let mut parts: Vec<String> = self
            .verdicts
            .iter()
            .map(|(verdict, &count)| format!("{} {verdict}", grouped(count)))
            .collect();
        parts.extend(
            (self.input_problems > 0).then(|| counted(self.input_problems, "faulty input")),
        );
        parts.extend((self.skipped > 0).then(|| counted(self.skipped, "file") + " skipped"));
        let mut text = format!(
            "Judged {}: {}\n",
            counted(grouped(self.verdicts.values().sum()), "case"),
            parts.join(", ")
        );
        if !self.verdicts.is_empty() {
            let (time, memory) = (
                duration(self.slowest.0.as_nanos() as f64),
                printable::three_digits(self.peak_kib as f64 / 1024.0),
            );
            let _ = writeln!(
                text,
                "Slowest: {time}, on {}. Most memory: {memory} MiB.",
                self.slowest.1
            );
        }
        if self.failures > FAILURES_SHOWN {
            let _ = writeln!(text, "The first {FAILURES_SHOWN} failures are shown.");
        }
        if self.failures > 0 {
            text.push_str(
                "`shark hunt` looks for a small input that fails, and for the mistake.\n",
            );
        }
        text
    }
}

fn describe_failure(name: &str, execution: &Execution, expected: u64) -> String {
    let mut text = format!("{:<3} {name}\n    expected  {expected}\n", execution.verdict(expected));
    let lines = [("got", execution.got()), ("program", execution.message())]
        .into_iter()
        .filter(|(_, line)| !line.is_empty());
    for (label, line) in
        lines.chain(execution.error_tail().into_iter().map(|line| ("stderr", line)))
    {
        let _ = writeln!(text, "    {label:<8}  {line}");
    }
    text + "\n"
}
