//! `shark hunt`

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;

use super::Outcome;
use super::console::{self, Progress};
use super::options::{CaseOptions, Globals, seconds};
use super::program_options::ProgramOptions;
use crate::generate::Recipe;
use crate::hunt::counterexample::CounterexampleFiles;
use crate::hunt::{Cause, Counterexample, Huntable, Hunter, Reply, Tally, Times, cases};
use crate::process::Limits;
use crate::puzzle::fireball::Fireball;
use crate::puzzle::tornado::Tornado;
use crate::puzzle::{Field, OFFICIAL_MAX_VALUE, PuzzleKind};
use crate::support::printable::{self, counted, grouped};

const EXAMPLES: &str = "\
Examples:
  shark hunt tornado -- python3 mine.py    Find a small input on which mine.py fails
  shark hunt fireball --time 60 -- ./mine  Search for a minute
  shark hunt fireball -n 50 -- ./mine      Search only the cases that gen -n 50 makes";

/// A larger counterexample is left to its file.
const MOST_PRINTED_BYTES: usize = 2_000;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Hunt {
    /// tornado (20057) or fireball (20056)
    puzzle: PuzzleKind,
    /// How long to search; shrinking and diagnosis get as long again
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,
    /// The folder for counterexample.in and counterexample.ans
    #[arg(long, value_name = "DIR", default_value = "results/latest/hunt")]
    out: PathBuf,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    cases: CaseOptions,
}

impl Hunt {
    pub fn run(self, globals: &Globals) -> Result<Outcome> {
        let recipe = self.cases.recipe.recipe(self.puzzle)?;
        ensure!(
            recipe.is_official(),
            "hunt tries only official puzzles: {}, and values up to {OFFICIAL_MAX_VALUE}",
            official_sizes(self.puzzle)
        );
        let threads = globals.pipeline(u64::MAX, false)?.threads;
        let files = CounterexampleFiles::prepare(&self.out)?;

        let (program, limits) = (self.program.program(), self.program.limits());
        let progress = Progress::open_ended("runs", globals.quiet);
        let subject = |input: &str, expected: u64, time: Duration| {
            let execution = program.run(input.as_bytes(), Limits { time, ..limits })?;
            progress.advance(1);
            Ok(Reply {
                verdict: execution.verdict(expected),
                answer: execution.answer(),
                got: execution.got(),
                message: execution.message(),
                error_tail: execution.error_tail(),
                wall: execution.wall,
            })
        };
        let hunter = Hunter {
            subject: &subject,
            threads,
            times: Times { search: self.time, limit: limits.time },
            on_stage: &|stage| progress.set_stage(stage),
        };
        let start = Instant::now();
        let (found, tally) = match self.puzzle {
            PuzzleKind::Tornado => hunter.hunt(self.search_order::<Tornado>(&recipe)),
            PuzzleKind::Fireball => hunter.hunt(self.search_order::<Fireball>(&recipe)),
        }?;
        drop(progress);
        super::interrupt::yield_if_interrupted();

        let elapsed = printable::duration(start.elapsed().as_nanos() as f64);
        let Some(found) = found else {
            return report_nothing(&files, tally, &elapsed, globals.quiet);
        };
        files.write(&found.puzzle, found.expected)?;
        if !globals.quiet {
            let runs = counted(grouped(tally.finished), "run");
            console::note(format_args!("Found a counterexample in {elapsed}, with {runs}."));
        }
        if found.cause == Cause::Undecided {
            console::warning("time ran out before the diagnosis was done; try a longer --time");
        }
        console::print(describe(&found, &files.input()))?;
        Ok(Outcome::FoundProblems)
    }

    /// The curated cases and then growing random ones, unless the flags describe others.
    fn search_order<P: Huntable>(&self, recipe: &Recipe) -> impl Iterator<Item = P> + Send {
        let flags = &self.cases.recipe;
        let is_described = flags.choices().iter().any(Option::is_some)
            || flags.shape.is_some()
            || flags.max_value != OFFICIAL_MAX_VALUE
            || self.cases.case.is_some();
        let curated = if is_described { Vec::new() } else { cases::curated() };
        let numbers = self.cases.numbers(u64::MAX);
        let random = (0..numbers.len()).filter_map(move |index| match numbers.get(index) {
            number if is_described => cases::generated(recipe, number),
            number => cases::random(recipe.seed, number),
        });
        curated.into_iter().chain(random)
    }
}

fn official_sizes(kind: PuzzleKind) -> String {
    let range = |field: &Field| {
        format!("{} from {} to {}", field.name, field.official.start(), field.official.end())
    };
    kind.header().iter().map(range).collect::<Vec<_>>().join(", ")
}

fn report_nothing(
    files: &CounterexampleFiles,
    tally: Tally,
    elapsed: &str,
    quiet: bool,
) -> Result<Outcome> {
    if let Some(kept) = files.set_aside()?.filter(|_| !quiet) {
        let kept = printable::path(&kept);
        console::note(format_args!("An earlier hunt's counterexample is now {kept}."));
    }
    if tally.finished == 0 {
        console::warning("no case was finished, so nothing was tested; try a longer --time");
    } else if tally.may_hang {
        console::warning(
            "a case was still running after most of --time; to learn whether the program hangs, \
             set --time-limit below --time",
        );
    }
    let cases = counted(grouped(tally.finished), "case");
    console::print(format!("no counterexample: {cases} passed in {elapsed}\n"))?;
    Ok(Outcome::AllWell)
}

fn describe(
    Counterexample { puzzle, expected, reply, cause }: &Counterexample,
    file: &Path,
) -> String {
    let mut input = puzzle.text();
    if input.len() > MOST_PRINTED_BYTES {
        let header = input.lines().next().unwrap_or_default();
        input = format!("{header}\n… and {} more\n", counted(input.lines().count() - 1, "line"));
    }
    // Writing to a string cannot fail.
    let mut text = format!("counterexample: {}\n\n{input}\n", printable::path(file));
    let got = if reply.got.is_empty() { "(no output)" } else { &reply.got };
    let _ = write!(text, "expected: {expected}\ngot:      {got}\nverdict:  {}", reply.verdict);
    if !reply.message.is_empty() {
        let _ = write!(text, " ({})", reply.message);
    }
    text.extend(reply.error_tail.iter().map(|line| format!("\nstderr:   {line}")));
    let _ = match cause {
        Cause::Known { name, advice } => write!(text, "\n\nlikely mistake: {name}: {advice}"),
        Cause::Unknown | Cause::Undecided => write!(text, "\n\nlikely mistake: none known"),
    };
    // A path that starts with a hyphen would be read as a flag.
    let is_like_a_flag = file.as_os_str().as_encoded_bytes().starts_with(b"-");
    let file = if is_like_a_flag { Path::new(".").join(file) } else { file.into() };
    let trace = printable::command([Path::new("shark"), Path::new("trace"), &file]);
    text + &format!(
        "\n\nTo see it solved step by step (add --html trace.html to animate it):\n{trace}\n"
    )
}
