//! A tornado puzzle, with its cells in the order that the tornado visits them.
//!
//! That order does not depend on `N`: a smaller grid's spiral is the start of a larger one's.
//! So kernels read memory straight through, and puzzles of different sizes can share a vector.

use std::fmt;

use super::rows::for_each_strip;
use super::unwind::Unwind;
use crate::puzzle::Workspace;
use crate::simd::{Backend, Element};
use crate::support::arena::Piece;

/// The largest cell that is stored in 16 bits. Sand gathers as it is scattered, and with larger
/// cells it could outgrow a 16-bit lane; `kernel/formulas.rs` checks that.
pub const NARROW_MAX_CELL: u32 = 9_000;
/// Zeros after the last cell, so that a vector load of eight cells may run past it.
pub const PADDING: usize = 8;

/// Cells in spiral order, from the centre, and then [`PADDING`].
#[derive(Clone)]
pub enum Cells {
    /// No cell is above [`NARROW_MAX_CELL`].
    Narrow(Piece<u16>),
    Wide(Piece<u32>),
}

impl Cells {
    /// How many tornadoes with such cells share a vector.
    pub fn lanes(&self) -> usize {
        match self {
            Self::Narrow(_) => u16::LANES,
            Self::Wide(_) => u32::LANES,
        }
    }
}

#[derive(Clone)]
pub struct Tornado {
    size: usize,
    /// No cell is larger. The kernels choose their arithmetic by it, without reading the cells.
    ceiling: u32,
    cells: Cells,
}

impl Tornado {
    /// From `size × size` supported values, row after row.
    pub fn from_grid(size: usize, grid: &[u32], workspace: &mut Workspace) -> Self {
        Self::unwound(size, grid, workspace)
    }

    /// The same from 16-bit values, which are half as much to read.
    pub fn from_short_grid(size: usize, grid: &[u16], workspace: &mut Workspace) -> Self {
        Self::unwound(size, grid, workspace)
    }

    fn unwound<T: Element>(size: usize, grid: &[T], workspace: &mut Workspace) -> Self {
        let backend = workspace.backend;
        let ceiling = largest(grid, backend);
        if ceiling <= NARROW_MAX_CELL {
            Self::from_narrow_spiral(size, ceiling, workspace, |cells| {
                backend.run(Unwind { size, grid, cells });
            })
        } else {
            Self::from_wide_spiral(size, ceiling, workspace, |cells| {
                backend.run(Unwind { size, grid, cells });
            })
        }
    }

    /// From `size × size` supported values, in spiral order.
    pub fn from_spiral(size: usize, cells: Vec<u32>, workspace: &mut Workspace) -> Self {
        let ceiling = largest(&cells, workspace.backend);
        if ceiling > NARROW_MAX_CELL {
            return Self::from_wide_spiral(size, ceiling, workspace, |wide| {
                wide.copy_from_slice(&cells);
            });
        }
        Self::from_narrow_spiral(size, ceiling, workspace, |narrow| {
            narrow.iter_mut().zip(cells).for_each(|(cell, sand)| *cell = sand as u16);
        })
    }

    /// `write` sets every cell, in spiral order, to at most `ceiling`, which in turn is at most
    /// [`NARROW_MAX_CELL`].
    pub fn from_narrow_spiral(
        size: usize,
        ceiling: u32,
        workspace: &mut Workspace,
        write: impl FnOnce(&mut [u16]),
    ) -> Self {
        assert!(ceiling <= NARROW_MAX_CELL);
        Self { size, ceiling, cells: Cells::Narrow(padded(size, ceiling, workspace, write)) }
    }

    /// `write` sets every cell, in spiral order, to at most `ceiling`, which is a supported value.
    pub fn from_wide_spiral(
        size: usize,
        ceiling: u32,
        workspace: &mut Workspace,
        write: impl FnOnce(&mut [u32]),
    ) -> Self {
        Self { size, ceiling, cells: Cells::Wide(padded(size, ceiling, workspace, write)) }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// A value that no cell exceeds, though none need reach it.
    pub fn ceiling(&self) -> u32 {
        self.ceiling
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// The cells, row after row.
    pub fn grid(&self) -> Vec<u32> {
        self.grid_on(Backend::chosen())
    }

    pub(super) fn grid_on(&self, backend: Backend) -> Vec<u32> {
        let mut grid = Vec::with_capacity(self.size * self.size);
        match &self.cells {
            Cells::Narrow(cells) => for_each_strip(self.size, cells, backend, |rows| {
                grid.extend(rows.iter().map(|&sand| u32::from(sand)));
            }),
            Cells::Wide(cells) => {
                for_each_strip(self.size, cells, backend, |rows| grid.extend(rows))
            }
        }
        grid
    }
}

/// The cells that `write` sets, and then the padding.
fn padded<T: Element>(
    size: usize,
    ceiling: u32,
    workspace: &mut Workspace,
    write: impl FnOnce(&mut [T]),
) -> Piece<T> {
    workspace.arena.fill(size * size + PADDING, |room| {
        let (cells, padding) = room.split_at_mut(size * size);
        write(cells);
        debug_assert!(cells.iter().all(|&sand| sand.into() <= ceiling));
        padding.fill(T::zeroed());
    })
}

fn largest<T: Element>(values: &[T], backend: Backend) -> u32 {
    backend.vectorise(
        #[inline(always)]
        || {
            let mut largest = T::zeroed();
            for &value in values {
                largest = largest.max(value);
            }
            largest.into()
        },
    )
}

impl PartialEq for Tornado {
    fn eq(&self, other: &Self) -> bool {
        match (&self.cells, &other.cells) {
            (Cells::Narrow(ours), Cells::Narrow(theirs)) => ours[..] == theirs[..],
            (Cells::Wide(ours), Cells::Wide(theirs)) => ours[..] == theirs[..],
            // A generated puzzle is stored as its recipe allows, even if its cells came out small.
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
