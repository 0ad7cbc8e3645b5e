//! The things that a fireball solution can do wrong.

use super::merging::{CarriedSums, MassRule, ParityRule, SpeedRule};
use super::moving::{DirectionEdit, Wrap};
use super::unpredictable::UnpredictableMistake;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    SpeedReduced,
    Transposed,
    MassAndSpeedSwapped,
    /// Steps beyond K, or short of it.
    ExtraSteps(i64),
    Wrap(Wrap),
    Directions(DirectionEdit),
    RowZero(RowZero),
    Meeting(MeetingRule),
    Mass(MassRule),
    Speed(SpeedRule),
    Parity(ParityRule),
    /// The parities of only two balls are compared, so their order matters.
    TwoDirections(ParityRule, ArrivalOrder),
    Carried(CarriedSums, Listing),
    MasslessKept,
    MovedAtSplit(MovedAtSplit),
    Revived(Revival),
    Unpredictable(UnpredictableMistake),
}

/// A ball in the last row or column takes no part in merges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowZero {
    pub flies_on: bool,
    pub is_counted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeetingRule {
    LoneBallSplits,
    LoneBallIsLost,
    OnlyPairsMerge,
    OnlyCrowdsMerge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MovedAtSplit {
    pub one_cell: bool,
    /// New balls join the merges in cells that the scan has yet to reach.
    pub in_place: bool,
}

/// What becomes of the balls that come back when a step leaves none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Revival {
    FlyOn,
    AreCounted,
}

/// The order in which a program's balls arrive in their cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ArrivalOrder {
    pub listing: Listing,
    /// The balls are read into a grid, not a list.
    pub starts_by_cell: bool,
    /// The list is emptied from its end.
    pub backwards: bool,
}

/// How the balls are listed after a step: cell by cell, or the lone ones before the new ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    #[default]
    ByRow,
    ByFirstArrival,
    LoneThenByRow,
    LoneThenByFirstArrival,
    /// Any other way, so that only the first step's order is known.
    Unknown,
}

impl Listing {
    pub const ALL: [Self; 5] = [
        Self::ByRow,
        Self::ByFirstArrival,
        Self::LoneThenByRow,
        Self::LoneThenByFirstArrival,
        Self::Unknown,
    ];
}
