//! Simpler tornadoes that may fail in the same way.

use crate::hunt::huntable::{Candidates, Tactic, ever_closer_below, ever_smaller_parts};
use crate::puzzle::Workspace;
use crate::puzzle::tornado::Tornado;

pub const CUTS: &[Tactic<Tornado>] = &[with_fewer_rings, with_fewer_heaps];
pub const SIMPLIFICATIONS: &[Tactic<Tornado>] = &[with_lower_heaps];

/// Amounts whose shares are easy to work out.
const ROUND_AMOUNTS: [u32; 6] = [1, 10, 20, 50, 100, 200];

/// The cells that hold sand.
fn heaps(grid: &[u32]) -> Vec<usize> {
    (0..grid.len()).filter(|&cell| grid[cell] > 0).collect()
}

/// `N`, the number of cells with sand, how many of those hold no round amount, and the total sand.
pub fn size_key(tornado: &Tornado) -> [u64; 4] {
    let grid = tornado.grid();
    let awkward = grid.iter().filter(|&&sand| sand > 0 && !ROUND_AMOUNTS.contains(&sand)).count();
    let sand = grid.iter().copied().map(u64::from).sum();
    [tornado.size() as u64, heaps(&grid).len() as u64, awkward as u64, sand]
}

pub fn fits_on_paper(tornado: &Tornado) -> bool {
    tornado.size() <= 5 && heaps(&tornado.grid()).len() <= 3
}

pub fn from_grid(size: usize, grid: &[u32]) -> Tornado {
    Tornado::from_grid(size, grid, &mut Workspace::default())
}

/// Drops the middle rows and columns, which keeps the edges, or else the outer ones.
fn with_fewer_rings(tornado: &Tornado) -> Candidates<'_, Tornado> {
    let size = tornado.size();
    let grid = tornado.grid();
    let rings = ever_closer_below(size as u64 / 2, 1).map(|rings| rings as usize);
    let ways = rings.flat_map(|rings| [(rings, true), (rings, false)]);
    Box::new(ways.map(move |(rings, keeps_edges)| {
        let smaller = 2 * rings + 1;
        let dropped = size / 2 - rings;
        let old = |line: usize| match line.cmp(&rings) {
            std::cmp::Ordering::Less if keeps_edges => line,
            std::cmp::Ordering::Greater if keeps_edges => line + 2 * dropped,
            _ => line + dropped,
        };
        let cell = |cell: usize| grid[old(cell / smaller) * size + old(cell % smaller)];
        from_grid(smaller, &(0..smaller * smaller).map(cell).collect::<Vec<_>>())
    }))
}

fn with_fewer_heaps(tornado: &Tornado) -> Candidates<'_, Tornado> {
    let grid = tornado.grid();
    let heaps = heaps(&grid);
    Box::new(ever_smaller_parts(heaps.len()).map(move |part| {
        let mut grid = grid.clone();
        heaps[part].iter().for_each(|&cell| grid[cell] = 0);
        from_grid(tornado.size(), &grid)
    }))
}

fn with_lower_heaps(tornado: &Tornado) -> Candidates<'_, Tornado> {
    Box::new(heaps(&tornado.grid()).into_iter().flat_map(move |cell| {
        let mut grid = tornado.grid();
        let lower = ever_closer_below(grid[cell].into(), 1).map(|sand| sand as u32);
        ROUND_AMOUNTS.into_iter().chain(lower).map(move |sand| {
            grid[cell] = sand;
            from_grid(tornado.size(), &grid)
        })
    }))
}
