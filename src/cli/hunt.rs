//! `shark hunt`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use itertools::Itertools;

use super::Outcome;
use super::common_flags::{QuietFlag, ThreadsFlag};
use super::console;
use super::options::{CaseOptions, seconds};
use super::program_options::ProgramOptions;
use super::progress::Progress;
use crate::generate::Recipe;
use crate::hunt::report::{self, Circumstances};
use crate::hunt::{
    CounterexampleFiles, Diagnosable, HuntOutcome, Hunter, Measurable, ProgramUnderTest,
    TimeLimits, cases,
};
use crate::puzzle::fireball::Fireball;
use crate::puzzle::tornado::Tornado;
use crate::puzzle::{Field, OFFICIAL_MAX_VALUE, PuzzleKind};
use crate::support::printable::{self, counted, grouped};

const EXAMPLES: &str = "\
Examples:
  shark hunt tornado -- mine.py                Find a small input on which it fails, and why
  shark hunt fireball --official -- Main.java  Hold it to Baekjoon's limits too
  shark hunt fireball --sanitize -- mine.cpp   Catch a write past the end of an array
  shark hunt fireball -n 50 -- ./mine          Search only the cases that gen -n 50 makes";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Hunt {
    /// tornado (20057) or fireball (20056)
    puzzle: PuzzleKind,
    /// How long to search; with shrinking and diagnosis, a hunt may take twice as long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,
    /// The folder for counterexample.in and counterexample.ans
    #[arg(short, long, value_name = "DIR", default_value = "results/latest/hunt")]
    out: PathBuf,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    cases: CaseOptions,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    quiet: QuietFlag,
}

impl Hunt {
    pub fn run(self) -> Result<Outcome> {
        let recipe = self.cases.recipe.recipe(self.puzzle)?;
        ensure!(
            recipe.is_official(),
            "hunt tries only official puzzles: {}, and values up to {OFFICIAL_MAX_VALUE}",
            official_sizes(self.puzzle)
        );
        let threads = self.threads.chosen()?.count();
        let files = CounterexampleFiles::prepare(&self.out)?;
        let program = self.program.prepare()?;

        let progress = Progress::open_ended("runs", self.quiet.is_set);
        let count_a_run = || progress.advance(1);
        let solver = ProgramUnderTest::new(&program, &count_a_run);
        let hunter = Hunter {
            solver: &solver,
            threads,
            limits: TimeLimits { search: self.time, each_run: program.limits().time },
            on_stage: &|stage| progress.set_stage(stage),
        };
        let start = Instant::now();
        let outcome = match self.puzzle {
            PuzzleKind::Tornado => self.hunt::<Tornado>(&hunter, &recipe),
            PuzzleKind::Fireball => self.hunt::<Fireball>(&hunter, &recipe),
        }?;
        let elapsed = printable::duration(start.elapsed().as_nanos() as f64);
        let slowest = solver.slowest();
        let is_past_the_official_limit = solver.is_past_the_official_limit();
        drop(progress);
        super::interrupt::yield_if_interrupted();

        let notes = save(&outcome, &files, &elapsed)?;
        if !self.quiet.is_set {
            notes.iter().for_each(console::note);
        }
        ensure!(
            outcome.counts.finished > 0,
            "no case was finished, so nothing was tested; try a longer --time"
        );
        report::warnings(&outcome).iter().for_each(console::warning);
        if outcome.failure.is_none() && is_past_the_official_limit {
            console::warning(format_args!(
                "a case took longer than {} s; to hold the program to the official limit, use \
                 --official without --time-limit",
                program.official_limits().time.as_secs()
            ));
        }
        let circumstances = Circumstances { file: &files.input(), elapsed: &elapsed, slowest };
        console::print(report::results(&outcome, &circumstances))?;
        Ok(Outcome::from_problems(outcome.failure.is_some() || outcome.setup_problem.is_some()))
    }

    /// Searches the curated cases and then growing random ones, unless the flags describe others.
    fn hunt<P: Diagnosable + Measurable>(
        &self,
        hunter: &Hunter<'_>,
        recipe: &Recipe,
    ) -> Result<HuntOutcome> {
        let flags = &self.cases.recipe;
        let is_described = flags.choices().iter().any(Option::is_some)
            || flags.shape.is_some()
            || flags.max_value != OFFICIAL_MAX_VALUE
            || self.cases.case.is_some();
        let curated = if is_described { Vec::new() } else { cases::curated::<P>() };
        let numbers = self.cases.numbers(u64::MAX);
        let random = (0..numbers.len()).filter_map(move |index| match numbers.get(index) {
            number if is_described => cases::generated(recipe, number),
            number => cases::random(recipe.seed, number),
        });
        hunter.hunt(curated, random)
    }
}

fn official_sizes(kind: PuzzleKind) -> String {
    let range = |field: &Field| {
        format!("{} from {} to {}", field.name, field.official.start(), field.official.end())
    };
    kind.header().iter().map(range).join(", ")
}

/// Sets an earlier hunt's files aside, and writes any failing case. Returns notes for the user.
fn save(outcome: &HuntOutcome, files: &CounterexampleFiles, elapsed: &str) -> Result<Vec<String>> {
    let kept = match &outcome.failure {
        Some(failure) => files.write(&failure.puzzle, failure.expected)?,
        None => files.set_aside()?,
    };
    let kept = kept
        .map(|kept| format!("An earlier hunt's counterexample is now {}.", printable::path(&kept)));
    let runs = counted(grouped(outcome.counts.finished), "run");
    let found = outcome.failure.iter().filter(|failure| failure.is_counterexample);
    let found = found.map(|_| format!("Found a counterexample in {elapsed}, with {runs}."));
    Ok(kept.into_iter().chain(found).collect())
}
