//! The things that a tornado solution can do wrong.

use super::route::WrongWalk;
use super::share_orders::ShareOrder;
use super::table::TableEdit;
use crate::puzzle::tornado::reference::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Table(TableEdit),
    Remainder(RemainderRule),
    Rounding(Rounding),
    SharesOfWhatIsLeft(ShareOrder),
    Overwritten(Overwritten),
    Walk(WrongWalk),
    Transposed,
    RemainderOutsideLost,
    FarSpillLost,
    NegativeIndexWraps,
    EdgesMoved(MovedEdges),
    RemainderTestedElsewhere(WrongTest),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemainderRule {
    FiftyFivePercent,
    After45Percent,
    /// Only the shares that land inside the grid are subtracted.
    KeepsSpills,
    /// Only the shares that land outside it are.
    KeepsSharesInside,
}

/// Exact halves go up or to the even side, and in floating point they may not be exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    HalfUp,
    HalfEven,
    FloatHalfUp,
    FloatHalfEven,
    /// Fractions of grains are kept.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overwritten {
    pub by_shares: bool,
    pub by_remainder: bool,
    pub skips: Skips,
}

/// Which amounts of 0 a program does not write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skips {
    Nothing,
    EmptyCells,
    EmptyShares,
}

/// How many cells outward the test for "inside" misplaces each edge: top, left, bottom, right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MovedEdges(pub [i64; 4]);

/// Whether the remainder is inside the grid is tested on the cell at `offset` from its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongTest {
    pub offset: Place,
    pub stray_write: StrayWrite,
}

/// What comes of a write outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrayWrite {
    /// As in an array with room to spare.
    IsLost,
    /// As in Python: a negative index counts from the far side, and one past the end crashes.
    Wraps,
    Crashes,
}
