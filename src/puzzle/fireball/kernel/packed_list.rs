//! A list of [packed](super::packed) balls or meetings, read and written a vector at a time.

use super::aligned::Aligned;
use super::packed::{pack, unpack};
use super::packed_lanes::PackedLanes;
use super::sums::Sums;
use crate::simd::{MOST_U32_LANES, U32Lanes, Vectors};

/// An entry's place, and each half of each of its words, lie in arrays of their own.
#[derive(Default)]
pub struct PackedList {
    pub len: usize,
    /// The entries that each array in use can hold.
    room: usize,
    /// The words in an entry. Only that many of `low` and `high` are in use.
    limbs: usize,
    places: Aligned<u32>,
    low: [Aligned<u32>; 2],
    high: [Aligned<u32>; 2],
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
        self.len = 0;
        self.limbs = limbs;
        self.room = most + MOST_U32_LANES;
        self.places.grow_to(self.room);
        for limb in 0..limbs {
            self.low[limb].grow_to(self.room);
            self.high[limb].grow_to(self.room);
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
        let room = self.room;
        Arrays {
            places: &mut self.places[..room],
            low: cut(&mut self.low, room),
            high: cut(&mut self.high, room),
        }
    }

    pub fn masses(&self) -> impl Iterator<Item = u64> {
        let second_limbs = if self.limbs == 2 { &self.low[1][..self.len] } else { &[] };
        self.low[0][..self.len].iter().enumerate().map(move |(index, &low)| {
            let second_limb = second_limbs.get(index).copied().unwrap_or(0);
            unpack([low.into(), second_limb.into()]).mass
        })
    }

    /// Each entry's place and sums.
    #[inline(always)]
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (u32, Sums)> {
        let has_two_limbs = self.limbs == 2;
        let places = &self.places[..self.len];
        // With one limb, the last is the first, and goes unread.
        let last = usize::from(has_two_limbs);
        let low = [&self.low[0][..self.len], &self.low[last][..self.len]];
        let high = [&self.high[0][..self.len], &self.high[last][..self.len]];
        (0..self.len).map(move |index| {
            let word =
                |limb: usize| u64::from(high[limb][index]) << 32 | u64::from(low[limb][index]);
            let second_word = if has_two_limbs { word(1) } else { 0 };
            (places[index], unpack([word(0), second_word]))
        })
    }
}

/// The first `len` entries of each array that is in use.
#[inline(always)]
fn cut<const LIMBS: usize>(arrays: &mut [Aligned<u32>; 2], len: usize) -> [&mut [u32]; LIMBS] {
    let mut slices: [&mut [u32]; LIMBS] = [(); LIMBS].map(|()| Default::default());
    for (slice, array) in slices.iter_mut().zip(arrays) {
        *slice = &mut array[..len];
    }
    slices
}

impl<const LIMBS: usize> Arrays<'_, LIMBS> {
    /// The places of the vector of entries from `at` on.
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
