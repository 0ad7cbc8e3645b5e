//! `shark trace`

use std::io::IsTerminal;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};

use super::Outcome;
use super::common_flags::{KernelFlag, QuietFlag};
use super::console::{self, ClosedPipe};
use super::interrupt::Rescuable;
use super::progress::Progress;
use crate::batch::inputs::Search;
use crate::batch::{Case, Files, Input, Loader, Source, Status};
use crate::puzzle::{Instance, Kernel, Puzzle, PuzzleKind, Solution, solve_together};
use crate::simd::Backend;
use crate::support::output::{OutputFolder, Own, Staged};
use crate::support::printable::{self, counted};
use crate::trace::text::{self, Detail};
use crate::trace::{Cursor, Replay, Steps, TraceWriter, Traceable, page};

const EXAMPLES: &str = "\
Examples:
  shark trace input.txt                          Print the grid or the balls after each step
  shark trace input.txt --steps 3..5 --explain   Just these steps, with their arithmetic
  shark trace input.txt | diff - mine.log        Find the step where your solution goes astray
  shark trace input.txt --html trace.html        Write a page that plays the puzzle
  shark gen tornado -n 9 | shark trace --brief   Only the total after each step";

/// A pipe may never end, so after the last puzzle that is shown, only so many more are read.
const MOST_READ_ON: u64 = 10_000;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Trace {
    /// The puzzle [default: standard input]
    file: Option<PathBuf>,
    /// Write one self-contained page there, in place of the text; - is standard output
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// A step (0 is the start, or last) or an inclusive range: 3..9, 3.. or ..9 [default: all]
    #[arg(long, value_name = "A..B")]
    steps: Option<Steps>,
    /// Only puzzle number I of a file with several [default: all; the first for --html]
    #[arg(long, value_name = "I", value_parser = value_parser!(u64).range(1..))]
    case: Option<u64>,
    /// Read the input as this puzzle
    #[arg(long)]
    puzzle: Option<PuzzleKind>,
    /// Add each step's arithmetic, on lines that start with #
    #[arg(long, conflicts_with = "html")]
    explain: bool,
    /// Leave out the grid or the balls
    #[arg(long, conflicts_with = "html")]
    brief: bool,
    #[command(flatten)]
    kernel: KernelFlag,
    #[command(flatten)]
    quiet: QuietFlag,
}

impl Trace {
    pub fn run(self) -> Result<Outcome> {
        let kernel = self.kernel.chosen()?;
        let quiet = self.quiet.is_set;
        let input = self.input()?;
        if let Some(target) = self.html.as_ref().filter(|target| !is_standard_output(target)) {
            stage_page(target)?;
        }
        if input.is_standard() && !quiet && std::io::stdin().is_terminal() {
            console::ask_for_a_puzzle();
        }
        self.trace_input(input, kernel, quiet)?;
        Ok(Outcome::from_problems(console::has_reported_a_problem()))
    }

    /// Traces the chosen puzzles as they are read. It then reads on, so that neither `--case` nor a
    /// reader who stops early, as `head` does, hides a fault.
    fn trace_input(&self, input: Input, kernel: Kernel, quiet: bool) -> Result<()> {
        let name = input.name();
        let may_be_endless = input.is_stream();
        let chosen = self.case.or(self.html.as_ref().map(|_| 1));
        let files = Files { inputs: vec![input], forced: self.puzzle };
        let mut puzzles = 0;
        let mut last_shown = None;
        for case in files.unsolved(0, &mut Loader::default()) {
            let is_fault = case.puzzle.is_none();
            puzzles += u64::from(!is_fault);
            if is_fault || chosen.is_none_or(|chosen| chosen == puzzles) {
                let shown = self.trace_case(case, kernel, quiet)?;
                if shown == Shown::Whole || last_shown.is_none() {
                    last_shown = Some(puzzles);
                }
            }
            if may_be_endless && last_shown.is_some_and(|last| puzzles - last > MOST_READ_ON) {
                return Ok(());
            }
        }
        let held = counted(puzzles, "puzzle");
        if let Some(chosen) = chosen {
            ensure!(last_shown.is_some(), "--case is {chosen}, but {name} holds {held}");
        }
        if self.html.is_some() && self.case.is_none() && puzzles > 1 && !quiet {
            console::note(format_args!(
                "{name} holds {held}. The page shows the first; --case picks another."
            ));
        }
        Ok(())
    }

    /// Traces one case, and reports it if it could not be read or its stored answer differs.
    fn trace_case(&self, mut case: Case, kernel: Kernel, quiet: bool) -> Result<Shown> {
        let was_faulty = case.status != Status::Ok;
        if was_faulty {
            console::problem(case.complaint());
        }
        let Some(puzzle) = &case.puzzle else { return Ok(Shown::Whole) };
        let trace = PuzzleTrace { options: self, puzzle, name: &case.name, kernel, quiet };
        let traced = match &puzzle.0 {
            Instance::Tornado(tornado) => trace.run(tornado.replay()),
            Instance::Fireball(fireball) => trace.run(fireball.replay()),
        };
        let is_cut_short = traced.as_ref().is_err_and(|error| error.is::<ClosedPipe>());
        let answer = match traced {
            Err(_) if is_cut_short && case.expected().is_some() => trace.solve(),
            Err(_) if is_cut_short => return Ok(Shown::CutShort),
            traced => traced?,
        };
        case.settle(Solution { answer, ..Solution::default() });
        if case.status != Status::Ok && !was_faulty {
            console::problem(case.complaint());
        }
        Ok(if is_cut_short { Shown::CutShort } else { Shown::Whole })
    }

