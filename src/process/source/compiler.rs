//! Finds and runs a compiler. It runs as a judged program does, so an interrupt ends it too.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::source_file::SourceFile;
use crate::process::execution::{Execution, RunRecord};
use crate::process::launch::Launch;
use crate::process::limits::{Ending, Limits};
use crate::process::{Runner, crash};

/// Only a runaway compiler reaches these. Its stack is left alone, because a linker starts a thread
/// for each core, and each thread would reserve a stack as large as the memory limit.
const LIMITS: Limits =
    Limits { time: Duration::from_secs(300), memory_bytes: 4 << 30, has_large_stack: false };
/// Only the start of a compiler's output is shown, because later errors often follow from the
/// first.
const LINES_SHOWN: usize = 20;

#[derive(Debug, thiserror::Error)]
#[error("{file} does not compile with {compiler}")]
pub struct CompileError {
    file: String,
    compiler: String,
    /// The start of what the compiler said, safe to print.
    pub diagnostics: Vec<String>,
}

/// A compiler, or an interpreter that is asked to check a file.
pub struct Compiler<'a> {
    /// The commands to try, in order of preference, such as `g++` and then `clang++`.
    pub commands: Vec<Launch>,
    pub source: &'a SourceFile,
    pub build_folder: &'a Path,
}

impl Compiler<'_> {
    /// Runs the first command that is installed, and returns it.
    pub fn run(&self, arguments: &[OsString]) -> Result<Launch> {
        self.run_in_any_dialect(arguments, &[&[]])
    }

    /// On Baekjoon the author picks a version of the language, which the file does not record. So
    /// each dialect's flags are tried in turn. If none compiles, the first one's errors are given.
    pub fn run_in_any_dialect(
        &self,
        arguments: &[OsString],
        dialects: &[&[&str]],
    ) -> Result<Launch> {
        let mut first_error = None;
        for dialect in dialects {
            let (command, record) = self.run_installed(dialect, arguments)?;
            if record.ending == Ending::Exited(0) {
                return Ok(command.clone());
            }
            first_error.get_or_insert_with(|| self.error(command, &record));
            if record.ending.is_by_a_limit() {
                break;
            }
        }
        Err(first_error.expect("there is at least one dialect").into())
    }

    fn run_installed(
        &self,
        dialect: &[&str],
        arguments: &[OsString],
    ) -> Result<(&Launch, RunRecord)> {
        for command in &self.commands {
            // A killed compiler leaves temporary files behind. In the build folder they are removed
            // too.
            let launch = command.clone().env("TMPDIR", self.build_folder);
            match Runner::new(launch.args(dialect).args(arguments)).run(&[], LIMITS) {
                Ok(record) => return Ok((command, record)),
                Err(error) if error.is_not_found() => {}
                Err(error) => return Err(command.explain(&error)),
            }
        }
        bail!(
            "cannot run {}: it needs {}, which is not installed or not on the PATH",
            self.source.name(),
            self.commands.iter().map(Launch::name).join(" or ")
        )
    }

    fn error(&self, command: &Launch, record: &RunRecord) -> CompileError {
        let mut diagnostics: Vec<String> = crash::printable_lines(&record.errors)
            .take(LINES_SHOWN)
            .map(|line| crash::shortened(&self.source.in_users_terms(&line)))
            .collect();
        if diagnostics.is_empty() || !matches!(record.ending, Ending::Exited(_)) {
            let how_it_ended = Execution::new(record, LIMITS, Vec::new()).message();
            diagnostics.push(format!("{}: {how_it_ended}", command.name()));
        }
        CompileError { file: self.source.name(), compiler: command.name(), diagnostics }
    }
}
