//! Progress bars and spinners. They are drawn on standard error, and only if that is a terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::{console, interrupt, long_solve};
use crate::support::printable;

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
        // An interrupt then clears the bar.
        interrupt::on_interrupt(|| ());
        bar.enable_steady_tick(Duration::from_millis(100));
        console::step_around(bar.clone());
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
            console::clear_bar();
        }
    }
}
