//! A small vector interface, and the run-time choice of the back end that fills it in.
//!
//! An algorithm is written once, as a [`Task`]. Holding a back end's value, or any vector made
//! from it, proves that the CPU has its instructions, so the operations are safe to call.
//! Everything that a task calls in a hot loop must be `#[inline(always)]`: only inlined code is
//! compiled with the back end's instructions. For the same reason, hot loops over arrays of vectors
//! use indexes, as `zip` and `map` are not always inlined there.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod streams;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::OnceLock;

#[cfg(target_arch = "x86_64")]
pub use self::{avx2::Avx2, avx512::Avx512};
pub use self::{portable::Portable, streams::Streams};

/// The lanes in a [`U16Lanes`] vector, on every back end.
pub const U16_LANES: usize = 32;
/// The most lanes that a [`U32Lanes`] vector has on any back end.
pub const MOST_U32_LANES: usize = 16;
/// The environment variable that names a back end to use instead of the best one.
pub const BACKEND_VARIABLE: &str = "SHARK_SIMD";

/// A back end that this CPU can run.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Backend {
    /// Every back end that this CPU can run, slowest first.
    pub fn available() -> Vec<Self> {
        let backends = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
        ];
        backends.into_iter().flatten().collect()
    }

    /// The back end that [`BACKEND_VARIABLE`] names if this CPU can run it, or else the best.
    pub fn chosen() -> Self {
        static CHOSEN: OnceLock<Backend> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let wanted = std::env::var(BACKEND_VARIABLE).unwrap_or_default();
            let available = Self::available();
            let named = available.iter().find(|backend| backend.name() == wanted);
            *named.or(available.last()).unwrap_or(&Self::Portable)
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }

    pub fn is_portable(self) -> bool {
        matches!(self, Self::Portable)
    }

    pub fn run<T: Task>(self, task: T) -> T::Output {
        match self {
            Self::Portable => task.run(Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(vectors) => vectors.run(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(vectors) => vectors.run(task),
        }
    }
}

/// Work that is compiled once for each back end.
pub trait Task {
    type Output;
    fn run<V: Vectors>(self, vectors: V) -> Self::Output;
}

/// Makes a back end's vectors.
pub trait Vectors: Copy {
    type U16Lanes: U16Lanes;
    type U32Lanes: U32Lanes;
    /// The lanes in a [`U32Lanes`] vector.
    const U32_LANES: usize;

    fn zero_shorts(self) -> Self::U16Lanes;
    /// Vector `i` holds element `at + i` of every stream.
    fn transpose(self, streams: &Streams<'_, u16>, at: usize) -> [Self::U16Lanes; 8];

    fn splat(self, value: u32) -> Self::U32Lanes;
    fn load(self, from: &[u32]) -> Self::U32Lanes;
    /// The low and the high halves of `U32_LANES` values.
    fn load_halves(self, from: &[u64]) -> (Self::U32Lanes, Self::U32Lanes);
    /// Writes the sixteen words of lane 0, then those of lane 1, and so on, each low half first.
    fn store_transposed(self, words: [Self::U32Lanes; 16], to: &mut [u16]);
}

/// [`U16_LANES`] lanes of `u16`. Sums saturate, which costs nothing and keeps the compiler from
/// regrouping them into a longer chain.
pub trait U16Lanes: Copy {
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// The high 16 bits of each product.
    fn mul_high(self, factor: u16) -> Self;
    fn shr(self, bits: u32) -> Self;
    fn to_array(self) -> [u16; U16_LANES];
}

/// Lanes of `u32`, with wrapping arithmetic. The `_pairs` operations see a lane as two `u16`.
pub trait U32Lanes: Copy {
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    fn rotate_left(self, bits: u32) -> Self;
    /// Rounds down. Exact below 2²⁴; a lane divided by 0 holds no particular value.
    fn div(self, divisor: Self) -> Self;

    fn add_pairs(self, other: Self) -> Self;
    fn sub_pairs(self, other: Self) -> Self;
    fn mul_pairs(self, other: Self) -> Self;
    fn mul_high_pairs(self, other: Self) -> Self;
    fn min_pairs(self, other: Self) -> Self;
    /// `low × low + high × high`, for halves below 2¹⁵.
    fn dot_pairs(self, other: Self) -> Self;

    /// `table[lane]`, for lanes below 8.
    fn look_up(self, table: &[u32; 8]) -> Self;
    /// A bit for each lane that is greater than `other`'s, for lanes below 2³¹.
    fn greater(self, other: Self) -> u32;
    /// Moves the lanes whose bits are set to the front. The rest hold no particular value.
    fn compress(self, keep: u32) -> Self;

    fn store(self, to: &mut [u32]);
    /// Joins these low halves with `high`.
    fn store_halves(self, high: Self, to: &mut [u64]);
}
