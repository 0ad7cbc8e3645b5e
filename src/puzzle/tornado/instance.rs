//! A tornado puzzle, with its cells in the order that the tornado visits them.
//!
//! That order does not depend on `N`: a smaller grid's spiral is the start of a larger one's.
//! So kernels read memory straight through, and puzzles of different sizes can share a vector.

use std::fmt;

use super::kernel::shares::NARROW_MAX_CELL;
use super::spiral;
use crate::puzzle::Workspace;
use crate::simd::{Task, Vectors};
use crate::support::arena::Piece;

/// Zeros after the last cell, so that vector loads may run past it.
const PADDING: usize = 8;

#[derive(Clone)]
pub struct Tornado {
    size: usize,
    cells: Cells,
}

/// Cells in spiral order, from the centre, and then [`PADDING`].
#[derive(Clone)]
pub enum Cells {
    /// No cell is above [`NARROW_MAX_CELL`].
    Narrow(Piece),
    Wide(Vec<u32>),
}

impl Tornado {
    /// `write` sets every cell, in spiral order, to at most [`NARROW_MAX_CELL`].
    pub fn from_narrow_spiral(
        size: usize,
        workspace: &mut Workspace,
        write: impl FnOnce(&mut [u16]),
    ) -> Self {
        let cells = workspace.arena.fill(size * size + PADDING, |room| {
            let (cells, padding) = room.split_at_mut(size * size);
            write(cells);
            padding.fill(0);
        });
        Self { size, cells: Cells::Narrow(cells) }
    }

    pub fn from_spiral(size: usize, mut cells: Vec<u32>, workspace: &mut Workspace) -> Self {
        if cells.iter().all(|&sand| sand <= u32::from(NARROW_MAX_CELL)) {
            return Self::from_narrow_spiral(size, workspace, |narrow| {
                narrow.iter_mut().zip(cells).for_each(|(cell, sand)| *cell = sand as u16);
            });
        }
        cells.reserve_exact(PADDING);
        cells.extend([0; PADDING]);
        Self { size, cells: Cells::Wide(cells) }
    }

    /// From `size × size` supported values, row after row.
    pub fn from_grid<T: Copy + Into<u32>>(
        size: usize,
        grid: &[T],
        workspace: &mut Workspace,
    ) -> Self {
        let mut cells = Vec::with_capacity(grid.len() + PADDING);
        spiral::places(size).for_each(|place| cells.push(grid[place].into()));
        Self::from_spiral(size, cells, workspace)
    }

    pub(super) fn from_short_grid(size: usize, grid: &[u16], workspace: &mut Workspace) -> Self {
        let backend = workspace.backend;
        if backend.run(Largest(grid)) > NARROW_MAX_CELL {
            return Self::from_grid(size, grid, workspace);
        }
        Self::from_narrow_spiral(size, workspace, |cells| {
            backend.run(spiral::Unwind { size, grid, cells })
        })
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub(super) fn cells(&self) -> &Cells {
        &self.cells
    }

    pub(super) fn centre(&self) -> u32 {
        self.cell(0)
    }

    /// The cells, row after row.
    pub fn grid(&self) -> Vec<u32> {
        let mut grid = vec![0; self.size * self.size];
        spiral::places(self.size)
            .enumerate()
            .for_each(|(visit, place)| grid[place] = self.cell(visit));
        grid
    }

    fn cell(&self, visit: usize) -> u32 {
        match &self.cells {
            Cells::Narrow(cells) => cells[visit].into(),
            Cells::Wide(cells) => cells[visit],
        }
    }
}

struct Largest<'a>(&'a [u16]);

impl Task for Largest<'_> {
    type Output = u16;

    #[inline(always)]
    fn run<V: Vectors>(self, _: V) -> u16 {
        let mut largest = 0;
        for &value in self.0 {
            largest = largest.max(value);
        }
        largest
    }
}

impl PartialEq for Tornado {
    fn eq(&self, other: &Self) -> bool {
        match (&self.cells, &other.cells) {
            (Cells::Narrow(ours), Cells::Narrow(theirs)) => ours[..] == theirs[..],
            _ => self.grid() == other.grid(),
        }
    }
}

impl Eq for Tornado {}

impl fmt::Debug for Tornado {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.grid().chunks(self.size)).finish()
    }
}
