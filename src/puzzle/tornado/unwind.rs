//! From a grid's rows to spiral order.
//!
//! A leg along a row is copied whole. A leg along a column would touch a cache line for each cell,
//! so eight neighbouring rings, a *band*, go through the vector transpose together. The band's
//! innermost leg sets the rows that are transposed. The legs outside it are longer, by a cell more
//! at each end, and those ends are copied singly:
//!
//! ```text
//!   e . . .      the legs to the south in a band, drawn four wide
//!   e e . .
//!   e e e .      e  an end, copied singly
//!   T T T T      T  transposed, a vector's worth of rows at a time
//!   T T T T
//!   e e e .
//! ```

use std::ops::Range;

use super::spiral::{Heading, Leg, copy_reversed};
use crate::simd::{Element, FixedLanes, Streams, Task, Vectors};

/// The rings in a band: the columns that one transpose gives.
const BAND: usize = 8;

/// Copies `grid` into `cells`, whose type can hold all its values.
pub struct Unwind<'a, G, C> {
    pub size: usize,
    pub grid: &'a [G],
    pub cells: &'a mut [C],
}

impl<G: Element, C: Element> Task for Unwind<'_, G, C> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vectors>(mut self, vectors: V) {
        let size = self.size;
        let rings = size / 2;
        // A ring's columns have at least 2·ring + 1 cells, and a band's must fill a vector.
        let bands = rings.saturating_sub(G::LANES / 2) / BAND;
        let first_in_a_band = rings - BAND * bands;

        self.cells[0] = convert(self.grid[size * size / 2]);
        for ring in 0..first_in_a_band {
            self.copy_rows(ring);
            for heading in [Heading::South, Heading::North] {
                let leg = Leg::new(size, ring, heading);
                self.copy_singly(leg, 0..leg.len);
            }
        }
        // A band's four sides are neighbours in the spiral, so they are written together.
        for innermost in (first_in_a_band..rings).step_by(BAND) {
            for ring in innermost..innermost + BAND {
                self.copy_rows(ring);
            }
            self.copy_band(vectors, innermost, Heading::South);
            self.copy_band(vectors, innermost, Heading::North);
        }
        self.copy_westward(rings);
    }
}

impl<G: Element, C: Element> Unwind<'_, G, C> {
    #[inline(always)]
    fn copy_rows(&mut self, ring: usize) {
        self.copy_westward(ring);
        let leg = Leg::new(self.size, ring, Heading::East);
        let row = &self.grid[leg.place_after(0)..][..leg.len];
        copy(row, &mut self.cells[leg.visit..]);
    }

    #[inline(always)]
    fn copy_westward(&mut self, ring: usize) {
        let leg = Leg::new(self.size, ring, Heading::West);
        let row = &self.grid[leg.place_after(leg.len - 1)..][..leg.len];
        copy_reversed(row, &mut self.cells[leg.visit..][..leg.len], convert);
    }

    #[inline(always)]
    fn copy_singly(&mut self, leg: Leg, steps: Range<usize>) {
        for step in steps {
            self.cells[leg.visit + step] = convert(self.grid[leg.place_after(step)]);
        }
    }

    /// Copies the legs of one heading, south or north, in the band that starts at `innermost`.
    #[inline(always)]
    fn copy_band<V: Vectors>(&mut self, vectors: V, innermost: usize, heading: Heading) {
        let size = self.size;
        let is_southward = heading == Heading::South;

        // For each column from the left, the visit of its first cell that is transposed.
        let mut first_visits = [0; BAND];
        for outward in 0..BAND {
            let leg = Leg::new(size, innermost + outward, heading);
            self.copy_singly(leg, 0..outward);
            self.copy_singly(leg, leg.len - outward..leg.len);
            let column = if is_southward { BAND - 1 - outward } else { outward };
            first_visits[column] = leg.visit + outward;
        }

        // Each lane reads one row of a tile, in the order that the tornado crosses them.
        let grid = self.grid;
        let rows = Streams::new(G::LANES, |lane| {
            let row = if is_southward { lane } else { G::LANES - 1 - lane };
            &grid[row * size..]
        });
        let inner = Leg::new(size, innermost, heading);
        for step in (0..inner.len).step_by(G::LANES) {
            // The last tile overlaps the one before, so as to end where the leg does.
            let step = step.min(inner.len - G::LANES);
            let top_left = if is_southward {
                inner.place_after(step) - (BAND - 1)
            } else {
                inner.place_after(step + G::LANES - 1)
            };
            let columns = G::transpose(vectors, &rows, top_left);
            for column in 0..BAND {
                copy(columns[column].as_slice(), &mut self.cells[first_visits[column] + step..]);
            }
        }
    }
}

/// Copies `from` to the start of `to`.
#[inline(always)]
fn copy<G: Element, C: Element>(from: &[G], to: &mut [C]) {
    let to = &mut to[..from.len()];
    if G::BITS == C::BITS {
        return to.copy_from_slice(bytemuck::cast_slice(from));
    }
    for index in 0..from.len() {
        to[index] = convert(from[index]);
    }
}

#[inline(always)]
fn convert<G: Element, C: Element>(sand: G) -> C {
    C::truncate(sand.into())
}
