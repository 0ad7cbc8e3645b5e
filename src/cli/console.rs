//! Standard output for results; standard error for progress and errors.
//!
//! The reader of standard output may stop early, as `head` does. That must hide no failure and cost
//! no report, so [`print`] drops the text and the command goes on to its true exit code. Only a
//! command whose printing is all of its work uses [`print_or_stop`], and then any [`problem`] that
//! it has reported still makes the exit code 1.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::long_solve;
use crate::support::locking::lock;
use crate::support::printable;

/// The bar on the screen, which must step aside for anything else that is printed.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
static READER_HAS_LEFT: AtomicBool = AtomicBool::new(false);
static HAS_REPORTED_A_PROBLEM: AtomicBool = AtomicBool::new(false);

/// Whoever read standard output has stopped. It ends the program quietly.
#[derive(Debug, thiserror::Error)]
#[error("standard output is closed")]
pub struct ClosedPipe;

fn beside_the_bar<T>(print: impl FnOnce() -> T) -> T {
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
    let write = || {
        let mut output = io::stdout().lock();
        output.write_all(text.as_ref()).and_then(|()| output.flush())
    };
    let is_on_screen = BAR.lock().is_ok_and(|bar| bar.is_some()) && io::stdout().is_terminal();
    let written = if is_on_screen { beside_the_bar(write) } else { write() };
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
    let _ = beside_the_bar(|| anstream::stderr().write_all(line.as_bytes()));
}

pub fn warning(text: impl Display) {
    labelled("warning", AnsiColor::Yellow, text);
}

pub fn error(text: impl Display) {
    clear_bar();
    labelled("error", AnsiColor::Red, text);
}

fn labelled(label: &str, colour: AnsiColor, text: impl Display) {
    let style = colour.on_default().bold();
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

pub fn clear_bar() {
    if let Some(bar) = lock(&BAR).take() {
        bar.finish_and_clear();
    }
}

/// The template may hold `{long_solve}` on a line of its own, which takes no room while it is empty.
fn style(template: &str) -> ProgressStyle {
    let long_solve = |_: &ProgressState, to: &mut dyn std::fmt::Write| {
        let _ = to.write_str(&long_solve::line());
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    style.with_key("long_solve", long_solve)
}

/// A bar with count, rate and time left, on a terminal only. Dropping it clears it.
pub struct Progress(Option<ProgressBar>);

impl Progress {
    pub fn new(total: u64, unit: &'static str, quiet: bool) -> Self {
        if quiet || !io::stderr().is_terminal() {
            return Self(None);
        }
        if total < 2 {
            return Self::shown(ProgressBar::no_length().with_style(style("{long_solve}")));
        }
        let template = "{wide_bar:.cyan/blue} {human_pos}/{human_len} {msg}  {rate}/s  {eta} left\n{long_solve}";
        let rate = |state: &ProgressState, to: &mut dyn std::fmt::Write| {
            let rate = state.per_sec();
            let _ = to.write_str(&if rate < 100.0 {
                format!("{rate:.1}")
            } else {
                printable::grouped(rate as u64)
            });
        };
        let bar = ProgressBar::new(total)
            .with_style(style(template).with_key("rate", rate).progress_chars("█▌░"))
            .with_message(unit);
        Self::shown(bar)
    }

    /// A spinner, for work that ends by the clock or by luck.
    pub fn open_ended(unit: &'static str, quiet: bool) -> Self {
        if quiet || !io::stderr().is_terminal() {
            return Self(None);
        }
        let template = "{spinner:.cyan} {prefix}  {human_pos} {msg}  {elapsed}\n{long_solve}";
        Self::shown(ProgressBar::new_spinner().with_style(style(template)).with_message(unit))
    }

    /// Turns it into a bar for reading one long text, whose length in bytes may be unknown.
    pub fn follow_text(&self, length: impl FnOnce() -> Option<u64>) {
        let Some(bar) = &self.0 else { return };
        let length = length();
        let template = match length {
            Some(_) => {
                "{wide_bar:.cyan/blue} {msg}  {bytes}/{total_bytes}  {eta} left\n{long_solve}"
            }
            None => "{spinner:.cyan} {msg}  {bytes}  {elapsed}\n{long_solve}",
        };
        bar.set_length(length.unwrap_or(0));
        bar.set_style(style(template).progress_chars("█▌░"));
    }

    /// Says how many things the bytes so far have held.
    pub fn set_count(&self, count: impl FnOnce() -> String) {
        if let Some(bar) = &self.0 {
            bar.set_message(count());
        }
    }

    pub fn set_stage(&self, stage: &'static str) {
        if let Some(bar) = &self.0 {
            bar.set_prefix(stage);
        }
    }

    fn shown(bar: ProgressBar) -> Self {
        bar.enable_steady_tick(Duration::from_millis(100));
        *lock(&BAR) = Some(bar.clone());
        Self(Some(bar))
    }

    pub fn advance(&self, count: u64) {
        if let Some(bar) = &self.0 {
            bar.inc(count);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.0.is_some() {
            clear_bar();
        }
    }
}
