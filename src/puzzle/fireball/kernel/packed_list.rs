//! A list of [packed](super::packed) balls or meetings, read and written a vector at a time.

use super::packed::{pack, unpack};
use super::packed_lanes::PackedLanes;
use super::sums::Sums;
use crate::simd::{MOST_U32_LANES, U32Lanes, Vectors};

/// An entry's place, and each half of each of its words, lie in arrays of their own.
#[derive(Default)]
pub struct PackedList {
    pub len: usize,
    places: Vec<u32>,
    // The second limb's arrays are empty while there is only one limb.
    low: [Vec<u32>; 2],
    high: [Vec<u32>; 2],
}

/// A list's arrays, cut to one length so that one bounds check serves them all.
pub struct Arrays<'a, const LIMBS: usize> {
    places: &'a mut [u32],
    low: [&'a mut [u32]; LIMBS],
    high: [&'a mut [u32]; LIMBS],
}

impl PackedList {
    /// Empties the list, with room for `most` entries and for a vector that is stored after the last.
    pub fn reset(&mut self, most: usize, limbs: usize) {
        let room = most + MOST_U32_LANES;
        self.len = 0;
        self.places.resize(room, 0);
        for halves in [&mut self.low, &mut self.high] {
            halves[0].resize(room, 0);
            halves[1].resize(if limbs == 2 { room } else { 0 }, 0);
        }
    }

    /// Packs balls, each with its place, into an empty list that has room for them.
    pub fn fill<const LIMBS: usize>(&mut self, balls: impl ExactSizeIterator<Item = (u32, Sums)>) {
        self.len = balls.len();
        let places = &mut self.places[..self.len];
        let low = cut::<LIMBS>(&mut self.low, self.len);
        let high = cut::<LIMBS>(&mut self.high, self.len);
        for (index, (place, ball)) in (0..self.len).zip(balls) {
            places[index] = place;
            for (limb, word) in pack::<LIMBS>(ball).into_iter().enumerate() {
                low[limb][index] = word as u32;
                high[limb][index] = (word >> 32) as u32;
            }
        }
    }

    #[inline(always)]
    pub fn arrays<const LIMBS: usize>(&mut self) -> Arrays<'_, LIMBS> {
        let room = self.places.len();
        Arrays {
            places: &mut self.places,
            low: cut(&mut self.low, room),
            high: cut(&mut self.high, room),
        }
    }

    /// Each entry's place and sums.
    #[inline(always)]
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (u32, Sums)> {
        self.places[..self.len].iter().enumerate().map(|(index, &place)| {
            let half = |halves: &[u32]| u64::from(halves.get(index).copied().unwrap_or(0));
            let word = |limb: usize| half(&self.high[limb]) << 32 | half(&self.low[limb]);
            (place, unpack([word(0), word(1)]))
        })
    }
}

#[inline(always)]
fn cut<const LIMBS: usize>(arrays: &mut [Vec<u32>; 2], len: usize) -> [&mut [u32]; LIMBS] {
    let mut slices: [&mut [u32]; LIMBS] = [(); LIMBS].map(|()| Default::default());
    for (slice, array) in slices.iter_mut().zip(arrays) {
        *slice = &mut array[..len];
    }
    slices
}

impl<const LIMBS: usize> Arrays<'_, LIMBS> {
    #[inline(always)]
    pub fn places<V: Vectors>(&self, vectors: V, at: usize) -> V::U32Lanes {
        vectors.load(&self.places[at..at + V::U32_LANES])
    }

    #[inline(always)]
    pub fn load<V: Vectors>(&self, vectors: V, at: usize) -> PackedLanes<V, LIMBS> {
        let mut lanes =
            PackedLanes { low: [vectors.splat(0); LIMBS], high: [vectors.splat(0); LIMBS] };
        for limb in 0..LIMBS {
            lanes.low[limb] = vectors.load(&self.low[limb][at..at + V::U32_LANES]);
            lanes.high[limb] = vectors.load(&self.high[limb][at..at + V::U32_LANES]);
        }
        lanes
    }

    /// Writes the lanes whose bits are set in `keep` from `at` on, and returns where they end.
    #[inline(always)]
    pub fn store<V: Vectors>(
        &mut self,
        at: usize,
        keep: u32,
        places: V::U32Lanes,
        lanes: PackedLanes<V, LIMBS>,
    ) -> usize {
        let end = at + V::U32_LANES;
        places.compress(keep).store(&mut self.places[at..end]);
        for limb in 0..LIMBS {
            lanes.low[limb].compress(keep).store(&mut self.low[limb][at..end]);
            lanes.high[limb].compress(keep).store(&mut self.high[limb][at..end]);
        }
        at + keep.count_ones() as usize
    }
}
