//! How far a solve has come: the kernel counts its steps, and another thread can watch those solves
//! that take long.
//!
//! A kernel only counts its work as it goes. It touches the shared list about once a millisecond at
//! most, so a typical official puzzle never does.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use super::instance::Fireball;
use crate::support::locking::lock;

/// The balls or cells that a kernel handles between two reports.
const WORK_BETWEEN_REPORTS: usize = 1 << 20;

/// The solves that have reported and are still running, by their tickets.
static RUNNING: Mutex<BTreeMap<u64, LongSolve>> = Mutex::new(BTreeMap::new());
static NEXT_TICKET: AtomicU64 = AtomicU64::new(0);

/// Counts a solve's steps, and knows when the rest of them can change no mass.
pub struct StepCounter {
    pub steps_done: u64,
    /// The puzzle's `K`.
    steps: u64,
    /// The puzzle's `N`: the steps after which every ball is back where it was.
    lap: u64,
    /// The last step in which any balls met, or 0.
    last_meeting: u64,
    reporter: Reporter,
}

impl StepCounter {
    pub fn new(puzzle: &Fireball) -> Self {
        Self {
            steps_done: 0,
            steps: puzzle.steps(),
            lap: puzzle.size().into(),
            last_meeting: 0,
            reporter: Reporter::new(puzzle.steps()),
        }
    }

    /// The steps to make unless balls meet again. After a whole lap without a meeting, there is
    /// never another.
    #[inline(always)]
    pub fn steps_left(&self) -> u64 {
        self.steps.min(self.last_meeting + self.lap) - self.steps_done
    }

    /// Counts a step that handled `work` balls or cells, and that left `balls` on the grid.
    #[inline(always)]
    pub fn count_step(&mut self, any_met: bool, work: usize, balls: usize) {
        self.steps_done += 1;
        if any_met {
            self.last_meeting = self.steps_done;
        }
        self.reporter.note(work, self.steps_done, balls);
    }
}

/// How far one solve has come.
#[derive(Clone, Copy, Debug)]
pub struct LongSolve {
    /// When it first reported, soon after it began.
    pub since: Instant,
    pub steps_done: u64,
    /// The puzzle's `K`. A solve ends sooner once no balls can meet again.
    pub steps: u64,
    pub balls: usize,
}

/// The long solves that are running on any thread, oldest first.
pub fn long_solves() -> Vec<LongSolve> {
    lock(&RUNNING).values().copied().collect()
}

/// Lists one solve in [`long_solves`], from when it has proved long until this is dropped.
pub struct Reporter {
    steps: u64,
    unreported_work: usize,
    ticket: Option<u64>,
}

impl Reporter {
    pub fn new(steps: u64) -> Self {
        Self { steps, unreported_work: 0, ticket: None }
    }

    /// Counts a step that handled `work` balls or cells.
    #[inline(always)]
    pub fn note(&mut self, work: usize, steps_done: u64, balls: usize) {
        self.unreported_work += work;
        if self.unreported_work >= WORK_BETWEEN_REPORTS {
            self.report(steps_done, balls);
        }
    }

    #[cold]
    fn report(&mut self, steps_done: u64, balls: usize) {
        self.unreported_work = 0;
        let ticket =
            *self.ticket.get_or_insert_with(|| NEXT_TICKET.fetch_add(1, Ordering::Relaxed));
        let mut running = lock(&RUNNING);
        let since = running.get(&ticket).map_or_else(Instant::now, |solve| solve.since);
        running.insert(ticket, LongSolve { since, steps_done, steps: self.steps, balls });
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        if let Some(ticket) = self.ticket {
            lock(&RUNNING).remove(&ticket);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solve_is_listed_only_from_when_it_proves_long_until_it_ends() {
        // Other tests' solves may be listed too, but none with this many steps.
        const STEPS: u64 = 987_654_321;
        let listed = || {
            let ours = long_solves().into_iter().filter(|solve| solve.steps == STEPS);
            ours.map(|solve| (solve.steps_done, solve.balls)).collect::<Vec<_>>()
        };
        let mut reporter = Reporter::new(STEPS);
        reporter.note(WORK_BETWEEN_REPORTS - 1, 1, 50);
        assert_eq!(listed(), []);
        reporter.note(1, 2, 40);
        assert_eq!(listed(), [(2, 40)]);
        reporter.note(WORK_BETWEEN_REPORTS, 3, 30);
        assert_eq!(listed(), [(3, 30)]);
        drop(reporter);
        assert_eq!(listed(), []);
    }
}
