//! Where each straight part of the spiral lies in the grid.
//!
//! A cell's *visit* is its number in spiral order, and its *place* is its number when the grid is
//! counted row after row. These are the visits for `N` = 5:
//!
//! ```text
//!   24 23 22 21 20      ring 0: west 1, south 2, east 3–4, north 5–6
//!    9  8  7  6 19      ring 1: west 7–9, south 10–12, east 13–16, north 17–20
//!   10  1  0  5 18      ring 2: west 21–24, which the edge of the grid cuts short
//!   11  2  3  4 17
//!   12 13 14 15 16
//! ```

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    West,
    South,
    East,
    North,
}

/// A straight part of the spiral, without the cell that it starts from.
#[derive(Clone, Copy)]
pub struct Leg {
    pub heading: Heading,
    /// The visit, row and column of its first cell.
    pub visit: usize,
    pub row: usize,
    pub column: usize,
    pub len: usize,
    size: usize,
}

impl Leg {
    #[inline(always)]
    pub fn new(size: usize, ring: usize, heading: Heading) -> Self {
        let middle = size / 2;
        // The visits so far fill a square with this side, but for the 2·ring cells of its top row
        // that lie left of the corner.
        let side = 2 * ring + 1;
        let first_visit = side * side - 2 * ring;
        let (row, column, visits_before, len) = match heading {
            Heading::West => (middle - ring, middle + ring - 1, 0, side.min(size - 1)),
            Heading::South => (middle - ring + 1, middle - ring - 1, side, side),
            Heading::East => (middle + ring + 1, middle - ring, 2 * side, side + 1),
            Heading::North => (middle + ring, middle + ring + 1, 3 * side + 1, side + 1),
        };
        Self { heading, visit: first_visit + visits_before, row, column, len, size }
    }

    /// The place of the cell that lies `steps` after its first.
    #[inline(always)]
    pub fn place_after(self, steps: usize) -> usize {
        let first = self.row * self.size + self.column;
        match self.heading {
            Heading::West => first - steps,
            Heading::South => first + steps * self.size,
            Heading::East => first + steps,
            Heading::North => first - steps * self.size,
        }
    }
}

/// Copies `from` into `to`, last cell first, as a leg to the west runs against its row.
#[inline(always)]
pub fn copy_reversed<F: Copy, T>(from: &[F], to: &mut [T], convert: impl Fn(F) -> T) {
    for (to, &from) in to.iter_mut().zip(from.iter().rev()) {
        *to = convert(from);
    }
}
