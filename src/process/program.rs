//! Someone's solution, ready to be run on any number of cases.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::execution::Execution;
use super::launch::Launch;
use super::limits::{Limits, address_space_limit};
use super::source::{self, Build, BuildOptions, Language};
use super::{Runner, crash};

/// How the user wants a program to be run and judged.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// Start from Baekjoon's limits, and not from the default ones.
    pub official: bool,
    pub time_limit: Option<Duration>,
    pub memory_limit_bytes: Option<u64>,
    /// Judge only the last line of the output.
    pub last_line: bool,
    /// Build C and C++ with the sanitizers.
    pub sanitize: bool,
}

impl Settings {
    pub fn limits(&self, language: Option<Language>) -> Limits {
        let base = if self.official { official_limits(language) } else { Limits::DEFAULT };
        Limits {
            time: self.time_limit.unwrap_or(base.time),
            memory_bytes: self.memory_limit_bytes.unwrap_or(base.memory_bytes),
            ..base
        }
    }
}

fn official_limits(language: Option<Language>) -> Limits {
    language.map_or(Limits::OFFICIAL, Language::official_limits)
}

pub struct Program {
    // Fields are dropped in this order, so nothing still runs when the build is removed.
    runner: Runner,
    build: Option<Build>,
    language: Option<Language>,
    settings: Settings,
}

impl Program {
    /// `words` are a command and its arguments. A source file in place of the command is built now.
    pub fn prepare(words: &[OsString], settings: Settings) -> Result<Self> {
        let (first, arguments) = words.split_first().context("the command is empty")?;
        let path = Path::new(first);
        // `"python3 mine.py"` as one word has a source file's extension. It is not built, so that
        // the error can say to give separate words.
        let is_shell_line = first.as_encoded_bytes().contains(&b' ') && !path.exists();
        let language = Language::of(path).filter(|_| !is_shell_line);
        let executable = source::as_executable(path);
        let language_to_build = language.filter(|_| executable.is_none());
        ensure!(
            !settings.sanitize || language_to_build.is_some_and(Language::has_sanitizers),
            "--sanitize needs a C or C++ source file as the command, as in `-- mine.cpp`"
        );
        ensure!(
            !settings.sanitize || address_space_limit().is_none(),
            "--sanitize reserves terabytes of address space, so it cannot run under ulimit -v or -d"
        );
        let options = BuildOptions {
            sanitize: settings.sanitize,
            memory_bytes: settings.limits(language).memory_bytes,
            library_for: None,
        };
        let build =
            language_to_build.map(|language| Build::new(path, language, options)).transpose()?;
        let launch = match &build {
            Some(build) => build.launch.clone(),
            None => Launch::new(executable.as_deref().unwrap_or(path)),
        };
        Ok(Self { runner: Runner::new(launch.args(arguments)), build, language, settings })
    }

    /// The language, if the command is a source file.
    pub fn language(&self) -> Option<Language> {
        self.language
    }

    /// The limits that the user chose.
    pub fn limits(&self) -> Limits {
        self.settings.limits(self.language)
    }

    /// Baekjoon's limits, with its allowance for the language.
    pub fn official_limits(&self) -> Limits {
        official_limits(self.language)
    }

    pub fn is_sanitized(&self) -> bool {
        self.settings.sanitize
    }

    /// Whether `--sanitize` would tell more about a crash.
    pub fn could_be_sanitized(&self) -> bool {
        let has_sanitizers = self.language.is_some_and(Language::has_sanitizers);
        has_sanitizers && self.build.is_some() && !self.settings.sanitize
    }

    /// Runs the program once. Several threads may do so at the same time. A crash or a time-out is
    /// an `Ok` with a verdict. An error means that the program could not be started or watched.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Execution> {
        let record =
            self.runner.run(input, limits).map_err(|error| self.runner.launch().explain(&error))?;
        let mut excerpt = crash::excerpt(&record.errors);
        if let Some(build) = &self.build {
            excerpt.iter_mut().for_each(|line| *line = build.in_users_terms(line));
        }
        let execution = Execution::new(&record, limits, excerpt);
        Ok(if self.settings.last_line { execution.by_last_line() } else { execution })
    }
}
