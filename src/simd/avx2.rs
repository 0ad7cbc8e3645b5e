//! The AVX2 back end. A register is 256 bits, and most shuffles stay inside its two 128-bit parts.

use std::arch::x86_64::*;

use super::lanes::{FixedLanes, Task, U32Lanes, Vectors};
use super::registers::{interleave, intrinsics, lanes_of, load, store};
use super::shuffles::{KEPT_DIGITS, kept_lanes};
use super::streams::Streams;

/// Proof that the CPU has AVX2, BMI1, BMI2 and POPCNT.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

#[derive(Clone, Copy)]
pub struct U16x32([__m256i; 2]);

#[derive(Clone, Copy)]
pub struct U32x16([__m256i; 2]);

#[derive(Clone, Copy)]
pub struct U32x8(__m256i);

static KEPT_LANES: [[u32; 8]; 256] = kept_lanes();

/// For `_mm256_shuffle_ps`: in each part, lanes 0 and 2 of one register and then of the other.
const EVEN_LANES: i32 = 0b10_00_10_00;
/// The same for lanes 1 and 3.
pub const ODD_LANES: i32 = 0b11_01_11_01;

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn compiled<T: Task>(vectors: Avx2, task: T) -> T::Output {
            task.run(vectors)
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { compiled(self, task) }
    }

    intrinsics! {
        /// Eight elements of 16 streams. Each part of the registers transposes eight of them.
        fn u16_tile(self, streams: &Streams<'_, u16>, first: usize, at: usize) -> [__m256i; 8] {
            let mut rows = [_mm256_setzero_si256(); 8];
            for (lane, row) in rows.iter_mut().enumerate() {
                let low = load(streams.eight(first + lane, at));
                let high = load(streams.eight(first + lane + 8, at));
                *row = _mm256_set_m128i(high, low);
            }
            let rows = interleave!(rows, _mm256_unpacklo_epi16, _mm256_unpackhi_epi16, 1);
            let rows = interleave!(rows, _mm256_unpacklo_epi32, _mm256_unpackhi_epi32, 2);
            interleave!(rows, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64, 4)
        }

        /// Eight elements of 8 streams: the first four in `rows[..4]`, the others in `rows[4..]`.
        fn u32_tile(self, streams: &Streams<'_, u32>, first: usize, at: usize) -> [__m256i; 8] {
            let mut rows = [_mm256_setzero_si256(); 8];
            for (index, row) in rows.iter_mut().enumerate() {
                let lane = first + index % 4;
                let skipped = index / 4 * 4;
                let low = load(&streams.eight(lane, at)[skipped..]);
                let high = load(&streams.eight(lane + 4, at)[skipped..]);
                *row = _mm256_set_m128i(high, low);
            }
            let rows = interleave!(rows, _mm256_unpacklo_epi32, _mm256_unpackhi_epi32, 1);
            interleave!(rows, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64, 2)
        }
    }
}

impl Vectors for Avx2 {
    type U16x32 = U16x32;
    type U32x16 = U32x16;
    type U32Lanes = U32x8;
    const U32_LANES: usize = 8;

    #[inline(always)]
    fn transpose_u16(self, streams: &Streams<'_, u16>, at: usize) -> [U16x32; 8] {
        let low = self.u16_tile(streams, 0, at);
        let high = self.u16_tile(streams, 16, at);
        let mut vectors = [self.zero_u16x32(); 8];
        for (index, vector) in vectors.iter_mut().enumerate() {
            *vector = U16x32([low[index], high[index]]);
        }
        vectors
    }

