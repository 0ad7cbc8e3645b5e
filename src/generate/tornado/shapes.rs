//! The shapes of generated tornadoes. Cells are drawn in spiral order, and the centre is 0.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use crate::generate::RangeList;
use crate::generate::family::{Shape, ShapeParams};
use crate::puzzle::Dimensions;
use crate::puzzle::tornado::{NARROW_MAX_CELL, Tornado};
use crate::rng::{CaseRng, Draw};
use crate::simd::{Backend, Element};

/// Up to this largest value, a uniform cell is drawn from two bytes. Seeds depend on it.
const TWO_BYTE_MAX_VALUE: u32 = 1_000;
/// Random bytes are made in bulk, but few enough to stay in the first-level cache.
const BYTES_AT_ONCE: usize = 8 << 10;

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
    let ShapeParams { dimensions, max_value: max, draws, workspace } = params;
    if max > TWO_BYTE_MAX_VALUE {
        return evenly(ShapeParams { dimensions, max_value: max, draws, workspace }, 1);
    }
    let backend = workspace.backend;
    Tornado::from_narrow_spiral(dimensions.n as usize, max, workspace, |cells| {
        for cells in cells.chunks_mut(BYTES_AT_ONCE / size_of::<u16>()) {
            draws.fill(cells);
            scale_below(max as u16 + 1, cells, backend);
        }
        cells[0] = 0;
    })
}

/// Takes each value as a fraction of 2¹⁶, and makes it that fraction of `limit`.
fn scale_below(limit: u16, values: &mut [u16], backend: Backend) {
    backend.vectorise(
        #[inline(always)]
        move || {
            for value in values {
                *value = ((u32::from(u16::from_le(*value)) * u32::from(limit)) >> 16) as u16;
            }
        },
    );
}

fn evenly(params: ShapeParams<'_>, empty: usize) -> Tornado {
    let max = params.max_value;
    drawn(params, empty, move |[draw]| draw.split_in_halves(max + 1).0)
}

fn all_max(params: ShapeParams<'_>) -> Tornado {
    let max = params.max_value;
    drawn(params, 1, move |[]| max)
}

fn sparse(params: ShapeParams<'_>) -> Tornado {
    let max = params.max_value;
    drawn(params, 1, move |[draw]| {
        let (one_of_ten, rest) = draw.split_in_halves(10);
        let sand = max.min(rest.split_in_halves(max).0 + 1);
        select_unpredictable(one_of_ten == 0, sand, 0)
    })
}

fn border(params: ShapeParams<'_>) -> Tornado {
    let inner_cells = (params.dimensions.n as usize - 2).pow(2);
    evenly(params, inner_cells)
}

/// A cell draws one of the five percentages and a share. It gets the least sand that gives that share,
/// which is `100 × share / percent` rounded up, or a grain less.
fn rounding(params: ShapeParams<'_>) -> Tornado {
    const PERCENTAGES: [u32; 5] = [1, 2, 5, 7, 10];
    /// A byte for each, with the whole part of `100 / percent`. Only 100 / 7 has a fraction.
    const WHOLE_GRAINS: u64 = u64::from_le_bytes([100, 50, 20, 14, 10, 0, 0, 0]);
    /// In 32 binary places. Rounding it down loses less than a seventh in any share's product.
    const TWO_SEVENTHS: u64 = (2 << 32) / 7;
    let max = params.max_value;
    let largest_shares =
        PERCENTAGES.map(|percent| (u64::from(max) * u64::from(percent) / 100).max(1) as u32);
    drawn(
        params,
        1,
        #[inline(always)]
        move |[first, second]| {
            let choice = first.split_in_halves(2 * PERCENTAGES.len() as u32).0;
            let (which, just_below) = (choice / 2, choice % 2);
            let share = 1 + second.split_in_halves(pick(which, largest_shares)).0;
            let whole = u64::from((WHOLE_GRAINS >> (8 * which)) as u8);
            let fraction = select_unpredictable(which == 3, TWO_SEVENTHS, 0);
            let rounded_up = (u64::from(share) * fraction + u64::from(u32::MAX)) >> 32;
            max.min((u64::from(share) * whole + rounded_up) as u32 - just_below)
        },
    )
}

/// `values[which]`, by comparisons, which vectors make faster than loads.
#[inline(always)]
fn pick(which: u32, values: [u32; 5]) -> u32 {
    let mut picked = values[0];
    for index in 1..5 {
        picked = select_unpredictable(which == index, values[index as usize], picked);
    }
    picked
}

/// A tornado whose first `empty` cells are 0. For each of the others, `sand` gets `DRAWS` draws, and
/// gives at most the largest value. It is compiled to vectors, so it must not branch.
fn drawn<const DRAWS: usize>(
    params: ShapeParams<'_>,
    empty: usize,
    sand: impl Fn([Draw; DRAWS]) -> u32 + Copy,
) -> Tornado {
    let ShapeParams { dimensions, max_value: max, draws, workspace } = params;
    let (size, backend) = (dimensions.n as usize, workspace.backend);
    if max <= NARROW_MAX_CELL {
        Tornado::from_narrow_spiral(size, max, workspace, |cells| {
            fill(cells, empty, draws, backend, sand);
        })
    } else {
        Tornado::from_wide_spiral(size, max, workspace, |cells| {
            fill(cells, empty, draws, backend, sand);
        })
    }
}

fn fill<T: Element, const DRAWS: usize>(
    cells: &mut [T],
    empty: usize,
    rng: &mut CaseRng,
    backend: Backend,
    sand: impl Fn([Draw; DRAWS]) -> u32 + Copy,
) {
    let (empty_cells, drawn_cells) = cells.split_at_mut(empty);
    empty_cells.fill(T::zeroed());
    let cells_at_once = BYTES_AT_ONCE / size_of::<Draw>();
    let mut draws = vec![[Draw::zeroed(); DRAWS]; drawn_cells.len().min(cells_at_once)];
    for cells in drawn_cells.chunks_mut(cells_at_once) {
        let draws = &mut draws[..cells.len()];
        rng.fill(draws.as_flattened_mut());
        backend.vectorise(
            #[inline(always)]
            move || {
                for index in 0..cells.len().min(draws.len()) {
                    cells[index] = T::truncate(sand(draws[index]));
                }
            },
        );
    }
}
