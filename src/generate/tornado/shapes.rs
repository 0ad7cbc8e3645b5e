//! The shapes of generated tornadoes. Cells are drawn in spiral order, and the centre is 0.

use bytemuck::Zeroable;

use crate::generate::RangeList;
use crate::generate::shape::{Shape, ShapeParams};
use crate::puzzle::Dimensions;
use crate::puzzle::tornado::{NARROW_MAX_CELL, Tornado};
use crate::rng::{CaseRng, Draw};
use crate::simd::Element;

/// Up to this largest value, a uniform cell is drawn from two bytes. Seeds depend on it.
const TWO_BYTE_MAX_VALUE: u32 = 1_000;
/// Draws are made in bulk for this many cells, few enough to stay in the first-level cache.
const CELLS_AT_ONCE: usize = 1_024;

pub const SHAPES: &[Shape<Tornado>] = &[
    Shape { name: "uniform", about: "every cell drawn evenly", make: uniform },
    Shape {
        name: "all-zero",
        about: "no sand at all",
        make: |params| all_max(ShapeParams { max_value: 0, ..params }),
    },
    Shape { name: "all-max", about: "every cell at the largest value", make: all_max },
    Shape { name: "sparse", about: "sand in about one cell of ten", make: sparse },
    Shape { name: "border", about: "sand only in the outermost cells", make: border },
    Shape {
        name: "rounding",
        about: "cells at, or just below, a value where a share gains a grain",
        make: rounding,
    },
];

pub fn draw_dimensions(choices: &[RangeList], number: u64, draws: &mut CaseRng) -> Dimensions {
    let sizes = choices[0].range_for(number);
    let rings = draws.within(sizes.start() / 2..=(sizes.end() - 1) / 2);
    Dimensions { n: 2 * rings + 1, m: None, k: None }
}

fn uniform(params: ShapeParams<'_>) -> Tornado {
    let max = params.max_value;
    if max > TWO_BYTE_MAX_VALUE {
        return drawn(params, 1, |[draw], max| draw.below(max + 1));
    }
    let backend = params.workspace.backend;
    Tornado::from_narrow_spiral(params.dimensions.n as usize, max, params.workspace, |cells| {
        params.draws.fill_below(max as u16 + 1, cells, backend);
        cells[0] = 0;
    })
}

fn all_max(params: ShapeParams<'_>) -> Tornado {
    drawn(params, 1, |[], max| max)
}

fn sparse(params: ShapeParams<'_>) -> Tornado {
    drawn(params, 1, |[draw], max| {
        let (one_of_ten, sand) = draw.two_below(10, max);
        // A branch on this would often be guessed wrong.
        u64::from(one_of_ten == 0) * max.min(sand + 1)
    })
}

fn border(params: ShapeParams<'_>) -> Tornado {
    let inner_cells = (params.dimensions.n as usize - 2).pow(2);
    drawn(params, inner_cells, |[draw], max| draw.below(max + 1))
}

fn rounding(params: ShapeParams<'_>) -> Tornado {
    const PERCENTAGES: [u64; 5] = [1, 2, 5, 7, 10];
    let largest_shares =
        PERCENTAGES.map(|percent| (u64::from(params.max_value) * percent / 100).max(1));
    // 100 / percent is a whole number of sevenths for all five, and a constant 7 is fast to divide by.
    let sevenths_for_a_grain = PERCENTAGES.map(|percent| 700 / percent);
    drawn(params, 1, |[first, second], max| {
        let (which, just_below) = first.two_below(PERCENTAGES.len() as u64, 2);
        let share = 1 + second.below(largest_shares[which as usize]);
        let least_sand = (share * sevenths_for_a_grain[which as usize]).div_ceil(7);
        max.min(least_sand - just_below)
    })
}

/// A tornado whose first `empty` cells are 0. For each of the others, `sand` gets `DRAWS` draws and
/// the largest value, and gives at most that.
fn drawn<const DRAWS: usize>(
    params: ShapeParams<'_>,
    empty: usize,
    sand: impl Fn([Draw; DRAWS], u64) -> u64,
) -> Tornado {
    let size = params.dimensions.n as usize;
    let max = params.max_value;
    let sand = |draws| sand(draws, max.into()) as u32;
    if max <= NARROW_MAX_CELL {
        Tornado::from_narrow_spiral(size, max, params.workspace, |cells| {
            fill(cells, empty, params.draws, sand);
        })
    } else {
        Tornado::from_wide_spiral(size, max, params.workspace, |cells| {
            fill(cells, empty, params.draws, sand);
        })
    }
}

fn fill<T: Element, const DRAWS: usize>(
    cells: &mut [T],
    empty: usize,
    rng: &mut CaseRng,
    sand: impl Fn([Draw; DRAWS]) -> u32,
) {
    let (empty_cells, drawn_cells) = cells.split_at_mut(empty);
    empty_cells.fill(T::zeroed());
    let mut draws = vec![[Draw::zeroed(); DRAWS]; drawn_cells.len().min(CELLS_AT_ONCE)];
    for cells in drawn_cells.chunks_mut(CELLS_AT_ONCE) {
        let draws = &mut draws[..cells.len()];
        rng.fill_draws(draws.as_flattened_mut());
        for (cell, &draws) in cells.iter_mut().zip(&*draws) {
            *cell = T::truncate(sand(draws));
        }
    }
}
