use std::iter::once;

use super::reference::{self, Grid};
use super::{Cells, NARROW_MAX_CELL, Tornado};
use crate::puzzle::Workspace;
use crate::simd::Backend;

/// The grid's cells in the order of the reference's moves.
fn along_the_moves(size: usize, grid: &[u32]) -> Vec<u32> {
    let places = reference::moves(size).map(|step| step.to.0 as usize * size + step.to.1 as usize);
    once(size * size / 2).chain(places).map(|place| grid[place]).collect()
}

fn stored_cells(tornado: &Tornado) -> Vec<u32> {
    let count = tornado.size().pow(2);
    match tornado.cells() {
        Cells::Narrow(cells) => cells[..count].iter().map(|&sand| sand.into()).collect(),
        Cells::Wide(cells) => cells[..count].to_vec(),
    }
}

#[test]
fn every_back_end_stores_a_grid_in_the_order_of_the_moves_and_gives_it_back() {
    // These sizes have up to four bands, with every number of rings inside the first. The last two
    // have strips that are several tiles wide.
    for size in (3..100).step_by(2).chain([161, 175]) {
        for most in [NARROW_MAX_CELL, u16::MAX.into(), 1_000_000_000] {
            let sand = |place: usize| (place as u32).wrapping_mul(2_654_435_761) % (most + 1);
            let grid: Vec<u32> = (0..size * size).map(sand).collect();
            let short_grid: Option<Vec<u16>> =
                grid.iter().map(|&sand| u16::try_from(sand).ok()).collect();
            let expected = along_the_moves(size, &grid);
            for backend in Backend::available() {
                let mut workspace = Workspace { backend, ..Workspace::default() };
                let mut tornadoes = vec![Tornado::from_grid(size, &grid, &mut workspace)];
                if let Some(short_grid) = &short_grid {
                    tornadoes.push(Tornado::from_short_grid(size, short_grid, &mut workspace));
                }
                for tornado in tornadoes {
                    let case = format!("N = {size}, cells up to {most}, on {}", backend.name());
                    assert!(stored_cells(&tornado) == expected, "{case}");
                    assert!(tornado.grid_on(backend) == grid, "{case}");
                }
            }
        }
    }
}

#[test]
fn one_large_cell_anywhere_sets_the_ceiling_and_the_width() {
    for place in 0..81 {
        for sand in [NARROW_MAX_CELL, NARROW_MAX_CELL + 1, 1 << 16] {
            let mut grid = [1; 81];
            grid[place] = sand;
            let tornado = Tornado::from_grid(9, &grid, &mut Workspace::default());
            assert_eq!(tornado.ceiling(), sand);
            assert_eq!(matches!(tornado.cells(), Cells::Wide(_)), sand > NARROW_MAX_CELL);
        }
    }
}

#[test]
fn equal_cells_make_equal_puzzles_in_either_width() {
    let workspace = &mut Workspace::default();
    let wide = Tornado::from_wide_spiral(3, 1_000_000, workspace, |cells| cells.fill(7));
    assert_eq!(wide, Tornado::from_grid(3, &[7; 9], workspace));
    assert_ne!(wide, Tornado::from_grid(3, &[8; 9], workspace));
}

#[test]
fn the_first_move_scatters_as_the_statement_draws_it() {
    let mut grid = [0_u32; 25];
    grid[11] = 100;
    let mut after = Grid::new(&Tornado::from_grid(5, &grid, &mut Workspace::default()));
    after.scatter(reference::moves(5).next().unwrap());
    let expected =
        [[0, 2, 0, 0, 0], [10, 7, 1, 0, 0], [55, 0, 0, 0, 0], [10, 7, 1, 0, 0], [0, 2, 0, 0, 0]];
    assert_eq!((after.sand, after.outside), (expected.concat(), 5));
}
