//! From spiral order back to a grid's rows, one at a time, so that no grid is ever held.
//!
//! A row is one leg to the west or the east. Each cell left of that leg lies on a leg to the
//! south, and each cell right of it on a leg to the north:
//!
//! ```text
//!    9   8   7 |  6  19      west, then a cell each of two legs to the north
//!   11   2 | 3   4 | 17      a cell each of two legs to the south, east, and one to the north
//! ```

use std::convert::identity;

use super::spiral::{Heading, Leg, copy_reversed};

/// Calls `take` with each row from the top, given a grid's `cells` in spiral order.
pub fn for_each_row<T: Copy>(size: usize, cells: &[T], mut take: impl FnMut(&[T])) {
    let middle = size / 2;
    let top_visits: Vec<usize> = (0..size).map(|column| top_visit(size, column)).collect();
    let mut values = vec![cells[0]; size];
    for row in 0..size {
        let leg = if row <= middle {
            Leg::new(size, middle - row, Heading::West)
        } else {
            Leg::new(size, row - middle - 1, Heading::East)
        };
        let is_westward = leg.heading == Heading::West;
        let leg_start = if is_westward { leg.column + 1 - leg.len } else { leg.column };
        let leg_end = leg_start + leg.len;

        for (value, top) in values[..leg_start].iter_mut().zip(&top_visits) {
            *value = cells[top.wrapping_add(row)];
        }
        let leg_cells = &cells[leg.visit..][..leg.len];
        if is_westward {
            copy_reversed(leg_cells, &mut values[leg_start..leg_end], identity);
        } else {
            values[leg_start..leg_end].copy_from_slice(leg_cells);
        }
        for (value, top) in values[leg_end..].iter_mut().zip(&top_visits[leg_end..]) {
            *value = cells[top - row];
        }
        take(&values);
    }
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
