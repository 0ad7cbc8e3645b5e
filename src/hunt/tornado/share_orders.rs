//! The orders in which people list the nine shares. It matters once each share is taken from what
//! the ones before it left.

use crate::puzzle::tornado::reference::{HEADINGS, Move};

/// For each heading, indices into the reference's shares.
pub type ShareOrder = [[u8; 9]; 4];

/// The shares on the left, by percentage: 1, 7, 2, 10. Each one's twin has the next index.
const LEFT: [u8; 4] = [0, 2, 4, 6];
const AHEAD: u8 = 8;

pub fn plausible() -> Vec<ShareOrder> {
    let readings: Vec<ShareOrder> = (0..8).map(reading_order).collect();
    let mut lists = pair_by_pair(0);
    lists.extend(side_by_side());
    lists.extend(readings.iter().map(|order| order[0].to_vec()));
    // A table that is written out for each heading may start from either side.
    let tables = lists.iter().flat_map(|list| (0..16).map(|swapped| with_sides(list, swapped)));
    let uneven = (1..15).flat_map(pair_by_pair).chain(rank_by_rank());
    tables.chain(readings).chain(uneven.map(|list| with_sides(&list, 0))).collect()
}

/// The same list for each heading, but mirrored for those whose bit is set in `swapped`.
fn with_sides(list: &[u8], swapped: u8) -> ShareOrder {
    let mirrored = |twin: u8| std::array::from_fn(|turn| AHEAD.min(list[turn] ^ twin));
    std::array::from_fn(|heading| mirrored((swapped >> heading) & 1))
}

/// Twins together. The right one is first in the pairs whose bit is set in `swapped`.
fn pair_by_pair(swapped: u8) -> Vec<Vec<u8>> {
    let pair = |left: u8| {
        let first = left + ((swapped >> (left / 2)) & 1);
        vec![first, first ^ 1]
    };
    let mut groups = LEFT.map(pair).to_vec();
    groups.push(vec![AHEAD]);
    permutations(&groups).iter().map(|groups| groups.concat()).collect()
}

/// One side and then the other, with the share ahead before, between or after them.
fn side_by_side() -> Vec<Vec<u8>> {
    let mut lists = Vec::new();
    for side in permutations(&LEFT) {
        let twins: Vec<u8> = side.iter().map(|left| left + 1).collect();
        for other in [twins.iter().rev().copied().collect(), twins] {
            let both = [side.as_slice(), &other].concat();
            lists.extend([0, 4, 8].map(|at| [&both[..at], &[AHEAD], &both[at..]].concat()));
        }
    }
    lists
}

/// By distance ahead, with the four shares beside the tornado in any order.
fn rank_by_rank() -> Vec<Vec<u8>> {
    let mut lists = Vec::new();
    for beside in permutations(&[2, 3, 4, 5]) {
        for right_first in [0, 1] {
            let pair = |left: u8| vec![left + right_first, left + 1 - right_first];
            let ranks = [pair(0), beside.clone(), pair(6), vec![AHEAD]];
            lists.extend(permutations(&ranks).iter().map(|ranks| ranks.concat()));
        }
    }
    lists
}

/// The order of a scan over each heading's picture. The bits of `way` flip and transpose it.
fn reading_order(way: u8) -> ShareOrder {
    std::array::from_fn::<_, { HEADINGS.len() }, _>(|heading| {
        let landings = Move { to: (0, 0), heading }.landings(0);
        let mut order: [u8; 9] = std::array::from_fn(|index| index as u8);
        order.sort_by_key(|&index| {
            let (row, column) = landings[usize::from(index)].0;
            let row = if way & 1 == 0 { row } else { -row };
            let column = if way & 2 == 0 { column } else { -column };
            if way & 4 == 0 { (row, column) } else { (column, row) }
        });
        order
    })
}

fn permutations<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let Some((last, others)) = items.split_last() else { return vec![Vec::new()] };
    let insertions = |shorter: Vec<T>| {
        let last = std::slice::from_ref(last);
        (0..items.len()).rev().map(move |at| [&shorter[..at], last, &shorter[at..]].concat())
    };
    permutations(others).into_iter().flat_map(insertions).collect()
}
