//! `shark merge`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::{Args, Parser, Subcommand};

use super::common_flags::{QuietFlag, command_first};
use super::run::Run;
use super::solve::Solve;
use super::{Outcome, console};
use crate::report::files::ANSWERS;
use crate::report::folder::ReportChoice;
use crate::report::merge::{self, ReleasedCommand, ShardSet};
use crate::support::printable::{self, counted, grouped};

const EXAMPLES: &str = "\
Examples:
  shark run --shard 1/2 --out parts/1   On one machine
  shark run --shard 2/2 --out parts/2   On another
  shark merge parts/* --out whole       The reports of the whole job";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Merge {
    /// The --out folder of each shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// Where answers.csv, timings.csv and run.json go
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// Also write report.html, with charts of the timings
    #[arg(long)]
    html: bool,
    /// Start the CSV reports with a byte-order mark, which Excel needs for Korean names
    #[arg(long)]
    bom: bool,
    #[command(flatten)]
    quiet: QuietFlag,
}

impl Merge {
    pub fn run(self) -> Result<Outcome> {
        let shards = ShardSet::open(&self.shards, parse_command).map_err(|faults| {
            faults.into_iter().for_each(console::error);
            anyhow!("nothing was merged")
        })?;
        let choice = ReportChoice {
            folder: &self.out,
            with_page: self.html,
            with_skipped: false,
            with_bom: self.bom,
        };
        let totals = merge::write(&shards, choice)?;
        if !self.quiet.is_set {
            let faulty = match totals.faulty {
                0 => String::new(),
                rows => format!("; {} not ok", grouped(rows)),
            };
            console::summary(format_args!(
                "Merged {} into {}: {}{faulty}",
                counted(grouped(shards.0.len() as u64), "shard"),
                printable::path(&self.out.join(ANSWERS.name)),
                counted(grouped(totals.rows), "row"),
            ));
        }
        Ok(Outcome::from_problems(totals.faulty > 0))
    }
}

/// The commands that had shards in version 0.1.0, whose reports are known only by them.
#[derive(Parser)]
struct Released {
    #[command(subcommand)]
    command: ShardedCommand,
}

#[derive(Subcommand)]
enum ShardedCommand {
    Run(Run),
    Solve(Solve),
}

fn parse_command(line: &str) -> Option<ReleasedCommand> {
    Some(match Released::try_parse_from(command_first(split_words(line)?)).ok()?.command {
        ShardedCommand::Solve(solve) => solve.as_released(),
        ShardedCommand::Run(run) => {
            let (paths, input_flags, has_list) = Default::default();
            ReleasedCommand { job: run.job().ok()?.1, paths, input_flags, has_list }
        }
    })
}

/// A word with control characters is recorded as `$'…'`, in which `\'` does not end the quotes as
/// shlex would think. Words are only compared, so another escape in its place does no harm.
fn split_words(line: &str) -> Option<Vec<String>> {
    if line.contains("$'") {
        shlex::split(&line.replace(r"\\", r"\x5c").replace(r"\'", r"\x27"))
    } else {
        shlex::split(line)
    }
}
