//! The flags of `shark bench`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::bench::output::OutputFormat;
use crate::bench::{BenchStage, JOB_FLAG, Sizes};
use crate::cli::common_flags::{HEADING, QuietFlag, thread_count};
use crate::cli::console;
use crate::cli::input_options::InputOptions;
use crate::cli::options::{count, seconds, shapes_help, whole_number};
use crate::cli::program_options::LimitOptions;
use crate::process::Language;
use crate::puzzle::{Kernel, OFFICIAL_MAX_VALUE, PuzzleKind};
use crate::simd::Backend;

const EXAMPLES: &str = "\
Each combination of the lists is a row. By default there are four sizes, and a fireball has M = N²
and K = 1000.

Examples:
  shark bench                                             Both puzzles, in under a minute
  shark bench tornado -n 499 --kernel mine.cpp --vs simd  Is your kernel right, and is it faster?
  shark bench fireball --kernel simd --vs ./shark-before  Has an edit made shark faster?
  shark bench tornado -n 9..2049x2 --stage solve -j 1     Where does a kernel leave each cache?
  shark bench --baseline results/latest/bench             Exit with 1 if a row has become slower
  shark bench tornado -n 499 -j 1 --counters              Instructions and cache misses
  shark bench fireball -n 50 --against mine=mine.py       Race a whole program
  shark bench tornado --stage parse --profile 5           One loop, for a profiler to watch";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files_from", |list| list.conflicts_with_all(RECIPE_FLAGS)))]
pub struct Bench {
    /// tornado (20057) or fireball (20056) [default: both]
    pub(super) puzzle: Option<PuzzleKind>,
    /// Measure on these files, folders or archives, instead of generated puzzles
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with_all = RECIPE_FLAGS)]
    pub(super) inputs: Vec<PathBuf>,
    /// Where bench.csv, run.json and report.html go [default: results/latest/bench]
    #[arg(short, long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Start bench.csv with a byte-order mark, which Excel needs for Korean names
    #[arg(long)]
    pub(super) bom: bool,
    /// What standard output gets
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    pub(super) format: OutputFormat,
    /// Only these stages
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub(super) stage: Vec<BenchStage>,
    /// auto, reference, scalar, simd, or a C, C++ or Rust file with a kernel of your own
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub(super) kernel: Vec<PathBuf>,
    /// Pair each row with a kernel's name, a kernel's source file or another shark, and say which is faster
    #[arg(long, value_name = "OTHER", conflicts_with = "profile")]
    pub(super) vs: Option<PathBuf>,
    /// A note for run.json and the page
    #[arg(long, value_name = "TEXT")]
    pub(super) label: Option<String>,
    /// Vector back ends to measure side by side, such as avx2,portable [default: the best]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub(super) simd: Vec<Backend>,
    /// Puzzles in each sample; 1 measures a lone puzzle [default: enough for every lane and thread]
    #[arg(long, visible_alias = "count", value_name = "LIST", value_delimiter = ',', value_parser = count)]
    pub(super) batch: Vec<u64>,
    /// Time to spend on each row [default: 0.3]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time: Option<Duration>,
    /// Also count instructions and cache misses, with the CPU's counters or else with Valgrind
    #[arg(long, conflicts_with = "profile")]
    pub(super) counters: bool,
    /// Compare with an earlier bench.csv or its folder, and exit with 1 on a regression
    #[arg(long, value_name = "PATH")]
    pub(super) baseline: Option<PathBuf>,
    /// How much slower than the baseline or --vs a row may be [default: 10 for a baseline]
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    pub(super) threshold: Option<f64>,
    /// Run one stage of one kernel in a loop for this long, and write nothing
    #[arg(long, value_name = "SECONDS", value_parser = seconds, conflicts_with_all = ["baseline", "against"])]
    pub(super) profile: Option<Duration>,
    /// Also time a source file or a program, a process for each puzzle; no shell reads COMMAND
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command, allow_hyphen_values = true)]
    pub(super) against: Vec<(String, Vec<String>)>,
    #[arg(long = JOB_FLAG, hide = true)]
    pub(super) serves_job: bool,
    #[command(flatten)]
    pub(super) limits: LimitOptions,
    #[command(flatten)]
    pub(super) puzzles: PuzzleLists,
    #[command(flatten)]
    pub(super) input_options: InputOptions,
    /// Numbers of threads [default: 1, and without --vs also every core]
    #[arg(short = 'j', long, help_heading = HEADING, value_name = "LIST", value_delimiter = ',', value_parser = thread_count())]
    pub(super) threads: Vec<u16>,
    #[command(flatten)]
    pub(super) quiet: QuietFlag,
}

