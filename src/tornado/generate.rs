//! The shapes of generated tornadoes. Cells are drawn in spiral order, and the centre is 0.

use super::Tornado;
use super::shares::NARROW_MAX_CELL;
use crate::generate::Recipe;
use crate::rng::Draws;
use crate::rules::{Dimensions, Order, Shape};

/// Up to this largest value, a uniform cell is drawn from two bytes. Seeds depend on it.
const TWO_BYTE_MAX_VALUE: u32 = 1_000;
const _: () = assert!(TWO_BYTE_MAX_VALUE <= NARROW_MAX_CELL as u32);

pub const SHAPES: &[Shape<Tornado>] = &[
    Shape { name: "uniform", about: "every cell drawn evenly", make: uniform },
    Shape {
        name: "all-zero",
        about: "no sand at all",
        make: |order| cell_by_cell(order, |_, _, _| 0),
    },
    Shape {
        name: "all-max",
        about: "every cell at the largest value",
        make: |order| cell_by_cell(order, |_, max, _| max),
    },
    Shape { name: "sparse", about: "sand in about one cell of ten", make: sparse },
    Shape { name: "border", about: "sand only in the outermost cells", make: border },
    Shape {
        name: "rounding",
        about: "cells at, or just below, a value where a share gains a grain",
        make: rounding,
    },
];

pub fn draw_dimensions(recipe: &Recipe, number: u64, draws: &mut Draws) -> Dimensions {
    let sizes = recipe.choices()[0].range_for(number);
    let rings = draws.within(sizes.start() / 2..=(sizes.end() - 1) / 2);
    Dimensions { n: 2 * rings + 1, m: None, k: None }
}

fn uniform(order: Order<'_>) -> Tornado {
    if order.max_value > TWO_BYTE_MAX_VALUE {
        return cell_by_cell(order, |draws, max, _| draws.within(0..=max));
    }
    let backend = order.workspace.backend;
    Tornado::from_narrow_spiral(order.dimensions.n as usize, order.workspace, |cells| {
        order.draws.fill_below(order.max_value as u16 + 1, cells, backend);
        cells[0] = 0;
    })
}

fn sparse(order: Order<'_>) -> Tornado {
    cell_by_cell(order, |draws, max, _| match draws.two_below(10, max) {
        (0, sand) => max.min(sand + 1),
        _ => 0,
    })
}

fn border(order: Order<'_>) -> Tornado {
    let inner_cells = (order.dimensions.n as usize - 2).pow(2);
    cell_by_cell(
        order,
        |draws, max, visit| if visit < inner_cells { 0 } else { draws.within(0..=max) },
    )
}

fn rounding(order: Order<'_>) -> Tornado {
    cell_by_cell(order, |draws, max, _| {
        let (percent, just_below) = draws.two_below(5, 2);
        let percent = [1, 2, 5, 7, 10][percent as usize];
        let share = draws.within(1..=(max * percent / 100).max(1));
        max.min((100 * share).div_ceil(percent) - just_below)
    })
}

/// `sand` gets the draws, the largest value and the cell's place in the spiral.
fn cell_by_cell(order: Order<'_>, sand: impl Fn(&mut Draws, u64, usize) -> u64) -> Tornado {
    let (size, max) = (order.dimensions.n as usize, u64::from(order.max_value));
    let cells = (0..size * size)
        .map(|visit| if visit == 0 { 0 } else { sand(order.draws, max, visit) as u32 });
    Tornado::from_spiral(size, cells.collect(), order.workspace)
}
