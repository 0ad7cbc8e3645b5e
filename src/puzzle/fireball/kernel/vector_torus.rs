//! Moves on the wrapping grid, for a [place](super::torus) in each lane.
//!
//! Wrapping needs no comparison, because a negative coordinate is huge as a `u16`. With `N` = 50:
//!
//! ```text
//! coordinate        7      57
//! less a lap    65493       7
//! the lesser        7       7
//! ```

use super::torus::{Torus, pair};
use crate::simd::{U32Lanes, Vectors};

#[derive(Clone, Copy)]
pub struct VectorTorus<V: Vectors> {
    vectors: V,
    size: V::U32Lanes,
    /// `N` in both halves.
    laps: V::U32Lanes,
    /// What a row and a column each add to a cell's index.
    strides: V::U32Lanes,
    /// The rows and columns that lie between a cell and the one a whole vector further on.
    vector_length: V::U32Lanes,
    /// Adding this goes down one row and back `N` columns.
    line_break: V::U32Lanes,
}

impl<V: Vectors> VectorTorus<V> {
    #[inline(always)]
    pub fn new(vectors: V, Torus { size, .. }: Torus) -> Self {
        let lanes = V::U32_LANES as u16;
        Self {
            vectors,
            size: vectors.splat(size.into()),
            laps: vectors.splat(pair(size, size)),
            strides: vectors.splat(pair(size, 1)),
            vector_length: vectors.splat(pair(lanes / size, lanes % size)),
            line_break: vectors.splat(pair(1, size.wrapping_neg())),
        }
    }

    #[inline(always)]
    pub fn cells(self, places: V::U32Lanes) -> V::U32Lanes {
        places.dot_pairs(self.strides)
    }

    /// The places of the cells that are one whole vector further on, in reading order.
    #[inline(always)]
    pub fn next_places(self, places: V::U32Lanes) -> V::U32Lanes {
        let further = places.add(self.vector_length);
        // The line break makes a column that is still on the grid negative, which is huge.
        further.min(further.add(self.line_break))
    }

    /// One step at velocities that [`Torus::velocity`] gave.
    #[inline(always)]
    pub fn moved(self, places: V::U32Lanes, velocities: V::U32Lanes) -> V::U32Lanes {
        let further = places.add_pairs(velocities);
        further.min_pairs(further.sub_pairs(self.laps))
    }

    /// Where balls land at these speeds, which are below 2²⁴. The four directions are 0, 2, 4 and 6,
    /// or 1, 3, 5 and 7 in the lanes where `odd` has its lowest bit set.
    #[inline(always)]
    pub fn cells_around(
        self,
        places: V::U32Lanes,
        speeds: V::U32Lanes,
        odd: V::U32Lanes,
    ) -> [V::U32Lanes; 4] {
        let distances = speeds.sub(speeds.div(self.size).mul(self.size));
        let diagonals = distances.or(distances.shl(16));
        let south_east = self.moved(places, diagonals);
        let back = places.sub_pairs(diagonals);
        let north_west = back.min_pairs(back.add_pairs(self.laps));
        // A diagonal is the straight move before it, and then the same distance to the right.
        let is_odd = odd.shl(31);
        let south_east_if_odd = is_odd.select(south_east, places);
        let north_west_if_odd = is_odd.select(north_west, places);
        [
            self.cells_at(north_west, south_east_if_odd),
            self.cells_at(south_east_if_odd, south_east),
            self.cells_at(south_east, north_west_if_odd),
            self.cells_at(north_west_if_odd, north_west),
        ]
    }

    /// The cells in the rows of some places and the columns of others.
    #[inline(always)]
    fn cells_at(self, for_rows: V::U32Lanes, for_columns: V::U32Lanes) -> V::U32Lanes {
        let rows = for_rows.and(self.vectors.splat(pair(u16::MAX, 0)));
        let columns = for_columns.and(self.vectors.splat(pair(0, u16::MAX)));
        self.cells(rows.or(columns))
    }
}
