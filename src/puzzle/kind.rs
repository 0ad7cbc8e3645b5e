//! Which of the two puzzles is meant, and what is known of it without an instance.

use std::fmt;
use std::str::FromStr;

use super::fireball::Fireball;
use super::format::{Body, Dimensions, Field, PuzzleFormat, RuleViolation};
use super::kernel::Solvable;
use super::tornado::Tornado;

/// One of the puzzles. It parses from its name or its Baekjoon number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Baekjoon 20057: a tornado spirals outward and scatters sand off the grid.
    Tornado,
    /// Baekjoon 20056: fireballs move on a wrapping grid, merge and split.
    Fireball,
}

impl PuzzleKind {
    pub(crate) const ALL: &[Self] = &[Self::Tornado, Self::Fireball];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Tornado => "tornado",
            Self::Fireball => "fireball",
        }
    }

    /// Its number at Baekjoon Online Judge.
    pub(crate) fn number(self) -> u32 {
        match self {
            Self::Tornado => 20057,
            Self::Fireball => 20056,
        }
    }

    pub(crate) fn header(self) -> &'static [Field] {
        match self {
            Self::Tornado => Tornado::HEADER,
            Self::Fireball => Fireball::HEADER,
        }
    }

    pub(crate) fn body(self, header: &[u64]) -> Body {
        match self {
            Self::Tornado => Tornado::body(header),
            Self::Fireball => Fireball::body(header),
        }
    }

    pub(crate) fn column(self, header: &[u64], column: usize) -> Field {
        match self {
            Self::Tornado => Tornado::column(header, column),
            Self::Fireball => Fireball::column(header, column),
        }
    }

    pub(crate) fn violation(self, header: &[u64], values: &[u16]) -> Option<RuleViolation> {
        match self {
            Self::Tornado => Tornado::violation(header, values),
            Self::Fireball => Fireball::violation(header, values),
        }
    }

    /// The most puzzles of this kind that share a vector. `Puzzle::lanes` is exact for one puzzle.
    pub(crate) fn most_lanes(self) -> usize {
        match self {
            Self::Tornado => Tornado::MOST_LANES,
            Self::Fireball => Fireball::MOST_LANES,
        }
    }

    pub(crate) fn work_unit(self) -> &'static str {
        match self {
            Self::Tornado => Tornado::WORK_UNIT,
            Self::Fireball => Fireball::WORK_UNIT,
        }
    }

    pub(crate) fn footprint(self, dimensions: Dimensions) -> u64 {
        match self {
            Self::Tornado => Tornado::footprint(dimensions),
            Self::Fireball => Fireball::footprint(dimensions),
        }
    }

    /// The names of its official bounds.
    pub(crate) fn bounds(self) -> Vec<&'static str> {
        match self {
            Self::Tornado => Tornado::BOUNDS.iter().map(|bound| bound.name).collect(),
            Self::Fireball => Fireball::BOUNDS.iter().map(|bound| bound.name).collect(),
        }
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A name that is no [`PuzzleKind`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct UnknownPuzzle(String);

impl FromStr for PuzzleKind {
    type Err = UnknownPuzzle;

    fn from_str(name: &str) -> Result<Self, UnknownPuzzle> {
        let kinds = Self::ALL.iter().copied();
        let named = |kind: &Self| {
            name.eq_ignore_ascii_case(kind.name()) || name.parse() == Ok(kind.number())
        };
        kinds.clone().find(named).ok_or_else(|| {
            let names: Vec<String> =
                kinds.map(|kind| format!("{kind} ({})", kind.number())).collect();
            UnknownPuzzle(names.join(" or "))
        })
    }
}
