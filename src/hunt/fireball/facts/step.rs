//! What can be said of a whole step, and of its place among the others.

use crate::hunt::condition::Words::{Does, When};
use crate::hunt::condition::{Described, Feature, Happening};

pub struct StepNumber {
    /// Counted from 1.
    pub step: u64,
    pub last_step: u64,
}

// The step matters, because a wrong position or speed shows only in a later step, and because some
// programs treat the first or the last step specially.
impl Described for StepNumber {
    const FEATURES: &'static [Feature<Self>] = &[
        (When("before the last step"), |it| it.step < it.last_step),
        (When("in the last step"), |it| it.step == it.last_step),
        (When("in the first step"), |it| it.step == 1),
        (When("after the first step"), |it| it.step > 1),
        (When("after the second step"), |it| it.step > 2),
        (When("between the first and the last step"), |it| 1 < it.step && it.step < it.last_step),
    ];
}

#[derive(Clone, Copy, Default)]
pub struct StepSummary {
    /// M and N².
    pub starting_balls: usize,
    pub cells: usize,
    /// The number of balls before the step's merges, and after them.
    pub before: usize,
    pub after: usize,
    pub lone_balls: usize,
    pub merges: usize,
    pub mixed_merges: usize,
    pub splits: usize,
    /// Whether some earlier step had no merge.
    pub follows_a_quiet_step: bool,
}

// Each feature is a whole clause.
impl Happening for StepSummary {
    type Setting = StepNumber;
    const WHO: &'static str = "";
    const DOES: &'static str = "";
}

impl Described for StepSummary {
    const FEATURES: &'static [Feature<Self>] = &[
        (Does("every ball is gone"), |it| it.after == 0),
        (Does("the last balls vanish"), |it| it.after == 0 && it.before > 0),
        (Does("a single ball is left"), |it| it.after == 1),
        (Does("no ball is alone in its cell"), |it| it.lone_balls == 0 && it.before > 0),
        (Does("there are balls but none meet"), |it| it.merges == 0 && it.before > 0),
        (Does("balls meet after a step in which none did"), |it| {
            it.merges > 0 && it.follows_a_quiet_step
        }),
        (Does("balls meet in two or more cells at once"), |it| it.merges > 1),
        (Does("balls meet while another is alone"), |it| it.merges > 0 && it.lone_balls > 0),
        (Does("one merge has mixed directions and another at the same time has not"), |it| {
            (1..it.merges).contains(&it.mixed_merges)
        }),
        (Does("some balls vanish while others split"), |it| (1..it.merges).contains(&it.splits)),
        (Does("some balls vanish while others remain"), |it| it.splits < it.merges && it.after > 0),
        (Does("the number of balls grows"), |it| it.after > it.before),
        (Does("the number of balls falls"), |it| it.after < it.before),
        (Does("the number of balls stays the same"), |it| it.after == it.before),
        (Does("there are more than M balls"), |it| it.after > it.starting_balls),
        (Does("there are fewer than M balls"), |it| it.after < it.starting_balls),
        (Does("there are more than N² balls"), |it| it.after > it.cells),
    ];
}
