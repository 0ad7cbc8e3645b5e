//! The sizes that are measured: each combination of the lists given for `N`, `M` and `K`.

use itertools::iproduct;

use crate::generate::RangeList;
use crate::puzzle::PuzzleKind;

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
    given: [Option<&RangeList>; 3],
    defaults: DefaultSizes,
) -> Vec<[Option<RangeList>; 3]> {
    let items = |place: usize| -> Vec<Option<RangeList>> {
        let only = |&value: &u64| Some(RangeList::from(value..=value));
        match (given[place], default_headers(kind).get(place)) {
            (Some(list), _) => list.items().into_iter().map(Some).collect(),
            (None, Some(all)) if defaults == DefaultSizes::All => all.iter().map(only).collect(),
            (None, Some(all)) => all.last().map(only).into_iter().collect(),
            (None, None) => vec![None],
        }
    };
    iproduct!(items(0), items(1), items(2)).map(Into::into).collect()
}
