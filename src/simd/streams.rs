//! One slice for each lane, read side by side behind a single bounds check.

use super::U16_LANES;

/// [`U16_LANES`] slices, and the length that they all have at least.
pub struct Streams<'a, T> {
    slices: [&'a [T]; U16_LANES],
    shortest: usize,
}

impl<'a, T> Streams<'a, T> {
    #[inline(always)]
    pub fn new(slices: [&'a [T]; U16_LANES]) -> Self {
        let shortest = slices.iter().map(|slice| slice.len()).min().unwrap_or(0);
        Self { slices, shortest }
    }

    /// Elements `at..at + 8` of one lane's slice.
    #[inline(always)]
    pub fn eight(&self, lane: usize, at: usize) -> &'a [T; 8] {
        assert!(at < self.shortest.saturating_sub(7));
        // SAFETY: `at + 8 <= shortest`, and no slice is shorter than that.
        unsafe { &*self.slices[lane].as_ptr().add(at).cast() }
    }

    /// Asks the cache for element `at` of eight lanes. It may lie past their ends.
    #[inline(always)]
    pub fn prefetch(&self, first_lane: usize, at: usize) {
        #[cfg(target_arch = "x86_64")]
        for slice in &self.slices[first_lane..first_lane + 8] {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: every x86-64 has SSE, and a prefetch of any address is harmless.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(slice.as_ptr().wrapping_add(at).cast()) }
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = (first_lane, at);
    }
}
