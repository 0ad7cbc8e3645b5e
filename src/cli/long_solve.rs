//! The line under the progress bar that shows a long solve to be alive.

use std::time::{Duration, Instant};

use indicatif::HumanDuration;

use crate::puzzle::fireball::{LongSolve, long_solves};
use crate::support::printable::{counted, grouped};

/// A shorter solve would only make the line flicker.
const SHOWN_AFTER: Duration = Duration::from_millis(500);

/// Describes the oldest solve that is running. It is empty unless that one has taken long.
pub fn line() -> String {
    describe(&long_solves(), Instant::now())
}

fn describe(oldest_first: &[LongSolve], now: Instant) -> String {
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
        assert_eq!(describe(&solves, at(0)), "");
        assert_eq!(describe(&solves, at(3)), format!("{head}  3s"));
        assert_eq!(describe(&solves, at(9)), format!("{head}  9s  and 1 more"));
    }
}
