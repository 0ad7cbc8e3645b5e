//! `shark merge`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::{Arg, Args, Command};

use super::globals::Globals;
use super::run::Run;
use super::solve::Solve;
use super::{Outcome, console};
use crate::report::folder::ANSWERS;
use crate::report::merge::{self, JobKind, ParsedCommand, Setting, ShardSet};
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
}

impl Merge {
    pub fn run(self, globals: &Globals) -> Result<Outcome> {
        let shards = ShardSet::open(&self.shards, parse_command).map_err(|faults| {
            faults.into_iter().for_each(console::error);
            anyhow!("nothing was merged")
        })?;
        let totals = merge::write(&shards, &self.out, self.html)?;
        if !globals.quiet {
            let faulty = match totals.faulty {
                0 => String::new(),
                rows => format!("; {} not ok", grouped(rows)),
            };
            console::summary(format_args!(
                "Merged {} into {}: {}{faulty}",
                counted(grouped(shards.len() as u64), "shard"),
                printable::path(&self.out.join(ANSWERS)),
                counted(grouped(totals.rows), "row"),
            ));
        }
        Ok(Outcome::from_problems(totals.faulty > 0))
    }
}

/// Reads a recorded command as `shark` itself did, so that `-n 9` and `--size=9` are one setting.
fn parse_command(line: &str) -> Option<ParsedCommand> {
    let shark = Globals::augment_args(Command::new("shark"))
        .subcommand(Run::augment_args(Command::new("run")))
        .subcommand(Solve::augment_args(Command::new("solve")));
    let matches = shark.clone().try_get_matches_from(split_words(line)?).ok()?;
    let (name, values) = matches.subcommand()?;
    let setting = |argument: &Arg| -> Option<Setting> {
        let name = match argument.get_long() {
            Some(long) => format!("--{long}"),
            None => argument.get_value_names()?.first()?.to_string(),
        };
        let words = values.get_raw(argument.get_id().as_str())?;
        Some((name, words.map(|word| word.to_string_lossy().into()).collect()))
    };
    Some(ParsedCommand {
        kind: if name == "run" { JobKind::Run } else { JobKind::Solve },
        shard: values.get_one("shard").copied(),
        settings: shark.find_subcommand(name)?.get_arguments().filter_map(setting).collect(),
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
