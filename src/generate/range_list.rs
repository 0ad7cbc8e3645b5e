//! A size as the user chooses it: `9`, `3..99` or `9,99,499`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::puzzle::Field;

/// Inclusive ranges that the cases cycle through. A number is a range of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RangeList(Vec<RangeInclusive<u64>>);

impl RangeList {
    /// The range that case `number`, counted from 1, draws from.
    pub fn range_for(&self, number: u64) -> RangeInclusive<u64> {
        self.0[(number.wrapping_sub(1) % self.0.len() as u64) as usize].clone()
    }

    /// Each item of the list, as a choice of its own.
    pub fn items(&self) -> Vec<Self> {
        self.0.iter().cloned().map(Self::from).collect()
    }

    pub fn has_range(&self) -> bool {
        self.0.iter().any(|range| range.start() < range.end())
    }

    /// For a choice that passed [`RangeList::check`].
    pub fn is_official(&self, field: &Field) -> bool {
        let odd = u64::from(field.must_be_odd);
        self.0.iter().all(|range| {
            field.is_official(range.start() | odd) && field.is_official((range.end() - odd) | odd)
        })
    }

    /// Accepts ranges that lie within the supported limits and hold a value that `field` takes.
    pub fn check(&self, field: &Field) -> Result<(), String> {
        for range in &self.0 {
            let (low, high) = (*range.start(), *range.end());
            if low > high {
                return Err(format!("the range {low}..{high} is empty"));
            }
            let odd = u64::from(field.must_be_odd && low < high);
            let ends = [(low, low | odd), (high, (high - odd) | odd)];
            if let Some((typed, _)) = ends.into_iter().find(|&(_, taken)| !field.supports(taken)) {
                return Err(field.unsupported(typed));
            }
        }
        Ok(())
    }
}

impl From<RangeInclusive<u64>> for RangeList {
    fn from(range: RangeInclusive<u64>) -> Self {
        Self(vec![range])
    }
}

impl FromStr for RangeList {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = |item: &str| {
            let (low, high) =
                item.split_once("..=").or(item.split_once("..")).unwrap_or((item, item));
            Some(low.trim().parse().ok()?..=high.trim().parse().ok()?)
        };
        let ranges: Option<Vec<_>> = text.split(',').map(range).collect();
        ranges
            .map(Self)
            .ok_or_else(|| "expected a number, a range like 3..99, or a list like 9,99,499".into())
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
