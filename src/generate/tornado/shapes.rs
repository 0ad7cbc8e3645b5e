//! The shapes of generated tornadoes. Cells are drawn in spiral order, and the centre is 0.

use crate::generate::RangeList;
use crate::generate::shape::{Shape, ShapeParams};
use crate::puzzle::Dimensions;
use crate::puzzle::tornado::NARROW_MAX_CELL;
use crate::puzzle::tornado::Tornado;
use crate::rng::CaseRng;

/// Up to this largest value, a uniform cell is drawn from two bytes. Seeds depend on it.
const TWO_BYTE_MAX_VALUE: u32 = 1_000;
const _: () = assert!(TWO_BYTE_MAX_VALUE <= NARROW_MAX_CELL as u32);

pub const SHAPES: &[Shape<Tornado>] = &[
    Shape { name: "uniform", about: "every cell drawn evenly", make: uniform },
    Shape {
        name: "all-zero",
        about: "no sand at all",
        make: |params| cell_by_cell(params, |_, _, _| 0),
    },
    Shape {
        name: "all-max",
        about: "every cell at the largest value",
        make: |params| cell_by_cell(params, |_, max, _| max),
    },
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
    if params.max_value > TWO_BYTE_MAX_VALUE {
        return cell_by_cell(params, |draws, max, _| draws.within(0..=max));
    }
    let backend = params.workspace.backend;
    Tornado::from_narrow_spiral(params.dimensions.n as usize, params.workspace, |cells| {
        params.draws.fill_below(params.max_value as u16 + 1, cells, backend);
        cells[0] = 0;
    })
}

fn sparse(params: ShapeParams<'_>) -> Tornado {
    cell_by_cell(params, |draws, max, _| match draws.two_below(10, max) {
        (0, sand) => max.min(sand + 1),
        _ => 0,
    })
}

fn border(params: ShapeParams<'_>) -> Tornado {
    let inner_cells = (params.dimensions.n as usize - 2).pow(2);
    cell_by_cell(
        params,
        |draws, max, visit| if visit < inner_cells { 0 } else { draws.within(0..=max) },
    )
}

fn rounding(params: ShapeParams<'_>) -> Tornado {
    cell_by_cell(params, |draws, max, _| {
        let (percent, just_below) = draws.two_below(5, 2);
        let percent = [1, 2, 5, 7, 10][percent as usize];
        let share = draws.within(1..=(max * percent / 100).max(1));
        max.min((100 * share).div_ceil(percent) - just_below)
    })
}

/// `sand` gets the draws, the largest value and the cell's place in the spiral.
fn cell_by_cell(
    params: ShapeParams<'_>,
    sand: impl Fn(&mut CaseRng, u64, usize) -> u64,
) -> Tornado {
    let (size, max) = (params.dimensions.n as usize, u64::from(params.max_value));
    let cells = (0..size * size)
        .map(|visit| if visit == 0 { 0 } else { sand(params.draws, max, visit) as u32 });
    Tornado::from_spiral(size, cells.collect(), params.workspace)
}
