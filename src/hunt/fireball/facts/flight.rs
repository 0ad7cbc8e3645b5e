//! What can be said of one ball's move.

use super::step::StepNumber;
use crate::hunt::condition::Words::{Does, Which, Who, With};
use crate::hunt::condition::{Described, Feature, Happening};
use crate::hunt::fireball::moving::{Cell, cell, right_step};
use crate::puzzle::fireball::reference::Flying;

pub struct Flight {
    pub size: i64,
    pub tracked: Tracked,
    /// Where it would land if the grid had no edges.
    pub far: Cell,
    pub landing: Cell,
    pub lands_alone: bool,
    /// The balls that began this step in the cell where it lands.
    pub starters_there: u32,
    /// What the earlier steps did in the cell where it lands.
    pub history: CellHistory,
}

impl Happening for Flight {
    type Setting = StepNumber;
    const WHO: &'static str = "a ball";
    const DOES: &'static str = "flies";
}

impl Described for Flight {
    const FEATURES: &'static [Feature<Self>] = &[
        (Does("lands alone"), |it| it.lands_alone),
        (Does("meets another"), |it| !it.lands_alone),
        (Does("crosses an edge"), |it| it.far != it.landing),
        (Does("crosses the top or the left edge"), |it| it.lowest() < 0),
        (Does("crosses the bottom or the right edge"), |it| it.highest() >= it.size),
        (Does("crosses the top or the bottom edge"), |it| it.row_wraps()),
        (Does("crosses the left or the right edge"), |it| it.column_wraps()),
        (Does("crosses the top edge"), |it| it.far.0 < 0),
        (Does("crosses the left edge"), |it| it.far.1 < 0),
        (Does("crosses the bottom edge"), |it| it.far.0 >= it.size),
        (Does("crosses the right edge"), |it| it.far.1 >= it.size),
        (Does("crosses two edges at once"), |it| it.row_wraps() && it.column_wraps()),
        (Does("flies more than N cells past an edge"), |it| {
            it.lowest() < -it.size || it.highest() >= 2 * it.size
        }),
        (Does("flies more than N cells past the top or the left edge"), |it| {
            it.lowest() < -it.size
        }),
        (Does("flies more than N cells past the bottom or the right edge"), |it| {
            it.highest() >= 2 * it.size
        }),
        (Does("wraps backwards to row or column 1"), |it| it.wraps_to(0, |far| far < 0)),
        (Does("wraps backwards to row or column N"), |it| it.wraps_to(it.last(), |far| far < 0)),
        (Does("wraps forwards to row or column 1"), |it| it.wraps_to(0, |far| far > 0)),
        (Does("wraps forwards to row or column N"), |it| it.wraps_to(it.last(), |far| far > 0)),
        (Does("flies exactly one cell past the bottom or the right edge"), |it| {
            has_line(it.far, it.size)
        }),
        (Does("flies exactly one cell past the top or the left edge"), |it| has_line(it.far, -1)),
        (Does("lands in row or column 1"), |it| has_line(it.landing, 0)),
        (Does("lands in row or column N"), |it| has_line(it.landing, it.last())),
        (Does("lands in row 1"), |it| it.landing.0 == 0),
        (Does("lands in row N"), |it| it.landing.0 == it.last()),
        (Does("lands in column 1"), |it| it.landing.1 == 0),
        (Does("lands in column N"), |it| it.landing.1 == it.last()),
        (Does("lands off the main diagonal"), |it| it.landing.0 != it.landing.1),
        (Does("lands where it started"), |it| it.landing == it.start()),
        (Does("leaves its cell"), |it| it.landing != it.start()),
        (Does("lands further on in reading order"), |it| it.landing > it.start()),
        (Does("lands further back in reading order"), |it| it.landing < it.start()),
        (Does("lands where another started"), |it| {
            it.starters_there > u32::from(it.landing == it.start())
        }),
        (Does("lands where it or another started"), |it| it.starters_there > 0),
        (Does("lands where a ball landed earlier"), |it| it.history.has_had_a_landing),
        (Does("lands where balls merged earlier"), |it| it.history.has_had_a_merge),
        (Does("lands where balls vanished earlier"), |it| it.history.has_had_a_vanishing),
        (Does("starts in row or column 1"), |it| has_line(it.start(), 0)),
        (Does("starts in row or column N"), |it| has_line(it.start(), it.last())),
        (Does("starts in row 1"), |it| it.start().0 == 0),
        (Does("starts in row N"), |it| it.start().0 == it.last()),
        (Does("starts in column 1"), |it| it.start().1 == 0),
        (Does("starts in column N"), |it| it.start().1 == it.last()),
        (Who("the first ball of the input"), |it| it.tracked.is_listed_first),
        (Who("the last ball of the input"), |it| it.tracked.is_listed_last),
        (Which("that a merge made"), |it| it.tracked.origin != Origin::Input),
        (Which("that a merge has just made"), |it| it.tracked.origin == Origin::LastStep),
        (Which("that has never merged"), |it| it.tracked.origin == Origin::Input),
        (With("of mass below 5"), |it| it.tracked.ball.mass < 5),
        (With("of mass 1"), |it| it.tracked.ball.mass == 1),
        (With("with a speed of N or more"), |it| it.speed() >= it.size),
        (With("with a speed above N"), |it| it.speed() > it.size),
        (With("with a speed of exactly N"), |it| it.speed() == it.size),
        (With("with a speed of N − 1 or more"), |it| it.speed() >= it.last()),
        (With("with a speed above 1"), |it| it.speed() > 1),
        (With("with an odd direction"), |it| it.direction() % 2 == 1),
        (With("with an even direction"), |it| it.direction() % 2 == 0),
        (With("heading up or left"), |it| it.step().0 < 0 || it.step().1 < 0),
        (With("heading up"), |it| it.step().0 < 0),
        (With("heading left"), |it| it.step().1 < 0),
        (With("with direction 0"), |it| it.direction() == 0),
        (With("with direction 1"), |it| it.direction() == 1),
        (With("with direction 2"), |it| it.direction() == 2),
        (With("with direction 3"), |it| it.direction() == 3),
        (With("with direction 4"), |it| it.direction() == 4),
        (With("with direction 5"), |it| it.direction() == 5),
        (With("with direction 6"), |it| it.direction() == 6),
        (With("with direction 7"), |it| it.direction() == 7),
    ];
}

