//! A command that is ready to start, and the ways in which running it can fail.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::anyhow;

use super::limits::address_space_limit;
use crate::support::printable;

/// These make a runtime write colour codes even into a pipe. Node would colour the answer itself.
const COLOUR_VARIABLES: [&str; 3] = ["FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS"];

/// A program with its arguments. No shell interprets them.
#[derive(Clone, Debug)]
pub struct Launch {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// Added to the environment that `shark` was given.
    pub environment: Vec<(&'static str, OsString)>,
}

impl Launch {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self { program: program.into(), arguments: Vec::new(), environment: Vec::new() }
    }

    pub fn arg(self, argument: impl Into<OsString>) -> Self {
        self.args([argument])
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    pub fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.environment.push((name, value.into()));
        self
    }

    /// Gives `command` the environment that the program should run in.
    pub fn set_environment(&self, command: &mut Command) {
        for name in COLOUR_VARIABLES {
            command.env_remove(name);
        }
        if address_space_limit().is_some() {
            // glibc would otherwise reserve 64 MiB for each thread that allocates.
            command.env("MALLOC_ARENA_MAX", "1");
        }
        command.envs(self.environment.iter().cloned());
    }

    /// The program's name, safe to print.
    pub fn name(&self) -> String {
        printable::escaped(self.program.as_encoded_bytes())
    }

    /// Turns `error` into a message, with a hint if the cause is a common mistake in the command.
    pub fn explain(&self, error: &RunError) -> anyhow::Error {
        let name = self.name();
        match error {
            RunError::CannotStart(cause) => match self.hint(error) {
                Some(hint) => anyhow!("cannot start {name}: {cause}; {hint}"),
                None => anyhow!("cannot start {name}: {cause}"),
            },
            RunError::CannotWatch(cause) => anyhow!("cannot run {name}: {cause}"),
        }
    }

    fn hint(&self, error: &RunError) -> Option<String> {
        let name = self.name();
        let path = Path::new(&self.program);
        if !path.is_file() {
            let hint = "give the command as separate words, as no shell reads it";
            return name.contains(' ').then(|| hint.into());
        }
        if !error.is_not_found() {
            let hint =
                "give a program, or a source file in C, C++, Java, JavaScript, Python or Rust";
            return Some(hint.into());
        }
        let is_bare_name = path.file_name() == Some(path.as_os_str());
        is_bare_name.then(|| format!("for the file in this folder, write ./{name}"))
    }
}

/// Why a run could not be made. It is no fault of the solution, so there is no verdict.
#[derive(Debug)]
pub enum RunError {
    /// The system refused to start the program.
    CannotStart(io::Error),
    /// Limiting or measuring the program failed, as when its supervisor is killed.
    CannotWatch(io::Error),
}

impl RunError {
    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::CannotStart(cause) if cause.kind() == io::ErrorKind::NotFound)
    }
}

impl From<io::Error> for RunError {
    fn from(cause: io::Error) -> Self {
        Self::CannotWatch(cause)
    }
}

/// A path that starts this `shark` again. On Linux it does so even after the binary has been rebuilt.
pub fn own_binary() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}
