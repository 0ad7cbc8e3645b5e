//! One slice for each lane, read side by side behind a single bounds check.

/// A slice for each of up to 32 lanes, and the length that they all have at least.
pub struct Streams<'a, T> {
    slices: [&'a [T]; 32],
    shortest: usize,
}

impl<'a, T> Streams<'a, T> {
    /// Lane `i` reads `slice(i)` if `i` is below `count`. Any other lane reads what lane 0 does.
    #[inline(always)]
    pub fn new(count: usize, slice: impl Fn(usize) -> &'a [T]) -> Self {
        let mut slices = [slice(0); 32];
        let mut shortest = slices[0].len();
        for (lane, slot) in slices[..count].iter_mut().enumerate() {
            *slot = slice(lane);
            shortest = shortest.min(slot.len());
        }
        Self { slices, shortest }
    }

    /// Elements `at..at + 8` of one lane's slice.
    #[inline(always)]
    pub fn eight(&self, lane: usize, at: usize) -> &'a [T] {
        // This check is the same for every lane, so the compiler makes it once for all of them.
        assert!(at < self.shortest.saturating_sub(7));
        // SAFETY: `at + 8 <= shortest`, and no slice is shorter than that.
        unsafe { self.slices[lane].get_unchecked(at..at + 8) }
    }

    /// Asks the cache for element `at` of eight lanes. It may lie past their ends.
    #[inline(always)]
    pub fn prefetch(&self, first_lane: usize, at: usize) {
        for slice in &self.slices[first_lane..first_lane + 8] {
            prefetch(slice.as_ptr().wrapping_add(at));
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch<T>(address: *const T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 has SSE, and a prefetch of any address is harmless.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

/// Stable Rust has no prefetch for other CPUs.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn prefetch<T>(_: *const T) {}