impl Flight {
    /// The last row or column.
    fn last(&self) -> i64 {
        self.size - 1
    }

    fn start(&self) -> Cell {
        cell(&self.tracked.ball)
    }

    fn speed(&self) -> i64 {
        self.tracked.ball.speed as i64
    }

    fn direction(&self) -> usize {
        self.tracked.ball.direction
    }

    fn step(&self) -> Cell {
        right_step(self.direction())
    }

    fn row_wraps(&self) -> bool {
        self.far.0 != self.landing.0
    }

    fn column_wraps(&self) -> bool {
        self.far.1 != self.landing.1
    }

    fn lowest(&self) -> i64 {
        self.far.0.min(self.far.1)
    }

    fn highest(&self) -> i64 {
        self.far.0.max(self.far.1)
    }

    /// Whether its row or column wraps to `line`, from a value that `is_on_that_side`.
    fn wraps_to(&self, line: i64, is_on_that_side: fn(i64) -> bool) -> bool {
        let wraps = |far, landing| landing == line && far != line && is_on_that_side(far);
        wraps(self.far.0, self.landing.0) || wraps(self.far.1, self.landing.1)
    }
}

/// Whether the cell's row or column is `line`.
pub fn has_line((row, column): Cell, line: i64) -> bool {
    row == line || column == line
}

/// A ball, and where it came from.
#[derive(Clone, Copy)]
pub struct Tracked {
    pub ball: Flying,
    pub origin: Origin,
    pub is_listed_first: bool,
    pub is_listed_last: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Input,
    /// A merge made it in the previous step.
    LastStep,
    EarlierStep,
}

#[derive(Clone, Copy, Default)]
pub struct CellHistory {
    pub has_had_a_landing: bool,
    pub has_had_a_merge: bool,
    pub has_had_a_vanishing: bool,
}
