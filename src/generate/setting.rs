//! The settings of a recipe by name, and why a value for one is refused.

use std::fmt;

use crate::puzzle::{Field, PuzzleKind, SUPPORTED_MAX_VALUE};

/// One of the numbers in a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    /// `N`
    Size,
    /// A fireball's `M`.
    Balls,
    /// A fireball's `K`.
    Steps,
}

impl Dimension {
    /// In the header's order.
    pub const ALL: [Self; 3] = [Self::Size, Self::Balls, Self::Steps];

    /// The flag that chooses it.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Size => "--size",
            Self::Balls => "--balls",
            Self::Steps => "--steps",
        }
    }

    /// Its limits, if the puzzle has it.
    pub fn field(self, kind: PuzzleKind) -> Option<&'static Field> {
        kind.header().get(self as usize)
    }
}

/// A setting that is past the supported limits, or that the puzzle does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecipeError {
    NoSuchDimension { kind: PuzzleKind },
    EmptyRange { low: u64, high: u64 },
    UnsupportedDimension { kind: PuzzleKind, dimension: Dimension, found: u64 },
    UnsupportedMaxValue { kind: PuzzleKind, least: u64, found: u64 },
    UnknownShape { kind: PuzzleKind, found: String, known: Vec<&'static str> },
}

impl fmt::Display for RecipeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchDimension { kind } => write!(formatter, "a {kind} has only a size"),
            Self::EmptyRange { low, high } => write!(formatter, "the range {low}..{high} is empty"),
            Self::UnsupportedDimension { kind, dimension, found } => {
                formatter.write_str(&kind.header()[*dimension as usize].unsupported(found))
            }
            Self::UnsupportedMaxValue { kind, least, found } => write!(
                formatter,
                "the largest value is {found}, expected {least} to {SUPPORTED_MAX_VALUE} for a {kind}"
            ),
            Self::UnknownShape { kind, found, known } => {
                write!(formatter, "a {kind} has no shape {found:?}, only {}", known.join(", "))
            }
        }
    }
}

impl std::error::Error for RecipeError {}
