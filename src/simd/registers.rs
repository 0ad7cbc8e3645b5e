//! What the back ends that use intrinsics share, and all of their access to memory.

use bytemuck::{Pod, bytes_of, cast_slice, cast_slice_mut};

/// Fills a register from the start of `from`. Panics if that is too short.
#[inline(always)]
pub fn load<R: Pod, T: Pod>(from: &[T]) -> R {
    let bytes: &[u8] = &cast_slice(from)[..size_of::<R>()];
    // SAFETY: `bytes` was just cut to the size of `R`, and any bytes are a valid `Pod`.
    unsafe { bytes.as_ptr().cast::<R>().read_unaligned() }
}

/// Writes a register to the start of `to`. Panics if that is too short.
#[inline(always)]
pub fn store<R: Pod, T: Pod>(register: R, to: &mut [T]) {
    let bytes: &mut [u8] = &mut cast_slice_mut(to)[..size_of::<R>()];
    // SAFETY: `bytes` was just cut to the size of `R`, and a `Pod` has no padding.
    unsafe { bytes.as_mut_ptr().cast::<R>().write_unaligned(register) }
}

/// A register's lanes.
#[inline(always)]
pub fn lanes_of<R: Pod, T: Pod>(register: &R) -> &[T] {
    cast_slice(bytes_of(register))
}

/// The same bits as another type of register, which costs no instruction.
#[cfg(target_arch = "aarch64")]
#[inline(always)]
pub fn recast<From: Pod, To: Pod>(register: From) -> To {
    load::<To, u8>(lanes_of(&register))
}

/// Defines methods whose bodies call intrinsics, for a type that proves that the CPU has them.
///
/// A body holds no pointer: it reaches memory through the safe [`load`] and [`store`].
macro_rules! intrinsics {
    ($(
        $(#[$attribute:meta])*
        fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) $(-> $output:ty)? $body:block
    )+) => {$(
        $(#[$attribute])*
        #[inline(always)]
        fn $name($this $(, $argument: $type)*) $(-> $output)? {
            // SAFETY: a value of this type exists only once its instructions have been detected.
            unsafe { $body }
        }
    )+};
}

/// One round of a transpose: it interleaves each vector with the one `$apart` places on. `$low`
/// and `$high` do that for the low and the high half of each 128-bit part.
///
/// Each round moves pieces twice as wide, twice as far. Two rounds transpose 4 × 4 `u32`, and
/// three transpose 8 × 8 `u16`:
///
/// ```text
///  a0 a1 a2 a3   32 bits,   a0 b0 a1 b1   64 bits,   a0 b0 c0 d0
///  b0 b1 b2 b3   1 apart    a2 b2 a3 b3   2 apart    a1 b1 c1 d1
///  c0 c1 c2 c3   ───────►   c0 d0 c1 d1   ───────►   a2 b2 c2 d2
///  d0 d1 d2 d3              c2 d2 c3 d3              a3 b3 c3 d3
/// ```
macro_rules! interleave {
    ($vectors:expr, $low:ident, $high:ident, $apart:expr) => {{
        let before = $vectors;
        let apart: usize = $apart;
        let mut after = before;
        for pair in 0..before.len() / 2 {
            let first = pair / apart * 2 * apart + pair % apart;
            after[2 * pair] = $low(before[first], before[first + apart]);
            after[2 * pair + 1] = $high(before[first], before[first + apart]);
        }
        after
    }};
}

pub(super) use {interleave, intrinsics};
