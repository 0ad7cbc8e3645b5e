//! The flags that every subcommand accepts, and the subcommands that have no use for some of them.

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Command, value_parser};

use super::console;
use crate::batch::{ITEMS_AHEAD, Pipeline, Threads};
use crate::puzzle::Kernel;
use crate::simd::{BACKEND_VARIABLE, Backend};

/// Each subcommand with the flags that it accepts but does not use.
const UNUSED_FLAGS: &[(&str, &[&str])] = &[
    ("check", &["kernel"]),
    ("hunt", &["kernel"]),
    ("trace", &["threads"]),
    ("merge", &["threads", "kernel"]),
    ("completions", &["threads", "kernel", "quiet"]),
    ("man", &["threads", "kernel", "quiet"]),
];

#[derive(Args)]
#[command(next_help_heading = "Everywhere")]
pub struct Globals {
    /// Threads to use; a list for bench [default: every core]
    #[arg(short = 'j', long, global = true, value_name = "T", value_delimiter = ',', value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Vec<u16>,
    /// How to solve; a list for bench [default: auto, the fastest]
    #[arg(long, global = true, value_name = "KERNEL", value_delimiter = ',', value_parser = kernel_parser())]
    pub kernel: Vec<Kernel>,
    /// No progress bar and no summary
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

fn kernel_parser() -> impl TypedValueParser<Value = Kernel> {
    let by_name = |name: String| {
        Kernel::ALL.into_iter().find(|kernel| kernel.name() == name).unwrap_or_default()
    };
    PossibleValuesParser::new(Kernel::ALL.map(Kernel::name)).map(by_name)
}

fn at_most_one<T: Copy>(values: &[T], flag: &str) -> Result<Option<T>> {
    match values {
        [_, _, ..] => bail!("{flag} takes one value here; only bench takes a list"),
        _ => Ok(values.first().copied()),
    }
}

fn unused_flags(subcommand: &str) -> &'static [&'static str] {
    UNUSED_FLAGS.iter().find(|(name, _)| *name == subcommand).map_or(&[], |(_, flags)| flags)
}

/// Takes the flags that a subcommand does not use out of its help, man page and completions.
pub fn hide_unused_flags(shark: Command) -> Command {
    let globals = Globals::augment_args(Command::new("globals"));
    shark.mut_subcommands(|subcommand| {
        let unused = unused_flags(subcommand.get_name());
        let flags = globals.get_arguments().filter(|flag| unused.contains(&flag.get_id().as_str()));
        // A subcommand's own flag takes the place of the global one with the same name.
        subcommand.args(flags.map(|flag| flag.clone().hide(true)))
    })
}

impl Globals {
    pub fn threads(&self) -> Result<Threads> {
        let asked = at_most_one(&self.threads, "--threads")?;
        Ok(asked.map_or(Threads::EveryCore, |threads| Threads::Exactly(threads.into())))
    }

    pub fn pipeline(&self, verify: bool) -> Result<Pipeline> {
        let kernel = at_most_one(&self.kernel, "--kernel")?.unwrap_or_default();
        let threads = self.threads()?;
        Ok(Pipeline { threads, kernel, verify, groups_items: true, items_ahead: ITEMS_AHEAD })
    }

    /// Warns of each global setting that cannot take effect.
    pub fn warn_of_idle_settings(&self, subcommand: &str) {
        // `--quiet` needs no warning: a subcommand that has no use for it is quiet already.
        for (flag, count) in [("threads", self.threads.len()), ("kernel", self.kernel.len())] {
            if count > 0 && unused_flags(subcommand).contains(&flag) {
                console::warning(format_args!("--{flag} has no effect on {subcommand}"));
            }
        }
        if let Err(cause) = Backend::requested() {
            let used = Backend::chosen().name();
            console::warning(format_args!("{BACKEND_VARIABLE}: {cause}; using {used}"));
        }
    }
}
