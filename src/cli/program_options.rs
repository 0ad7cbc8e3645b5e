//! The flags for running someone's solution.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};

use super::options::seconds;
use super::{console, interrupt};
use crate::process::{self, CompileError, Language, Program, Settings};
use crate::support::printable;

// Someone's solution, and how to run it.
#[derive(Args)]
#[command(next_help_heading = "The program")]
pub struct ProgramOptions {
    #[command(flatten)]
    limits: LimitOptions,
    /// A source file (C, C++, Java, JavaScript, Python or Rust) or a program, and its arguments; no
    /// shell reads them
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl ProgramOptions {
    pub fn prepare(&self) -> Result<Program> {
        self.limits.prepare(self.command.clone())
    }
}

#[derive(Args)]
pub struct LimitOptions {
    /// Time for each run of the program, without its wait for a core [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Resident memory for each run, over all its processes [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// Use Baekjoon's limits: 1 s and 512 MiB, and more for a Java, JavaScript or Python source file
    #[arg(long)]
    official: bool,
    /// Judge only the last line of output, for a program that prints debug text
    #[arg(long)]
    last_line: bool,
    /// Build a C or C++ source file with the address and undefined-behaviour sanitizers
    #[arg(long)]
    sanitize: bool,
}

impl LimitOptions {
    /// Builds the program if it is a source file.
    pub fn prepare(&self, words: Vec<OsString>) -> Result<Program> {
        let program = building(|| Program::prepare(&words, self.settings()))?;
        if self.official && self.time_limit.is_some() && self.memory_limit.is_some() {
            console::warning("--official has no effect with both --time-limit and --memory-limit");
        } else if self.official && program.language().is_none() {
            warn_of_a_missed_allowance(&words);
        }
        if program.language().is_some() {
            warn_of_a_second_source(&words);
        }
        Ok(program)
    }

    /// The flags among these that the user gave.
    pub fn given_flags(&self) -> impl Iterator<Item = &'static str> {
        let flags = [
            ("--time-limit", self.time_limit.is_some()),
            ("--memory-limit", self.memory_limit.is_some()),
            ("--official", self.official),
            ("--last-line", self.last_line),
            ("--sanitize", self.sanitize),
        ];
        flags.into_iter().filter_map(|(flag, is_given)| is_given.then_some(flag))
    }

    pub fn settings(&self) -> Settings {
        Settings {
            official: self.official,
            time_limit: self.time_limit,
            memory_limit_bytes: self.memory_limit.map(|mib| u64::from(mib) << 20),
            last_line: self.last_line,
            sanitize: self.sanitize,
        }
    }
}

/// Runs `build`, and shows the compiler's errors if it fails. From now on, an interrupt also ends
/// every program and removes every build.
pub fn building<T>(build: impl FnOnce() -> Result<T>) -> Result<T> {
    interrupt::on_interrupt(process::stop_every_program);
    build().inspect_err(|error| {
        if let Some(error) = error.downcast_ref::<CompileError>() {
            error.diagnostics.iter().for_each(console::note);
        }
    })
}

/// In `-- a.cpp b.cpp`, as a shell makes of `*.cpp`, the second file is only an argument of the first.
fn warn_of_a_second_source(words: &[OsString]) {
    let mut arguments = words[1..].iter().map(Path::new);
    if let Some(second) = arguments.find(|path| Language::of(path).is_some()) {
        console::warning(format_args!(
            "only {} is run, with {} as an argument; give one solution at a time",
            printable::path(Path::new(&words[0])),
            printable::path(second)
        ));
    }
}

/// A command such as `python3 mine.py` has no known language, and so gets no extra time or memory.
fn warn_of_a_missed_allowance(words: &[OsString]) {
    let mut sources =
        words.iter().map(Path::new).filter_map(|path| Some((path, Language::of(path)?)));
    if let Some((path, language)) = sources.find(|(_, language)| language.has_allowance()) {
        console::warning(format_args!(
            "--official gives {language} its allowance only as a source file: `-- {}`",
            printable::path(path)
        ));
    }
}
