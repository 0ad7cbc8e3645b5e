//! What can be said of a move that finds sand.

use super::move_context::MoveContext;
use crate::hunt::condition::Words::{Does, Which, Who};
use crate::hunt::condition::{Described, Feature, Happening};
use crate::puzzle::tornado::reference::{Place, SHARES};

pub struct Scattering {
    pub place: Place,
    /// The last row or column.
    pub last: i64,
    pub sand: u64,
    pub sand_at_the_start: u64,
    /// Whether an earlier move scattered just as much.
    pub repeats_an_amount: bool,
    /// How many of the shares and the remainder leave the grid, and are not 0.
    pub spills: usize,
}

impl Happening for Scattering {
    type Setting = MoveContext;
    const WHO: &'static str = "a cell";
    const DOES: &'static str = "has sand to scatter";
}

impl Described for Scattering {
    const FEATURES: &'static [Feature<Self>] = &[
        (Does("has enough sand for a share"), |it| it.has_shares()),
        (Does("has too little sand for any share"), |it| !it.has_shares()),
        (Does("has too little sand for a 1% share"), |it| it.sand < 100),
        (Does("has enough sand for a 1% share"), |it| it.sand >= 100),
        (Does("has enough sand for a 2% share"), |it| it.sand >= 50),
        (Does("has enough sand for a 5% share"), |it| it.sand >= 20),
        (Does("has enough sand for some shares but not for all"), |it| {
            (10..100).contains(&it.sand)
        }),
        (Does("scatters as much as an earlier one"), |it| it.repeats_an_amount),
        (Does("scatters a single grain"), |it| it.sand == 1),
        (Does("scatters an odd amount"), |it| it.sand % 2 == 1),
        (Does("scatters an even amount"), |it| it.sand % 2 == 0),
        (Does("scatters a multiple of 10"), |it| it.sand % 10 == 0),
        (Does("scatters a multiple of 100"), |it| it.sand % 100 == 0),
        (Does("has a share with a fraction to drop"), |it| it.sand % 100 != 0),
        (Does("has a share with a fraction of a half or more"), |it| {
            SHARES.iter().any(|(_, _, percent)| it.sand * percent % 100 >= 50)
        }),
        (Does("spills sand off the grid"), |it| it.spills > 0),
        (Does("spills sand in two or more places"), |it| it.spills > 1),
        (Does("spills nothing"), |it| it.spills == 0),
        (Which("that began empty"), |it| it.sand_at_the_start == 0),
        (Which("that began with sand"), |it| it.sand_at_the_start > 0),
        (Who("a cell on the edge"), |it| it.rings_from_the_edge() == 0),
        (Who("a cell that is not on the edge"), |it| it.rings_from_the_edge() > 0),
        (Who("a cell in the two outer rings"), |it| it.rings_from_the_edge() < 2),
        (Who("a cell two or more from the edge"), |it| it.rings_from_the_edge() > 1),
        (Who("a cell in the top row"), |it| it.place.0 == 0),
        (Who("a cell in the bottom row"), |it| it.place.0 == it.last),
        (Who("a cell in the first column"), |it| it.place.1 == 0),
        (Who("a cell in the last column"), |it| it.place.1 == it.last),
        (Who("a cell in the top row or the first column"), |it| it.lowest() == 0),
        (Who("a cell in the bottom row or the last column"), |it| it.highest() == it.last),
        (Who("a corner"), |it| it.place.0 % it.last == 0 && it.place.1 % it.last == 0),
        (Who("the top-right corner"), |it| it.place == (0, it.last)),
        (Who("the bottom-left corner"), |it| it.place == (it.last, 0)),
        (Who("the bottom-right corner"), |it| it.place == (it.last, it.last)),
    ];
}

impl Scattering {
    /// Whether the largest share, of 10%, is a grain or more.
    fn has_shares(&self) -> bool {
        self.sand >= 10
    }

    fn lowest(&self) -> i64 {
        self.place.0.min(self.place.1)
    }

    fn highest(&self) -> i64 {
        self.place.0.max(self.place.1)
    }

    fn rings_from_the_edge(&self) -> i64 {
        self.lowest().min(self.last - self.highest())
    }
}
