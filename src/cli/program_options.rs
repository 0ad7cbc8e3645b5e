//! The flags for running someone's solution.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, value_parser};

use super::options::seconds;
use crate::process::{Limits, Program};

// Someone's solution, and the limits that it runs within.
#[derive(Args)]
#[command(next_help_heading = "The program")]
pub struct ProgramOptions {
    #[command(flatten)]
    limits: LimitOptions,
    /// The program and its arguments; no shell reads them
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl ProgramOptions {
    pub fn program(&self) -> Program {
        interruptible_program(self.command.clone())
    }

    pub fn limits(&self) -> Limits {
        self.limits.limits()
    }
}

/// A program that does not outlive an interrupt.
pub fn interruptible_program(words: Vec<OsString>) -> Program {
    super::interrupt::on_interrupt(crate::process::stop_every_program);
    Program::new(words)
}

#[derive(Args)]
pub struct LimitOptions {
    /// Time for each run of the program, by the clock
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    /// Resident memory for each run, over all its processes
    #[arg(long, value_name = "MIB", default_value_t = 1_024, value_parser = value_parser!(u32).range(1..))]
    memory_limit: u32,
}

impl LimitOptions {
    pub fn limits(&self) -> Limits {
        Limits { time: self.time_limit, memory_bytes: u64::from(self.memory_limit) << 20 }
    }
}
