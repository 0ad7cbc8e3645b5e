//! The sizes that are measured: each combination of the lists given for `N`, `M` and `K`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::iproduct;

use crate::generate::{RangeList, parse_range};
use crate::puzzle::PuzzleKind;

/// A list such as `9,99`, `3..499` or `9..2049x2`. A range with a factor becomes a row for each
/// size in that geometric series; a range without one is a single row of mixed sizes.
#[derive(Clone, Debug)]
pub struct Sizes(Vec<(RangeInclusive<u64>, Option<f64>)>);

impl FromStr for Sizes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let item = |text: &str| match text.split_once(['x', 'X']) {
            None => Some((parse_range(text)?, None)),
            Some((range, factor)) => {
                let factor = factor.parse().ok().filter(|factor| (1.01..1e18).contains(factor))?;
                Some((parse_range(range).filter(|range| !range.is_empty())?, Some(factor)))
            }
        };
        text.split(',').map(item).collect::<Option<_>>().map(Self).ok_or(
            "expected a number, a range like 3..99, growing sizes like 9..2049x2, or a list of those",
        )
    }
}

impl Sizes {
    fn rows(&self, must_be_odd: bool) -> Vec<RangeList> {
        let rows = self.0.iter().flat_map(|(range, factor)| match factor {
            None => vec![range.clone()],
            Some(factor) => {
                growing(range, *factor, must_be_odd).into_iter().map(|size| size..=size).collect()
            }
        });
        rows.map(RangeList::from).collect()
    }
}

/// Sizes that grow by `factor`, including both ends of the range. If sizes must be odd, the factor
/// applies to the number of rings around the centre, `N / 2`, which gives 9, 17, 33.
fn growing(range: &RangeInclusive<u64>, factor: f64, must_be_odd: bool) -> Vec<u64> {
    let (low, high) = range.clone().into_inner();
    if must_be_odd && low < high {
        let rings = growing(&(low / 2..=(high - 1) / 2), factor, false);
        return rings.into_iter().map(|rings| 2 * rings + 1).collect();
    }
    let next =
        |&size: &u64| Some(((size as f64 * factor).round() as u64).max(size.saturating_add(1)));
    // Leave out a size so close to the upper end that it would measure almost the same thing.
    let is_apart =
        |&size: &u64| size < high && (size == low || size as f64 * factor.powf(0.25) < high as f64);
    std::iter::successors(Some(low), next).take_while(is_apart).chain([high]).collect()
}

/// What stands in for a list that was not given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DefaultSizes {
    All,
    Largest,
}

/// For each number in the header, its default values in rising order. `M` is capped at `N²`, so a
/// million balls means a full grid.
fn default_headers(kind: PuzzleKind) -> &'static [&'static [u64]] {
    match kind {
        PuzzleKind::Tornado => &[&[9, 35, 131, 499]],
        PuzzleKind::Fireball => &[&[6, 12, 25, 50], &[1_000_000], &[1_000]],
    }
}

/// Every way to take one item from each list.
pub fn header_combinations(
    kind: PuzzleKind,
    given: [Option<&Sizes>; 3],
    defaults: DefaultSizes,
) -> Vec<[Option<RangeList>; 3]> {
    let items = |index: usize| -> Vec<Option<RangeList>> {
        let only = |&value: &u64| Some(RangeList::from(value..=value));
        let must_be_odd = kind.header().get(index).is_some_and(|field| field.must_be_odd);
        match (given[index], default_headers(kind).get(index)) {
            (Some(sizes), _) => sizes.rows(must_be_odd).into_iter().map(Some).collect(),
            (None, Some(all)) if defaults == DefaultSizes::All => all.iter().map(only).collect(),
            (None, Some(all)) => all.last().map(only).into_iter().collect(),
            (None, None) => vec![None],
        }
    };
    iproduct!(items(0), items(1), items(2)).map(Into::into).collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn growing_sizes_keep_both_ends() {
        let rows = |text: &str, odd| text.parse::<Sizes>().unwrap().rows(odd).iter().join(" ");
        assert_eq!(rows("9..2049x2", true), "9 17 33 65 129 257 513 1025 2049");
        assert_eq!(rows("4..100x3,7..7x2,3..9", true), "5 13 37 99 7 3..9");
        assert_eq!(rows("0..33x2", false), "0 1 2 4 8 16 33");
        assert_eq!(rows("1..1kx10", false), "1 10 100 1000");
        assert!(
            ["9..99x1", "99..9x2", "9..99x", "9..99xnan"]
                .iter()
                .all(|text| text.parse::<Sizes>().is_err())
        );
    }
}
