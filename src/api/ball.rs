//! A ball as the library's users see it.

/// One ball of a fireball puzzle: the five numbers of its line in the puzzle's text.
///
/// Balls sort by row, then by column, and so on in the order of their fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Ball {
    /// From 1 at the top to `N`.
    pub row: usize,
    /// From 1 at the left to `N`.
    pub column: usize,
    /// From 1 to 10⁹ at the start. Merges can make it greater.
    pub mass: u64,
    /// The cells that it moves in a step, from 0 to 10⁹.
    pub speed: u64,
    /// 0 is up, and 1 to 7 follow clockwise.
    pub direction: u8,
}
