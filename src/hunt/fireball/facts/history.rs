//! What the earlier steps did to a ball, and in a cell.

use crate::puzzle::fireball::reference::Flying;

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
    /// A merge made it.
    LastStep,
    EarlierStep,
}

#[derive(Clone, Copy, Default)]
pub struct CellHistory {
    pub has_had_a_landing: bool,
    pub has_had_a_merge: bool,
    pub has_had_a_vanishing: bool,
}