    #[inline(always)]
    fn transpose_u32(self, streams: &Streams<'_, u32>, at: usize) -> [U32x16; 8] {
        let low = self.u32_tile(streams, 0, at);
        let high = self.u32_tile(streams, 8, at);
        let mut vectors = [self.zero_u32x16(); 8];
        for (index, vector) in vectors.iter_mut().enumerate() {
            *vector = U32x16([low[index], high[index]]);
        }
        vectors
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> U32x8 {
        U32x8(load(from))
    }

    #[inline(always)]
    fn load_pairs(self, from: &[u16]) -> U32x8 {
        U32x8(load(from))
    }

    intrinsics! {
        fn zero_u16x32(self) -> U16x32 { U16x32([_mm256_setzero_si256(); 2]) }
        fn zero_u32x16(self) -> U32x16 { U32x16([_mm256_setzero_si256(); 2]) }
        fn splat(self, value: u32) -> U32x8 { U32x8(_mm256_set1_epi32(value as i32)) }

        fn load_halves(self, from: &[u64]) -> (U32x8, U32x8) {
            // Values 0 to 3 go to the low parts and 4 to 7 to the high, where the shuffles stay.
            let quarters: [__m128i; 4] = load(from);
            let first = _mm256_castsi256_ps(_mm256_set_m128i(quarters[2], quarters[0]));
            let second = _mm256_castsi256_ps(_mm256_set_m128i(quarters[3], quarters[1]));
            let low = _mm256_shuffle_ps::<EVEN_LANES>(first, second);
            let high = _mm256_shuffle_ps::<ODD_LANES>(first, second);
            (U32x8(_mm256_castps_si256(low)), U32x8(_mm256_castps_si256(high)))
        }

        fn store_transposed(self, vectors: [U32x8; 16], to: &mut [u8]) {
            let to = &mut to[..512];
            let mut rows = [_mm256_setzero_si256(); 16];
            for (index, row) in rows.iter_mut().enumerate() {
                *row = vectors[index].0;
            }
            let rows = interleave!(rows, _mm256_unpacklo_epi32, _mm256_unpackhi_epi32, 1);
            let rows = interleave!(rows, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64, 2);
            // A row's low part is now a quarter of one lane's output, and its high part is the
            // same quarter for the lane four places on.
            for (index, row) in rows.into_iter().enumerate() {
                let lane = index % 4;
                let quarter = index / 4;
                store(_mm256_castsi256_si128(row), &mut to[64 * lane + 16 * quarter..]);
                store(_mm256_extracti128_si256::<1>(row), &mut to[64 * (lane + 4) + 16 * quarter..]);
            }
        }
    }
}

/// Applies an intrinsic to both registers of a [`FixedLanes`] vector.
macro_rules! both {
    ($operation:ident($left:expr, each $right:expr)) => {
        Self([$operation($left.0[0], $right.0[0]), $operation($left.0[1], $right.0[1])])
    };
    ($operation:ident($left:expr, $right:expr)) => {
        Self([$operation($left.0[0], $right), $operation($left.0[1], $right)])
    };
}

impl FixedLanes<u16> for U16x32 {
    #[inline(always)]
    fn as_slice(&self) -> &[u16] {
        lanes_of(&self.0)
    }

    intrinsics! {
        fn add(self, other: Self) -> Self { both!(_mm256_adds_epu16(self, each other)) }
        fn sub(self, other: Self) -> Self { both!(_mm256_subs_epu16(self, each other)) }

        fn mul_low(self, factor: u16) -> Self {
            both!(_mm256_mullo_epi16(self, _mm256_set1_epi16(factor as i16)))
        }

        fn mul_high(self, factor: u16) -> Self {
            both!(_mm256_mulhi_epu16(self, _mm256_set1_epi16(factor as i16)))
        }

        fn shr(self, bits: u32) -> Self {
            both!(_mm256_srl_epi16(self, _mm_cvtsi32_si128(bits as i32)))
        }
    }
}

impl FixedLanes<u32> for U32x16 {
    #[inline(always)]
    fn as_slice(&self) -> &[u32] {
        lanes_of(&self.0)
    }

    intrinsics! {
        fn add(self, other: Self) -> Self { both!(_mm256_add_epi32(self, each other)) }
        fn sub(self, other: Self) -> Self { both!(_mm256_sub_epi32(self, each other)) }

        fn mul_low(self, factor: u32) -> Self {
            both!(_mm256_mullo_epi32(self, _mm256_set1_epi32(factor as i32)))
        }

        /// The CPU multiplies only even lanes, into 64 bits. So `a b c d` is spread into `a a b b`
        /// and `c c d d`, and the odd lanes of their products are the four high halves, in order.
        fn mul_high(self, factor: u32) -> Self {
            let factor = _mm256_set1_epi32(factor as i32);
            let mut registers = self.0;
            for lanes in &mut registers {
                let front = _mm256_mul_epu32(_mm256_unpacklo_epi32(*lanes, *lanes), factor);
                let back = _mm256_mul_epu32(_mm256_unpackhi_epi32(*lanes, *lanes), factor);
                let front = _mm256_castsi256_ps(front);
                let back = _mm256_castsi256_ps(back);
                *lanes = _mm256_castps_si256(_mm256_shuffle_ps::<ODD_LANES>(front, back));
            }
            Self(registers)
        }

        fn shr(self, bits: u32) -> Self {
            both!(_mm256_srl_epi32(self, _mm_cvtsi32_si128(bits as i32)))
        }
    }
}

impl U32Lanes for U32x8 {
    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        self.shl(bits).xor(self.shr(32 - bits))
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        store(self.0, to);
    }

