//! A size as the user chooses it: `9`, `3..99` or `9,99,499`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::setting::{Dimension, RecipeError};
use crate::puzzle::{Field, PuzzleKind};
use crate::support::units::parse_count;

/// Inclusive ranges that the cases cycle through. A number is a range of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RangeList(Vec<RangeInclusive<u64>>);

/// The item of a list that case `number` takes. Cases count from 1.
pub fn item_for_case<T>(list: &[T], number: u64) -> &T {
    &list[(number.wrapping_sub(1) % list.len() as u64) as usize]
}

/// Reads `5`, `5..9` or `5..=9`. Both ends are included either way.
pub fn parse_range(text: &str) -> Option<RangeInclusive<u64>> {
    let (low, high) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    Some(parse_count(low)?..=parse_count(high)?)
}

impl RangeList {
    /// The range that case `number` draws from.
    pub fn range_for(&self, number: u64) -> RangeInclusive<u64> {
        item_for_case(&self.0, number).clone()
    }

    pub fn ranges(&self) -> &[RangeInclusive<u64>] {
        &self.0
    }

    pub fn has_range(&self) -> bool {
        self.0.iter().any(|range| range.start() < range.end())
    }

    /// No case draws more than this.
    pub fn largest(&self) -> u64 {
        self.0.iter().map(|range| *range.end()).max().unwrap_or(0)
    }

    /// For a list that passed [`RangeList::check`].
    pub fn is_official(&self, field: &Field) -> bool {
        let mut ends = self.0.iter().flat_map(|range| ends_drawn(range, field));
        ends.all(|end| field.is_official(end))
    }

    /// Accepts ranges that lie within the supported limits and hold a value that the puzzle takes.
    pub fn check(&self, kind: PuzzleKind, dimension: Dimension) -> Result<(), RecipeError> {
        let field = dimension.field(kind).ok_or(RecipeError::NoSuchDimension { kind })?;
        for range in &self.0 {
            let (low, high) = range.clone().into_inner();
            if low > high {
                return Err(RecipeError::EmptyRange { low, high });
            }
            for (typed, drawn) in [low, high].into_iter().zip(ends_drawn(range, field)) {
                if !field.supports(drawn) {
                    return Err(RecipeError::UnsupportedDimension {
                        kind,
                        dimension,
                        found: typed,
                    });
                }
            }
        }
        Ok(())
    }
}

/// The least and the greatest value that can be drawn: 5 and 9 from `4..10`, if they must be odd.
/// A lone number stands as it was typed.
fn ends_drawn(range: &RangeInclusive<u64>, field: &Field) -> [u64; 2] {
    let (low, high) = range.clone().into_inner();
    if field.must_be_odd && low < high { [low | 1, (high - 1) | 1] } else { [low, high] }
}

impl From<RangeInclusive<u64>> for RangeList {
    fn from(range: RangeInclusive<u64>) -> Self {
        Self(vec![range])
    }
}

/// Text that is no [`RangeList`].
#[derive(Debug, thiserror::Error)]
#[error("expected a number, a range like 3..99, or a list like 9,99,499")]
pub struct MalformedRangeList;

impl FromStr for RangeList {
    type Err = MalformedRangeList;

    fn from_str(text: &str) -> Result<Self, MalformedRangeList> {
        let ranges: Option<Vec<_>> = text.split(',').map(parse_range).collect();
        ranges.map(Self).ok_or(MalformedRangeList)
    }
}

impl fmt::Display for RangeList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, range) in self.0.iter().enumerate() {
            write!(formatter, "{}{}", if index == 0 { "" } else { "," }, range.start())?;
            if range.start() != range.end() {
                write!(formatter, "..{}", range.end())?;
            }
        }
        Ok(())
    }
}
