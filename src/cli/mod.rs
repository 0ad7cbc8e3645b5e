//! The command line: a file for each subcommand. Nothing outside this module prints.

mod batch_job;
mod batch_progress;
mod bench;
mod check;
mod common_flags;
mod console;
mod generate;
mod hunt;
mod input_options;
mod interrupt;
mod judge;
mod manual;
mod merge;
mod options;
mod program_options;
mod progress;
mod run;
mod signals;
mod solve;
mod trace;
mod verify;
#[cfg(windows)]
mod wildcards;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub(crate) use self::console::Outcome;
use self::signals::COULD_NOT_RUN;
#[cfg(unix)]
use crate::process::supervisor;
use crate::simd::{BACKEND_VARIABLE, Backend};
use crate::support::arena;

const EXAMPLES: &str = "\
Examples:
  shark run                     Solve 2,000 random puzzles of each kind
  shark solve input.txt         Print the answer to one puzzle
  shark gen tornado --out data  Write 100 puzzles with their answers
  shark gen --help              Show a command's flags and examples";

/// With the examples, it fits a terminal of 80 by 24.
const HELP_TEMPLATE: &str = "\
{about}

{usage-heading} shark <COMMAND> | --version

{subcommands}{after-help}";

/// Generates, solves and benchmarks Baekjoon 20057 (tornado) and 20056 (fireball)
#[derive(Parser)]
#[command(name = "shark", bin_name = "shark", version, max_term_width = 100, after_help = EXAMPLES)]
#[command(help_template = HELP_TEMPLATE)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

// Only the chosen command's flags are built, because start-up is half the time of solving one
// puzzle. With that deferral, a doc comment on an `Args` struct would replace the command's
// description, so none has one.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Generate puzzles in memory, solve them, and write the reports
    Run(run::Run),
    /// Write seeded random puzzles with their answers, or print one
    Gen(generate::Gen),
    /// Solve files, folders, archives or standard input
    Solve(solve::Solve),
    /// Join the reports of the shards of one run or solve
    Merge(merge::Merge),
    /// Check that files are in exactly the official format and limits
    Check(check::Check),
    /// Hold a dataset to its manifest, by making each case again
    Verify(verify::Verify),
    /// Time the stages and kernels, and say whether a change is faster
    Bench(Box<bench::Bench>),
    /// Run a program on each case, and check its answers
    Judge(judge::Judge),
    /// Find a small input on which a program fails, and say why
    Hunt(hunt::Hunt),
    /// Show a puzzle being solved, as text or as an animated page
    Trace(trace::Trace),
    /// Print a shell's completion script
    Completions(manual::Completions),
    /// Print the man page, or write one for each command
    Man(manual::Man),
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    #[cfg(unix)]
    if std::env::args_os().nth(1).is_some_and(|first| first == supervisor::ARGUMENT) {
        return supervisor::main(std::env::args_os().skip(2));
    }
    std::panic::set_hook(Box::new(|panic| {
        console::error(format_args!("internal fault, please report it: {panic}"));
        interrupt::clean_up_and_exit(COULD_NOT_RUN);
    }));
    signals::install();
    arena::keep_freed_memory();
    let outcome = match Arguments::try_parse_from(common_flags::command_first(words().collect())) {
        Ok(arguments) => arguments.command.run(),
        Err(error) => return console::usage(&error),
    };
    interrupt::yield_if_interrupted();
    match outcome {
        Err(error) if !error.is::<console::ClosedPipe>() => {
            console::error(format_args!("{error:#}"));
            ExitCode::from(COULD_NOT_RUN)
        }
        Ok(Outcome::FoundProblems) => ExitCode::FAILURE,
        _ if console::has_reported_a_problem() => ExitCode::FAILURE,
        _ => ExitCode::SUCCESS,
    }
}

/// The process's arguments.
fn words() -> impl Iterator<Item = std::ffi::OsString> {
    #[cfg(windows)]
    return wildcards::expand(std::env::args_os()).into_iter();
    #[cfg(not(windows))]
    std::env::args_os()
}

impl Command {
    fn run(self) -> anyhow::Result<Outcome> {
        if let Err(cause) = Backend::requested() {
            let used = Backend::chosen().name();
            console::warning(format_args!("{BACKEND_VARIABLE}: {cause}; using {used}"));
        }
        match self {
            Self::Run(command) => command.run(),
            Self::Gen(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Judge(command) => command.run(),
            Self::Hunt(command) => command.run(),
            Self::Trace(command) => command.run(),
            Self::Completions(command) => command.run(Arguments::command()),
            Self::Man(command) => command.run(Arguments::command()),
        }
    }
}
