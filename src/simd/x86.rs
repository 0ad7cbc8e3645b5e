//! What the two x86 back ends share.

/// Defines methods whose bodies are intrinsics. Only for types that prove the CPU has them.
macro_rules! intrinsics {
    ($(fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) $(-> $output:ty)? $body:block)+) => {$(
        #[inline(always)]
        fn $name($this $(, $argument: $type)*) $(-> $output)? {
            // SAFETY: a value of this type exists only once its instructions have been detected,
            // and each pointer comes from a slice that was just cut to the size of the access.
            unsafe { $body }
        }
    )+};
}

/// Interleaves the low and the high halves of vectors that lie `$apart` places apart. Three
/// rounds, on 16, 32 and 64 bits, transpose 8 × 8 `u16` in each 128-bit part.
macro_rules! interleave {
    ($vectors:expr, $low:ident, $high:ident, $apart:expr) => {{
        let (before, apart): (_, usize) = ($vectors, $apart);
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
