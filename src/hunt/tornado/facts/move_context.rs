//! What can be said of a move, whatever sand it finds.

use crate::hunt::condition::Words::{How, When};
use crate::hunt::condition::{Described, Feature, Happening};
use crate::puzzle::tornado::reference::Move;

/// A move's place in the spiral.
pub struct MoveContext {
    pub step: Move,
    /// The last row or column.
    pub last: i64,
    /// Whether the tornado turns before this move, and after it.
    pub starts_a_leg: bool,
    pub ends_a_leg: bool,
    pub past: Past,
}

/// What the earlier moves did. A program that forgets to clear a value still holds theirs.
#[derive(Clone, Copy, Default)]
pub struct Past {
    /// The sand that the move before this one found.
    pub last_sand: Option<u64>,
    pub has_found_sand: bool,
}

// "Before the last move of a leg" is left out on purpose. It can hold of the failures of a wrong
// table, and would then point to the walk.
impl Described for MoveContext {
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
        (When("in the first ring around the centre"), |it| it.ring() == 1),
        (When("beyond the first ring around the centre"), |it| it.ring() > 1),
        (When("after an earlier move found sand"), |it| it.past.has_found_sand),
        (When("straight after a move that found sand"), |it| it.past.last_sand > Some(0)),
        (When("straight after an empty cell"), |it| it.past.last_sand == Some(0)),
    ];
}

impl MoveContext {
    fn ring(&self) -> u64 {
        let centre = self.last / 2;
        self.step.to.0.abs_diff(centre).max(self.step.to.1.abs_diff(centre))
    }

    fn is_in_the_last_leg(&self) -> bool {
        self.step.to.0 == 0 && self.step.heading == 0
    }
}

/// A move that finds no sand.
pub struct EmptyCell;

impl Happening for EmptyCell {
    type Setting = MoveContext;
    const WHO: &'static str = "the tornado";
    const DOES: &'static str = "finds an empty cell";
}

impl Described for EmptyCell {
    const FEATURES: &'static [Feature<Self>] = &[];
}
