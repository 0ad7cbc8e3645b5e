//! What the back ends that use intrinsics share, and all of their access to memory.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

/// A CPU's vector register, or an array of them.
///
/// # Safety
///
/// The type has no padding, and any bytes are a valid value of it.
pub unsafe trait Register: Copy {}

// SAFETY: an array has no padding between its elements.
unsafe impl<R: Register, const N: usize> Register for [R; N] {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m128i, __m256i, __m512i};

    // SAFETY: it is 16 bytes of integers.
    unsafe impl super::Register for __m128i {}
    // SAFETY: it is 32 bytes of integers.
    unsafe impl super::Register for __m256i {}
    // SAFETY: it is 64 bytes of integers.
    unsafe impl super::Register for __m512i {}
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::{uint8x16_t, uint16x8_t, uint32x4_t, uint64x2_t};

    // SAFETY: it is 16 bytes of integers.
    unsafe impl super::Register for uint8x16_t {}
    // SAFETY: it is 16 bytes of integers.
    unsafe impl super::Register for uint16x8_t {}
    // SAFETY: it is 16 bytes of integers.
    unsafe impl super::Register for uint32x4_t {}
    // SAFETY: it is 16 bytes of integers.
    unsafe impl super::Register for uint64x2_t {}
}

/// Fills a register from the start of `from`. Panics if that is too short.
#[inline(always)]
pub fn load<R: Register, T: Pod>(from: &[T]) -> R {
    let bytes: &[u8] = &cast_slice(from)[..size_of::<R>()];
    // SAFETY: `bytes` was just cut to the size of `R`, and any bytes are a valid `R`.
    unsafe { bytes.as_ptr().cast::<R>().read_unaligned() }
}

/// Writes a register to the start of `to`. Panics if that is too short.
#[inline(always)]
pub fn store<R: Register, T: Pod>(register: R, to: &mut [T]) {
    let bytes: &mut [u8] = &mut cast_slice_mut(to)[..size_of::<R>()];
    // SAFETY: `bytes` was just cut to the size of `R`, which has no padding to leave them unset.
    unsafe { bytes.as_mut_ptr().cast::<R>().write_unaligned(register) }
}

/// A register's lanes.
#[inline(always)]
pub fn lanes_of<R: Register, T: Pod>(register: &R) -> &[T] {
    let start: *const u8 = std::ptr::from_ref(register).cast();
    // SAFETY: these are the bytes of `register`, which stays borrowed, and none of them is padding.
    cast_slice(unsafe { std::slice::from_raw_parts(start, size_of::<R>()) })
}

/// The same bits as another type of register, which costs no instruction.
#[cfg(target_arch = "aarch64")]
#[inline(always)]
pub fn recast<From: Register, To: Register>(register: From) -> To {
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
