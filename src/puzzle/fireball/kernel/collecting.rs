//! The second half of a crowd's step: reads the grid back as lone balls and meetings.
//!
//! A vector of cells is compared at once, and the lanes of each kind are pressed together at the
//! end of their list, so no branch depends on a cell.
//!
//! ```text
//! cell     0   1   2   3
//! count    0   1   3   2     lone balls: cell 1
//! mass     0   9  23   4     meetings:   cell 2, since the balls in cell 3 vanish
//! ```

use super::packed::{LIMB_LIMIT, MAX_COUNT, Packed};
use super::packed_lanes::PackedLanes;
use super::packed_list::PackedList;
use super::torus::Torus;
use super::vector_torus::VectorTorus;
use crate::simd::{MOST_U32_LANES, U32Lanes, Vectors};

/// What tells whether the sums in a grid were sound, and whether those of the next step will be.
pub struct Census {
    /// The sum of the cells' counts.
    pub balls: usize,
    /// Whether some meeting may split into pieces that are too heavy to be packed.
    pub is_too_heavy: bool,
}

pub struct Collector<V: Vectors> {
    vectors: V,
    torus: VectorTorus<V>,
    /// The places of the first vector of cells.
    first_places: V::U32Lanes,
}

impl<V: Vectors> Collector<V> {
    #[inline(always)]
    pub fn new(vectors: V, torus: Torus) -> Self {
        let mut places = [0; MOST_U32_LANES];
        for (cell, place) in places[..V::U32_LANES].iter_mut().enumerate() {
            *place = torus.place(cell);
        }
        Self {
            vectors,
            torus: VectorTorus::new(vectors, torus),
            first_places: vectors.load(&places),
        }
    }

    /// Empties `grid`, which is a whole number of vectors, into the two lists.
    #[inline(always)]
    pub fn collect<const LIMBS: usize>(
        &self,
        grid: &mut [Packed<LIMBS>],
        lone: &mut PackedList,
        meetings: &mut PackedList,
    ) -> Census {
        let vectors = self.vectors;
        let mut lone_arrays = lone.arrays::<LIMBS>();
        let mut meeting_arrays = meetings.arrays::<LIMBS>();
        let mut lone_len = 0;
        let mut meetings_len = 0;
        let mut places = self.first_places;
        let mut balls = vectors.splat(0);
        let mut heaviest = vectors.splat(0);
        for cells in grid.chunks_exact_mut(V::U32_LANES) {
            let sums = PackedLanes::load(vectors, cells);
            cells.fill([0; LIMBS]);
            let count = sums.count(vectors);
            let has_any = count.greater(vectors.splat(0));
            let has_several = count.greater(vectors.splat(1));
            lone_len = lone_arrays.store(lone_len, has_any ^ has_several, places, sums);
            let splits = has_several & sums.can_split(vectors);
            meetings_len = meeting_arrays.store(meetings_len, splits, places, sums);
            places = self.torus.next_places(places);
            balls = balls.add(count);
            heaviest = heaviest.max(sums.mass()[LIMBS - 1]);
        }
        lone.len = lone_len;
        meetings.len = meetings_len;

        let mut lane_balls = [0; MOST_U32_LANES];
        balls.store(&mut lane_balls);
        // The lower of two limbs can carry up to `MAX_COUNT` into the upper one.
        let carry = if LIMBS == 2 { MAX_COUNT } else { 0 };
        let most_mass = vectors.splat(5 * LIMB_LIMIT - 1 - carry);
        Census {
            balls: lane_balls.iter().sum::<u32>() as usize,
            is_too_heavy: heaviest.greater(most_mass) != 0,
        }
    }
}
