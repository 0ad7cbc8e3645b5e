//! Between rows and the order of the spiral.

use std::iter::once;

use crate::simd::{Streams, Task, U16_LANES, U16Lanes, Vectors};

/// A straight part of the spiral, without the cell that it starts from.
#[derive(Clone, Copy)]
struct Leg {
    /// The place of its first cell in the spiral.
    visit: usize,
    /// The place of its first cell in the grid, counted row after row.
    place: usize,
    step: isize,
    len: usize,
}

impl Leg {
    /// Legs count from 0: west, south, east, north, and west again.
    #[inline(always)]
    fn new(size: usize, number: usize) -> Self {
        let (middle, ring, pairs) = (size / 2, number / 4, number / 2);
        let (row, column, step) = match number % 4 {
            0 => (middle - ring, middle + ring - 1, -1),
            1 => (middle - ring + 1, middle - ring - 1, size as isize),
            2 => (middle + ring + 1, middle - ring, 1),
            _ => (middle + ring, middle + ring + 1, -(size as isize)),
        };
        let visit = 1 + (pairs + 1) * (pairs + number % 2);
        Self { visit, place: row * size + column, step, len: (pairs + 1).min(size - 1) }
    }

    #[inline(always)]
    fn place_of(self, cell: usize) -> usize {
        self.place.wrapping_add_signed(self.step * cell as isize)
    }
}

/// The grid's places in the order of the spiral, from the centre.
pub fn places(size: usize) -> impl Iterator<Item = usize> {
    let legs = (0..2 * size - 1).map(move |number| Leg::new(size, number));
    once(size * size / 2)
        .chain(legs.flat_map(|leg| (0..leg.len).map(move |cell| leg.place_of(cell))))
}

/// Copies a grid into spiral order. Rows are copied whole; columns go eight at a time through
/// the vector transpose, as one at a time would touch a cache line for each cell.
pub struct Unwind<'a> {
    pub size: usize,
    pub grid: &'a [u16],
    pub cells: &'a mut [u16],
}

impl Task for Unwind<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(mut self, vectors: V) {
        let (size, rings) = (self.size, self.size / 2);
        self.cells[0] = self.grid[size * size / 2];
        // The rings inside the first band have columns shorter than a vector.
        let bands = rings.saturating_sub(U16_LANES / 2) / 8;
        let first_banded = rings - 8 * bands;
        for number in (0..4 * first_banded).step_by(2) {
            self.copy_row(Leg::new(size, number));
            let leg = Leg::new(size, number + 1);
            self.copy_cells(leg, 0..leg.len);
        }
        // A band's four sides are neighbours in the spiral, so they are written together.
        for first in (4 * first_banded..4 * rings).step_by(32) {
            for number in (first..first + 32).step_by(2) {
                self.copy_row(Leg::new(size, number));
            }
            for heading in [1, 3] {
                self.copy_band(vectors, first + heading);
            }
        }
        self.copy_row(Leg::new(size, 4 * rings));
    }
}

impl Unwind<'_> {
    #[inline(always)]
    fn copy_row(&mut self, leg: Leg) {
        let cells = &mut self.cells[leg.visit..][..leg.len];
        if leg.step == 1 {
            cells.copy_from_slice(&self.grid[leg.place..][..leg.len]);
        } else {
            let row = &self.grid[leg.place + 1 - leg.len..][..leg.len];
            for (cell, &sand) in cells.iter_mut().zip(row.iter().rev()) {
                *cell = sand;
            }
        }
    }

    #[inline(always)]
    fn copy_cells(&mut self, leg: Leg, range: std::ops::Range<usize>) {
        for cell in range {
            self.cells[leg.visit + cell] = self.grid[leg.place_of(cell)];
        }
    }

    /// Copies a column leg and the seven outside it. Each is a cell longer at both ends.
    #[inline(always)]
    fn copy_band<V: Vectors>(&mut self, vectors: V, number: usize) {
        let inner = Leg::new(self.size, number);
        let southward = inner.step > 0;
        let mut starts = [0; 8];
        for outward in 0..8 {
            let leg = Leg::new(self.size, number + 4 * outward);
            self.copy_cells(leg, 0..outward);
            self.copy_cells(leg, leg.len - outward..leg.len);
            starts[if southward { 7 - outward } else { outward }] = leg.visit + outward;
        }

        let stride = self.size;
        let mut rows = [self.grid; U16_LANES];
        for (lane, row) in rows.iter_mut().enumerate() {
            *row = &self.grid[stride * if southward { lane } else { U16_LANES - 1 - lane }..];
        }
        let rows = Streams::new(rows);
        for cell in (0..inner.len).step_by(U16_LANES) {
            let cell = cell.min(inner.len - U16_LANES);
            let top_left = if southward {
                inner.place_of(cell) - 7
            } else {
                inner.place_of(cell + U16_LANES - 1)
            };
            let columns = vectors.transpose(&rows, top_left);
            for index in 0..8 {
                let (start, column) = (starts[index], columns[index]);
                self.cells[start + cell..][..U16_LANES].copy_from_slice(&column.to_array());
            }
        }
    }
}