#[derive(Args)]
#[command(next_help_heading = "Choosing puzzles")]
pub struct PuzzleLists {
    /// Any number below 2⁶⁴
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Grid sizes: 9,99; mixed sizes in one row, 3..99; or sizes that grow by a factor, 9..2049x2
    #[arg(short = 'n', long, value_name = "LIST")]
    pub size: Option<Sizes>,
    /// Numbers of fireballs, like -n
    #[arg(short = 'm', long, value_name = "LIST")]
    pub balls: Option<Sizes>,
    /// Numbers of steps, like -n
    #[arg(short = 'k', long, value_name = "LIST")]
    pub steps: Option<Sizes>,
    /// Limits on a cell, a mass and a speed
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_values_t = [OFFICIAL_MAX_VALUE], value_parser = whole_number)]
    pub max_value: Vec<u64>,
    /// Families of puzzles; --help names them [default: uniform]
    #[arg(long, value_name = "LIST", long_help = shapes_help())]
    pub shape: Option<String>,
}

const RECIPE_FLAGS: [&str; 6] = ["seed", "size", "balls", "steps", "max_value", "shape"];

impl Bench {
    pub(super) fn has_own_kernel(&self) -> bool {
        self.kernel.iter().chain(&self.vs).any(|word| Language::of(word).is_some())
    }

    pub(super) fn warn_of_idle_flags(&self) {
        let warn_if = |is_idle: bool, flag: &str, when: &str| {
            if is_idle {
                console::warning(format_args!("{flag} has no effect {when}"));
            }
        };
        let lacks_baseline = self.baseline.is_none() && self.vs.is_none();
        warn_if(
            self.threshold.is_some() && lacks_baseline,
            "--threshold",
            "without --baseline or --vs",
        );
        warn_if(self.out.is_some() && self.profile.is_some(), "--out", "with --profile");
        warn_if(self.time.is_some() && self.profile.is_some(), "--time", "with --profile");
        let solves = self.stage.is_empty() || self.stage.iter().any(|stage| stage.has_kernel());
        warn_if(!self.kernel.is_empty() && !solves, "--kernel", "on stages that solve nothing");
        for flag in self.limits.given_flags() {
            let limits_a_kernel = flag == "--time-limit" && self.has_own_kernel();
            warn_if(self.against.is_empty() && !limits_a_kernel, flag, "without --against");
        }
    }
}

/// `10` and `10%` are both 0.1.
fn percentage(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse::<f64>() {
        Ok(percent) if percent.is_finite() && percent >= 0.0 => Ok(percent / 100.0),
        _ => Err("expected a percentage of 0 or more"),
    }
}

fn named_command(text: &str) -> Result<(String, Vec<String>), &'static str> {
    let (name, command) =
        text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=COMMAND")?;
    if Kernel::named(name).is_some() {
        return Err("that name is a kernel's");
    }
    // On Windows a backslash separates folders, and must not be taken for an escape.
    let command = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
    let words = shlex::split(&command).ok_or("the command has an unclosed quote")?;
    if words.is_empty() { Err("the command is empty") } else { Ok((name.into(), words)) }
}
