//! `-j`, `--kernel` and `-q`. A subcommand takes those that it has a use for.

use std::ffi::OsStr;

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use crate::batch::{ITEMS_AHEAD, Pipeline, Threads};
use crate::puzzle::Kernel;

pub const HEADING: &str = "Running";

#[derive(Args)]
pub struct ThreadsFlag {
    /// Threads to use [default: every core]
    #[arg(short = 'j', long, help_heading = HEADING, value_name = "T", value_delimiter = ',', value_parser = thread_count())]
    threads: Vec<u16>,
}

#[derive(Args)]
pub struct KernelFlag {
    /// How to solve [default: auto, the fastest]
    #[arg(long, help_heading = HEADING, value_name = "KERNEL", value_delimiter = ',', value_parser = kernel_name())]
    pub kernel: Vec<Kernel>,
}

#[derive(Args)]
pub struct QuietFlag {
    /// No progress bar and no summary
    #[arg(id = "quiet", short, long, help_heading = HEADING)]
    pub is_set: bool,
}

// All three, for a subcommand that solves a batch.
#[derive(Args)]
pub struct BatchFlags {
    #[command(flatten)]
    pub threads: ThreadsFlag,
    #[command(flatten)]
    pub kernel: KernelFlag,
    #[command(flatten)]
    pub quiet: QuietFlag,
}

pub fn thread_count() -> impl TypedValueParser<Value = u16> {
    value_parser!(u16).range(1..=1024)
}

fn kernel_name() -> impl TypedValueParser<Value = Kernel> {
    let names = PossibleValuesParser::new(Kernel::ALL.map(Kernel::name));
    names.map(|name| Kernel::named(&name).unwrap_or_default())
}

fn at_most_one<T: Copy>(values: &[T], flag: &str) -> Result<Option<T>> {
    match values {
        [_, _, ..] => bail!("{flag} takes one value here; only bench takes a list"),
        _ => Ok(values.first().copied()),
    }
}

impl ThreadsFlag {
    pub fn chosen(&self) -> Result<Threads> {
        let asked = at_most_one(&self.threads, "--threads")?;
        Ok(asked.map_or(Threads::EveryCore, |threads| Threads::Exactly(threads.into())))
    }
}

impl KernelFlag {
    pub fn chosen(&self) -> Result<Kernel> {
        Ok(at_most_one(&self.kernel, "--kernel")?.unwrap_or_default())
    }
}

impl BatchFlags {
    pub fn pipeline(&self, verify: bool) -> Result<Pipeline> {
        let (kernel, threads) = (self.kernel.chosen()?, self.threads.chosen()?);
        Ok(Pipeline { threads, kernel, verify, groups_items: true, items_ahead: ITEMS_AHEAD })
    }
}

/// These flags may also come before the subcommand, as in `shark -j 2 run`. Moves the subcommand in
/// front of them, where clap expects it.
pub fn command_first<Word: AsRef<OsStr>>(mut words: Vec<Word>) -> Vec<Word> {
    let mut index = 1;
    while let Some(flag) = words.get(index).and_then(|word| word.as_ref().to_str()) {
        index += match flag {
            "-j" | "-qj" | "--threads" | "--kernel" => 2,
            _ if ["-j", "-q", "--threads=", "--kernel=", "--quiet"]
                .iter()
                .any(|start| flag.starts_with(start)) =>
            {
                1
            }
            _ => {
                words[1..=index].rotate_right(1);
                break;
            }
        };
    }
    words
}