    fn input(&self) -> Result<Input> {
        if let Some(path) = &self.file {
            ensure!(!path.is_dir(), "{} is a folder, expected one file", printable::path(path));
        }
        match &Search::default().find(self.file.as_slice())?.inputs[..] {
            [input] => Ok(input.clone()),
            [first, ..] => bail!("the archive holds several inputs; name one, as {}", first.name()),
            [] => bail!("no input found"),
        }
    }
}

#[derive(PartialEq)]
enum Shown {
    Whole,
    /// The reader of standard output has left.
    CutShort,
}

/// The trace of one puzzle. Each way to run it returns the answer.
struct PuzzleTrace<'a> {
    options: &'a Trace,
    puzzle: &'a Puzzle,
    name: &'a str,
    kernel: Kernel,
    quiet: bool,
}

impl PuzzleTrace<'_> {
    fn run(&self, replay: impl Replay) -> Result<u64> {
        let last_step = replay.last_step();
        let steps =
            self.options.steps.unwrap_or(Steps::ALL).up_to(last_step).with_context(|| {
                format!(
                    "--steps starts after the end of {}, whose last step is {last_step}",
                    self.name
                )
            })?;
        match &self.options.html {
            Some(target) => self.write_page(Cursor::new(replay), steps, target),
            None => self.print_text(Cursor::new(replay), steps),
        }
    }

    fn print_text(
        &self,
        mut cursor: Cursor<impl Replay>,
        steps: RangeInclusive<u64>,
    ) -> Result<u64> {
        let (first, last) = steps.into_inner();
        let header: String =
            self.puzzle.dimensions().header().iter().map(|value| format!(" {value}")).collect();
        console::print_or_stop(format!("{}{header}\n", self.puzzle.kind()))?;

        let progress = Progress::new(first, "steps", self.quiet);
        cursor.seek(first, &|count| progress.advance(count));
        drop(progress);

        let detail = Detail {
            has_state: !self.options.brief,
            has_arithmetic: self.options.explain,
            folds_repeats: self.options.steps.is_none(),
        };
        // A bar would get in the way of text that is read on the same screen, as in a pager.
        let goes_to_file = Path::new("/dev/stdout").is_file();
        let progress = Progress::new(last - first, "steps", self.quiet || !goes_to_file);
        let mut writer = TraceWriter::new(&|text| console::print_or_stop(text));
        text::write(&mut cursor, last, detail, &mut writer, &|count| progress.advance(count))?;
        drop(progress);

        let answer = self.answer(&cursor);
        console::print(format!("answer {answer}\n")).map(|()| answer)
    }

    fn write_page<R: Replay>(
        &self,
        mut cursor: Cursor<R>,
        steps: RangeInclusive<u64>,
        target: &Path,
    ) -> Result<u64> {
        let stage = || Rescuable::new(|| stage_page(target), |_| Ok("No page was written.".into()));
        let file = (!is_standard_output(target)).then(stage).transpose()?;
        let progress = Progress::new(*steps.end(), "steps", self.quiet);
        let recording = page::record(&mut cursor, steps, &|count| progress.advance(count))
            .with_context(|| format!("{} is too large for --html", self.name))?;
        drop(progress);
        let answer = self.answer(&cursor);
        let page = page::render::<R>(self.puzzle, self.name, recording, answer);
        let Some(file) = file else { return console::print(page).map(|()| answer) };
        file.finish(|mut file| {
            file.write(page.as_bytes())?;
            file.commit()
        })?;
        if !self.quiet {
            let path = printable::path(target);
            let kilobytes = printable::grouped(page.len().div_ceil(1_000) as u64);
            console::note(format_args!("Wrote {path} ({kilobytes} kB). The answer is {answer}."));
        }
        Ok(answer)
    }

    /// The steps after a chosen range are not shown, so a fast kernel can do them.
    fn answer(&self, cursor: &Cursor<impl Replay>) -> u64 {
        cursor.answer().unwrap_or_else(|| self.solve())
    }

    fn solve(&self) -> u64 {
        solve_together(&[self.puzzle], self.kernel, Backend::chosen())[0].answer
    }
}

fn stage_page(target: &Path) -> Result<Staged> {
    let is_page = |start: &str| {
        start.starts_with("<!DOCTYPE html>") && start.contains(" · shark trace</title><style>")
    };
    OutputFolder::stage_alone(target, Own::Start(is_page))
}

fn is_standard_output(target: &Path) -> bool {
    target == Path::new("-")
}
