//! The flags of `shark bench`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::bench::output::Format;
use crate::bench::{JOB_FLAG, Stage};
use crate::cli::console;
use crate::cli::globals::Globals;
use crate::cli::input_options::InputOptions;
use crate::cli::options::{RecipeOptions, count, seconds};
use crate::cli::program_options::LimitOptions;
use crate::puzzle::{Kernel, PuzzleKind};
use crate::simd::Backend;

const EXAMPLES: &str = "\
-n, -m, -k, --shape, --kernel, --simd and --threads take lists here, and each combination is
measured. By default there are four sizes, and a fireball has M = N² and K = 1000.

Examples:
  shark bench                                         Both puzzles, in under a minute
  shark bench tornado -n 99,499 --kernel scalar,simd  Two sizes on two kernels
  shark bench --baseline results/latest/bench         Exit with 1 if a row has become slower
  shark bench tornado -n 499 -j 1 --counters          Instructions and cache misses
  shark bench fireball -n 50 --against mine=mine.py   Race your own solution
  shark bench tornado --stage parse --profile 5       One loop, for a profiler to watch";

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
    pub(super) format: Format,
    /// Only these stages
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub(super) stage: Vec<Stage>,
    /// Vector back ends to measure side by side, such as avx2,portable [default: the best]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub(super) simd: Vec<Backend>,
    /// Puzzles in each sample; 1 measures a lone puzzle [default: enough for every lane and thread]
    #[arg(long, visible_alias = "count", value_name = "B", value_parser = count)]
    pub(super) batch: Option<u64>,
    /// Time to spend on each row [default: 0.3]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time: Option<Duration>,
    /// Also count instructions and cache misses, with the CPU's counters or else with Valgrind
    #[arg(long, conflicts_with = "profile")]
    pub(super) counters: bool,
    /// Compare with an earlier bench.csv or its folder, and exit with 1 on a regression
    #[arg(long, value_name = "PATH")]
    pub(super) baseline: Option<PathBuf>,
    /// How much slower than the baseline a row may be; in instructions if both sides were counted
    /// [default: 10]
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
    pub(super) recipe: RecipeOptions,
    #[command(flatten)]
    pub(super) input_options: InputOptions,
}

const RECIPE_FLAGS: [&str; 6] = ["seed", "size", "balls", "steps", "max_value", "shape"];

impl Bench {
    pub(super) fn warn_of_idle_flags(&self, globals: &Globals) {
        let warn_if = |is_idle: bool, flag: &str, when: &str| {
            if is_idle {
                console::warning(format_args!("{flag} has no effect {when}"));
            }
        };
        let lacks_baseline = self.baseline.is_none();
        warn_if(self.threshold.is_some() && lacks_baseline, "--threshold", "without --baseline");
        warn_if(self.out.is_some() && self.profile.is_some(), "--out", "with --profile");
        warn_if(self.time.is_some() && self.profile.is_some(), "--time", "with --profile");
        let solves = self.stage.is_empty() || self.stage.iter().any(|stage| stage.has_kernel());
        warn_if(!globals.kernel.is_empty() && !solves, "--kernel", "on stages that solve nothing");
        for flag in self.limits.given_flags() {
            warn_if(self.against.is_empty(), flag, "without --against");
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
    if Kernel::ALL.iter().any(|kernel| kernel.name() == name) {
        return Err("that name is a kernel's");
    }
    // On Windows a backslash separates folders, and must not be taken for an escape.
    let command = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
    let words = shlex::split(&command).ok_or("the command has an unclosed quote")?;
    if words.is_empty() { Err("the command is empty") } else { Ok((name.into(), words)) }
}
