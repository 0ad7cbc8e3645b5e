//! From spiral order back to a grid's rows, a few at a time, so that no grid is ever held.
//!
//! A row is one leg to the west or the east. Each cell left of that leg lies on a leg to the
//! south, and each cell right of it on a leg to the north:
//!
//! ```text
//!    9   8   7 | 6  19      west, then a cell each of two legs to the north
//!   11   2 | 3   4 | 17     a cell each of two legs to the south, east, and one to the north
//! ```
//!
//! The columns that cross all the rows of a *strip* go through the vector transpose. What is left
//! between them and each row's own leg is copied singly.

use std::convert::identity;
use std::ops::Range;

use super::spiral::{Heading, Leg, copy_reversed};
use crate::simd::{Backend, Element, FixedLanes, Streams, Task, Vectors};

/// The rows in a strip: a multiple of the eight that one transpose gives.
const STRIP: usize = 16;

/// Calls `take` with some whole rows at a time, from the top, given a grid's `cells` in spiral order.
pub fn for_each_strip<T: Element>(
    size: usize,
    cells: &[T],
    backend: Backend,
    mut take: impl FnMut(&[T]),
) {
    let top_visits: Vec<usize> = (0..size).map(|column| top_visit(size, column)).collect();
    let mut values = vec![T::zeroed(); STRIP.min(size) * size];
    for top in (0..size).step_by(STRIP) {
        let rows = top..size.min(top + STRIP);
        let values = &mut values[..rows.len() * size];
        backend.run(Strip { size, cells, top_visits: &top_visits, rows, values });
        take(values);
    }
}

/// Fills `values` with some consecutive `rows`.
struct Strip<'a, T> {
    size: usize,
    cells: &'a [T],
    /// [`top_visit`] of each column.
    top_visits: &'a [usize],
    rows: Range<usize>,
    values: &'a mut [T],
}

impl<T: Element> Task for Strip<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(mut self, vectors: V) {
        let size = self.size;
        // The legs of rows grow away from the middle, so the first or the last reaches furthest.
        let first = columns_of(leg_in_row(size, self.rows.start));
        let last = columns_of(leg_in_row(size, self.rows.end - 1));
        let left = self.transpose(vectors, 0..first.start.min(last.start), Heading::South);
        let right = self.transpose(vectors, first.end.max(last.end)..size, Heading::North);

        for (row, values) in self.rows.zip(self.values.chunks_exact_mut(size)) {
            let leg = leg_in_row(size, row);
            let columns = columns_of(leg);
            let southward = left..columns.start;
            for (value, top) in
                values[southward.clone()].iter_mut().zip(&self.top_visits[southward])
            {
                *value = self.cells[top.wrapping_add(row)];
            }
            let northward = columns.end..size - right;
            for (value, top) in
                values[northward.clone()].iter_mut().zip(&self.top_visits[northward])
            {
                *value = self.cells[top - row];
            }
            let leg_cells = &self.cells[leg.visit..][..leg.len];
            if leg.heading == Heading::West {
                copy_reversed(leg_cells, &mut values[columns], identity);
            } else {
                values[columns].copy_from_slice(leg_cells);
            }
        }
    }
}

impl<T: Element> Strip<'_, T> {
    /// Copies `columns`, whose legs have this heading, if they are enough to fill a vector and the
    /// strip is whole. Returns how many it copied.
    #[inline(always)]
    fn transpose<V: Vectors>(
        &mut self,
        vectors: V,
        columns: Range<usize>,
        heading: Heading,
    ) -> usize {
        if columns.len() < T::LANES || self.rows.len() < STRIP {
            return 0;
        }
        let is_southward = heading == Heading::South;
        for left in columns.clone().step_by(T::LANES) {
            // The last tile overlaps the one before, so as to end where the columns do.
            let left = left.min(columns.end - T::LANES);
            let top_visits = &self.top_visits[left..][..T::LANES];
            // Each lane reads one column, in the order that the tornado crosses the rows.
            let legs = Streams::new(T::LANES, |lane| {
                let visit = if is_southward {
                    top_visits[lane].wrapping_add(self.rows.start)
                } else {
                    top_visits[lane] - (self.rows.end - 1)
                };
                &self.cells[visit..][..STRIP]
            });
            for crossed in (0..STRIP).step_by(8) {
                let tile = T::transpose(vectors, &legs, crossed);
                for (step, lanes) in (crossed..).zip(&tile) {
                    let row = if is_southward { step } else { STRIP - 1 - step };
                    let place = row * self.size + left;
                    self.values[place..][..T::LANES].copy_from_slice(lanes.as_slice());
                }
            }
        }
        columns.len()
    }
}

/// The leg to the west or the east that lies in a row.
#[inline(always)]
fn leg_in_row(size: usize, row: usize) -> Leg {
    let middle = size / 2;
    if row <= middle {
        Leg::new(size, middle - row, Heading::West)
    } else {
        Leg::new(size, row - middle - 1, Heading::East)
    }
}

/// The columns that a leg to the west or the east covers.
#[inline(always)]
fn columns_of(leg: Leg) -> Range<usize> {
    let left = if leg.heading == Heading::West { leg.column + 1 - leg.len } else { leg.column };
    left..left + leg.len
}

/// The visit that a column's leg would have in row 0, if it reached that far. From there, each row
/// is one visit later on a leg to the south, and one earlier on a leg to the north.
fn top_visit(size: usize, column: usize) -> usize {
    let middle = size / 2;
    if column < middle {
        let leg = Leg::new(size, middle - 1 - column, Heading::South);
        // For an inner ring this is below zero, until the row is added.
        leg.visit.wrapping_sub(leg.row)
    } else if column > middle {
        let leg = Leg::new(size, column - middle - 1, Heading::North);
        leg.visit + leg.row
    } else {
        // The centre is on no leg. It serves as a leg to the north with visit 0 in the middle row.
        middle
    }
}
