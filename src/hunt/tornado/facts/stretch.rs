//! What can be said of a move, whatever sand it finds.

use crate::hunt::condition::Words::{How, When};
use crate::hunt::condition::{Described, Feature, Happening};
use crate::puzzle::tornado::reference::Move;

/// A move's place in the spiral.
pub struct Stretch {
    pub step: Move,
    /// The last row or column.
    pub last: i64,
    /// Whether the tornado turns before this move, and after it.
    pub starts_a_leg: bool,
    pub ends_a_leg: bool,
}

impl Described for Stretch {
    const FEATURES: &'static [Feature<Self>] = &[
        (How("heading west"), |it| it.step.heading == 0),
        (How("heading south"), |it| it.step.heading == 1),
        (How("heading east"), |it| it.step.heading == 2),
        (How("heading north"), |it| it.step.heading == 3),
        (How("heading north or south"), |it| it.step.heading % 2 == 1),
        (How("heading east or west"), |it| it.step.heading % 2 == 0),
        (How("heading south or east"), |it| matches!(it.step.heading, 1 | 2)),
        (How("heading north or west"), |it| matches!(it.step.heading, 3 | 0)),
        (When("in the first move"), |it| it.step.to == (it.last / 2, it.last / 2 - 1)),
        (When("in the last move"), |it| it.step.to == (0, 0)),
        (When("before the last move"), |it| it.step.to != (0, 0)),
        (When("in the last leg"), |it| it.is_in_the_last_leg()),
        (When("before the last leg"), |it| !it.is_in_the_last_leg()),
        (When("in the first move of a leg"), |it| it.starts_a_leg),
        (When("in the last move of a leg"), |it| it.ends_a_leg),
        (When("in the middle of a leg"), |it| !it.starts_a_leg && !it.ends_a_leg),
    ];
}

impl Stretch {
    fn is_in_the_last_leg(&self) -> bool {
        self.step.to.0 == 0 && self.step.heading == 0
    }
}

/// A move that finds no sand.
pub struct EmptyCell;

impl Happening for EmptyCell {
    type Setting = Stretch;
    const WHO: &'static str = "the tornado";
    const DOES: &'static str = "finds an empty cell";
}

impl Described for EmptyCell {
    const FEATURES: &'static [Feature<Self>] = &[];
}
