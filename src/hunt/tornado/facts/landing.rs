//! What can be said of a share or a remainder that is not 0.

use super::move_context::MoveContext;
use crate::hunt::condition::Words::{Does, Which, Who, With};
use crate::hunt::condition::{Described, Feature, Happening};
use crate::puzzle::tornado::reference::Place;

pub struct Landing {
    pub place: Place,
    /// The last row or column.
    pub last: i64,
    pub amount: u64,
    /// `None` for the remainder.
    pub percent: Option<u64>,
    /// All of the sand that the move scatters.
    pub out_of: u64,
    /// What lies there already, inside the grid or outside it.
    pub sand_there: u64,
    /// Whether the tornado has been there.
    pub is_behind: bool,
}

impl Happening for Landing {
    type Setting = MoveContext;
    const WHO: &'static str = "sand";
    const DOES: &'static str = "is scattered";
}

// Some features are left out on purpose: landing behind the tornado, in an empty cell, or on other
// sand. Nearly any mistake needs one of them to change the answer, so a condition that named them
// would point away from the cause.
impl Described for Landing {
    const FEATURES: &'static [Feature<Self>] = &[
        (Does("leaves the grid"), |it| it.cells_outside() > 0),
        (Does("stays on the grid"), |it| it.cells_outside() == 0),
        (Does("leaves by the top"), |it| it.place.0 < 0),
        (Does("leaves by the left"), |it| it.place.1 < 0),
        (Does("leaves by the bottom"), |it| it.place.0 > it.last),
        (Does("leaves by the right"), |it| it.place.1 > it.last),
        (Does("leaves by the top or the left"), |it| it.place.0.min(it.place.1) < 0),
        (Does("leaves by the bottom or the right"), |it| it.place.0.max(it.place.1) > it.last),
        (Does("leaves by the top or the bottom"), |it| it.rows_outside() > 0),
        (Does("leaves by the left or the right"), |it| it.columns_outside() > 0),
        (Does("leaves across a corner"), |it| it.rows_outside().min(it.columns_outside()) > 0),
        (Does("lands one cell outside"), |it| it.cells_outside() == 1),
        (Does("lands two cells outside"), |it| it.cells_outside() > 1),
        (Does("leaves where other sand has left"), |it| {
            it.cells_outside() > 0 && it.sand_there > 0
        }),
        (Does("lands in a cell on the edge"), |it| it.edges() > 0),
        (Does("lands in a corner"), |it| it.edges() > 1),
        (Does("lands in the top row"), |it| it.edges() > 0 && it.place.0 == 0),
        (Does("lands in the bottom row"), |it| it.edges() > 0 && it.place.0 == it.last),
        (Does("lands in the first column"), |it| it.edges() > 0 && it.place.1 == 0),
        (Does("lands in the last column"), |it| it.edges() > 0 && it.place.1 == it.last),
        (Does("lands in the centre"), |it| it.place == (it.last / 2, it.last / 2)),
        (Does("lands where the tornado has yet to come"), |it| {
            it.cells_outside() == 0 && !it.is_behind
        }),
        (Who("a remainder"), |it| it.percent.is_none()),
        (Who("a share"), |it| it.percent.is_some()),
        (Who("a 1% share"), |it| it.percent == Some(1)),
        (Who("a 2% share"), |it| it.percent == Some(2)),
        (Who("a 5% share"), |it| it.percent == Some(5)),
        (Who("a 7% share"), |it| it.percent == Some(7)),
        (Who("a 10% share"), |it| it.percent == Some(10)),
        (With("of one grain"), |it| it.amount == 1),
        (Which("that needs no rounding"), |it| {
            it.percent.is_some_and(|percent| it.out_of * percent % 100 == 0)
        }),
    ];
}

impl Landing {
    /// How many edges of the grid its cell lies on.
    fn edges(&self) -> usize {
        if self.cells_outside() > 0 {
            return 0;
        }
        [self.place.0, self.place.1].iter().filter(|&&line| line == 0 || line == self.last).count()
    }

    fn rows_outside(&self) -> i64 {
        (-self.place.0).max(self.place.0 - self.last).max(0)
    }

    fn columns_outside(&self) -> i64 {
        (-self.place.1).max(self.place.1 - self.last).max(0)
    }

    fn cells_outside(&self) -> i64 {
        self.rows_outside().max(self.columns_outside())
    }
}
