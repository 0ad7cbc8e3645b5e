//! Progress bars and spinners. They are drawn on standard error, and only if that is a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use super::{console, interrupt};
use crate::puzzle::fireball::{LongSolve, long_solves};
use crate::support::printable::{counted, grouped};

/// The template may hold `{long_solve}` on a line of its own, which takes no room while it is empty.
fn style(template: &str) -> ProgressStyle {
    let long_solve = |_: &ProgressState, to: &mut dyn std::fmt::Write| {
        let _ = to.write_str(&long_solve_line());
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
                grouped(rate as u64)
            });
        };
        let bar = ProgressBar::new(total)
            .with_style(style(template).with_key("rate", rate).progress_chars("█▌░"))
            .with_message(unit);
        Self::shown(bar)
    }

    /// A spinner, for work whose length is unknown, such as a search with a time limit.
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

    /// Sets the text beside a bar that counts bytes, such as `12 puzzles`.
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
        // Registering any clean-up makes an interrupt clear the bar before the process ends.
        interrupt::on_interrupt(|| ());
        bar.enable_steady_tick(Duration::from_millis(100));
        console::register_bar(bar.clone());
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

/// A solve gets a line under the bar once it has run this long. A shorter one would make the line
/// flicker.
const SHOWN_AFTER: Duration = Duration::from_millis(500);

/// Describes the oldest solve that is running. It is empty unless that one has taken long.
fn long_solve_line() -> String {
    describe_long_solves(&long_solves(), Instant::now())
}

fn describe_long_solves(oldest_first: &[LongSolve], now: Instant) -> String {
    let mut shown = oldest_first.iter().filter(|solve| now - solve.since >= SHOWN_AFTER);
    let Some(oldest) = shown.next() else { return String::new() };
    let others = match shown.count() {
        0 => String::new(),
        count => format!("  and {count} more"),
    };
    format!(
        "step {} of {}  {} left  {:#}{others}",
        grouped(oldest.steps_done),
        grouped(oldest.steps),
        counted(grouped(oldest.balls as u64), "ball"),
        HumanDuration(now - oldest.since),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_long_solve_shows_its_steps_and_balls() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let oldest = LongSolve { since: start, steps_done: 1_998, steps: 50_000, balls: 996_008 };
        let solves = [oldest, LongSolve { since: at(3), balls: 1, ..oldest }];
        let head = "step 1,998 of 50,000  996,008 balls left";
        assert_eq!(describe_long_solves(&solves, at(0)), "");
        assert_eq!(describe_long_solves(&solves, at(3)), format!("{head}  3s"));
        assert_eq!(describe_long_solves(&solves, at(9)), format!("{head}  9s  and 1 more"));
    }
}
