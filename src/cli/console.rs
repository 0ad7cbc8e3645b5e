//! Standard output for results; standard error for progress and errors.
//!
//! The reader of standard output may stop early, as `head` does. That must hide no failure and cost
//! no report, so [`print`] drops the text and the command goes on to its true exit code. Only a
//! command whose printing is all of its work uses [`print_or_stop`], and then any [`problem`] that
//! it has reported still makes the exit code 1.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anstyle::{AnsiColor, Style};
use anyhow::{Result, anyhow};
use indicatif::ProgressBar;

use crate::support::locking::lock;
use crate::support::{pipes, printable};

/// The progress bar on the screen. It is hidden while anything else is printed.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
static READER_HAS_LEFT: AtomicBool = AtomicBool::new(false);
static HAS_REPORTED_A_PROBLEM: AtomicBool = AtomicBool::new(false);

/// Whoever read standard output has stopped. It ends the program quietly.
#[derive(Debug, thiserror::Error)]
#[error("standard output is closed")]
pub struct ClosedPipe;

/// How a command that was able to run came out, which decides between exit codes 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    AllWell,
    FoundProblems,
}

impl Outcome {
    pub fn from_problems(found: bool) -> Self {
        if found { Self::FoundProblems } else { Self::AllWell }
    }
}

fn with_bar_hidden<T>(print: impl FnOnce() -> T) -> T {
    let bar = lock(&BAR).clone();
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// Writes results. Once their reader has left, it drops them.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    if READER_HAS_LEFT.load(Relaxed) {
        return Ok(());
    }
    let write = || pipes::write_all(io::stdout().lock(), text.as_ref());
    let is_on_screen = BAR.lock().is_ok_and(|bar| bar.is_some()) && io::stdout().is_terminal();
    let written = if is_on_screen { with_bar_hidden(write) } else { write() };
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            READER_HAS_LEFT.store(true, Relaxed);
            Ok(())
        }
        written => written.map_err(|error| anyhow!("cannot write to standard output: {error}")),
    }
}

/// Writes results, and fails with [`ClosedPipe`] once their reader has left.
pub fn print_or_stop(text: impl AsRef<[u8]>) -> Result<()> {
    print(text)?;
    if READER_HAS_LEFT.load(Relaxed) { Err(ClosedPipe.into()) } else { Ok(()) }
}

/// Reports a faulty input or a wrong answer on standard error. The exit code is then never 0.
pub fn problem(text: impl Display) {
    HAS_REPORTED_A_PROBLEM.store(true, Relaxed);
    note(text);
}

pub fn has_reported_a_problem() -> bool {
    HAS_REPORTED_A_PROBLEM.load(Relaxed)
}

/// Writes a command's closing words to standard error, unless the reader of its results has left.
pub fn summary(text: impl Display) {
    if !READER_HAS_LEFT.load(Relaxed) {
        note(text);
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn note(text: impl Display) {
    let line = format!("{text}\n");
    let _ = with_bar_hidden(|| pipes::write_all(io::stderr().lock(), line.as_bytes()));
}

pub fn warning(text: impl Display) {
    labelled("warning", AnsiColor::Yellow, text);
}

pub fn error(text: impl Display) {
    clear_bar();
    labelled("error", AnsiColor::Red, text);
}

fn labelled(label: &str, colour: AnsiColor, text: impl Display) {
    let has_colour = anstream::stderr().current_choice() == anstream::ColorChoice::AlwaysAnsi;
    let style = if has_colour { colour.on_default().bold() } else { Style::new() };
    note(format_args!(
        "{style}{label}:{style:#} {}",
        printable::escaped(text.to_string().as_bytes())
    ));
}

/// Prints help, the version or a fault in the arguments.
pub fn usage(error: &clap::Error) -> ExitCode {
    let has_controls = |word: std::ffi::OsString| word.to_string_lossy().contains(char::is_control);
    if std::env::args_os().any(has_controls) && error.use_stderr() {
        // The message quotes the arguments.
        error.to_string().lines().for_each(|line| note(printable::escaped(line.as_bytes())));
    } else {
        let _ = error.print();
    }
    ExitCode::from(error.exit_code() as u8)
}

/// Until [`clear_bar`], whatever is printed goes above this bar.
pub fn register_bar(bar: ProgressBar) {
    *lock(&BAR) = Some(bar);
}

pub fn clear_bar() {
    if let Some(bar) = lock(&BAR).take() {
        bar.finish_and_clear();
    }
}

pub fn ask_for_a_puzzle() {
    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
    note(format_args!("Reading a puzzle from the keyboard. Paste it, and end with {end}."));
}
