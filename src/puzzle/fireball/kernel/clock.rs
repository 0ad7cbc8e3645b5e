//! Counts a solve's steps, and knows when the rest of them can change no mass.

use crate::puzzle::fireball::instance::Fireball;
use crate::puzzle::fireball::progress::Reporter;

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