    intrinsics! {
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi32(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm256_sub_epi32(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(_mm256_mullo_epi32(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epu32(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_epu32(self.0, other.0)) }
        fn add_pairs(self, other: Self) -> Self { Self(_mm256_add_epi16(self.0, other.0)) }
        fn sub_pairs(self, other: Self) -> Self { Self(_mm256_sub_epi16(self.0, other.0)) }
        fn mul_pairs(self, other: Self) -> Self { Self(_mm256_mullo_epi16(self.0, other.0)) }
        fn mul_high_pairs(self, other: Self) -> Self { Self(_mm256_mulhi_epu16(self.0, other.0)) }
        fn min_pairs(self, other: Self) -> Self { Self(_mm256_min_epu16(self.0, other.0)) }
        fn dot_pairs(self, other: Self) -> Self { Self(_mm256_madd_epi16(self.0, other.0)) }

        fn shl(self, bits: u32) -> Self {
            Self(_mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32)))
        }

        fn shr(self, bits: u32) -> Self {
            Self(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)))
        }

        fn div(self, divisor: Self) -> Self {
            let quotient = _mm256_div_ps(_mm256_cvtepi32_ps(self.0), _mm256_cvtepi32_ps(divisor.0));
            Self(_mm256_cvttps_epi32(quotient))
        }

        fn select(self, if_set: Self, if_clear: Self) -> Self {
            let choice = _mm256_castsi256_ps(self.0);
            let if_set = _mm256_castsi256_ps(if_set.0);
            let if_clear = _mm256_castsi256_ps(if_clear.0);
            Self(_mm256_castps_si256(_mm256_blendv_ps(if_clear, if_set, choice)))
        }

        fn greater(self, other: Self) -> u32 {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(self.0, other.0))) as u32
        }

        fn compress(self, keep: u32) -> Self {
            Self(_mm256_permutevar8x32_epi32(self.0, load(&KEPT_LANES[keep as usize % 256])))
        }

        fn store_halves(self, high: Self, to: &mut [u64]) {
            let to = &mut to[..8];
            // These hold values 0, 1, 4, 5 and values 2, 3, 6, 7.
            let first = _mm256_unpacklo_epi32(self.0, high.0);
            let second = _mm256_unpackhi_epi32(self.0, high.0);
            store(_mm256_castsi256_si128(first), to);
            store(_mm256_extracti128_si256::<1>(first), &mut to[4..]);
            store(_mm256_castsi256_si128(second), &mut to[2..]);
            store(_mm256_extracti128_si256::<1>(second), &mut to[6..]);
        }

        fn store_digits(self, back: Self, to: &mut [u8]) -> usize {
            let to = &mut to[..64];
            let is_zero = _mm256_cmpeq_epi8(self.0, _mm256_setzero_si256());
            let zeros = _mm256_movemask_epi8(is_zero).to_le_bytes();
            // These hold the first and third quarters of the output, and the second and fourth.
            let low = _mm256_unpacklo_epi16(self.0, back.0);
            let high = _mm256_unpackhi_epi16(self.0, back.0);
            let quarters = [
                _mm256_castsi256_si128(low),
                _mm256_castsi256_si128(high),
                _mm256_extracti128_si256::<1>(low),
                _mm256_extracti128_si256::<1>(high),
            ];
            let mut len = 0;
            for index in 0..4 {
                let kept = load(&KEPT_DIGITS[usize::from(zeros[index])]);
                store(_mm_shuffle_epi8(quarters[index], kept), &mut to[len..]);
                len += 16 - zeros[index].count_ones() as usize;
            }
            len
        }
    }
}
