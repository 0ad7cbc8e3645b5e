//! The AVX2 back end. A [`U16Lanes`] vector is two registers, so two serial chains overlap.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::x86::{interleave, intrinsics};
use super::{Streams, Task, U16_LANES, U16Lanes, U32Lanes, Vectors};

/// Proof that the CPU has AVX2, BMI1, BMI2 and POPCNT.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

#[derive(Clone, Copy)]
pub struct U16Avx2(__m256i, __m256i);

#[derive(Clone, Copy)]
pub struct U32Avx2(__m256i);

/// For each set of lanes to keep, their numbers in order.
static KEPT_LANES: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut keep = 0;
    while keep < 256 {
        let (mut left, mut kept) = (keep, 0);
        while left != 0 {
            table[keep][kept] = left.trailing_zeros();
            (left, kept) = (left & (left - 1), kept + 1);
        }
        keep += 1;
    }
    table
};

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
        fn transpose_sixteen(self, streams: &Streams<'_, u16>, first: usize, at: usize) -> [__m256i; 8] {
            let mut rows = [_mm256_setzero_si256(); 8];
            for (lane, row) in rows.iter_mut().enumerate() {
                let low = streams.eight(first + lane, at).as_ptr().cast();
                let high = streams.eight(first + lane + 8, at).as_ptr().cast();
                *row = _mm256_loadu2_m128i(high, low);
            }
            let rows = interleave!(rows, _mm256_unpacklo_epi16, _mm256_unpackhi_epi16, 1);
            let rows = interleave!(rows, _mm256_unpacklo_epi32, _mm256_unpackhi_epi32, 2);
            interleave!(rows, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64, 4)
        }
    }
}

impl Vectors for Avx2 {
    type U16Lanes = U16Avx2;
    type U32Lanes = U32Avx2;
    const U32_LANES: usize = 8;

    #[inline(always)]
    fn transpose(self, streams: &Streams<'_, u16>, at: usize) -> [U16Avx2; 8] {
        let low = self.transpose_sixteen(streams, 0, at);
        let high = self.transpose_sixteen(streams, 16, at);
        let mut vectors = [self.zero_shorts(); 8];
        for (index, vector) in vectors.iter_mut().enumerate() {
            *vector = U16Avx2(low[index], high[index]);
        }
        vectors
    }

    intrinsics! {
        fn zero_shorts(self) -> U16Avx2 { U16Avx2(_mm256_setzero_si256(), _mm256_setzero_si256()) }
        fn splat(self, value: u32) -> U32Avx2 { U32Avx2(_mm256_set1_epi32(value as i32)) }
        fn load(self, from: &[u32]) -> U32Avx2 { U32Avx2(_mm256_loadu_si256(from[..8].as_ptr().cast())) }

        fn load_halves(self, from: &[u64]) -> (U32Avx2, U32Avx2) {
            let from: *const f32 = from[..8].as_ptr().cast();
            let first = _mm256_loadu2_m128(from.add(8), from);
            let second = _mm256_loadu2_m128(from.add(12), from.add(4));
            let low = _mm256_shuffle_ps::<0b10_00_10_00>(first, second);
            let high = _mm256_shuffle_ps::<0b11_01_11_01>(first, second);
            (U32Avx2(_mm256_castps_si256(low)), U32Avx2(_mm256_castps_si256(high)))
        }

        fn store_transposed(self, words: [U32Avx2; 16], to: &mut [u16]) {
            let to: *mut __m128i = to[..256].as_mut_ptr().cast();
            let rows = transmute::<[U32Avx2; 16], [__m256i; 16]>(words);
            let rows = interleave!(rows, _mm256_unpacklo_epi32, _mm256_unpackhi_epi32, 1);
            let rows = interleave!(rows, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64, 2);
            for (index, row) in rows.into_iter().enumerate() {
                let place = to.add(index % 4 * 4 + index / 4);
                _mm256_storeu2_m128i(place.add(16), place, row);
            }
        }
    }
}

impl U16Lanes for U16Avx2 {
    intrinsics! {
        fn add(self, other: Self) -> Self { Self(_mm256_adds_epu16(self.0, other.0), _mm256_adds_epu16(self.1, other.1)) }
        fn sub(self, other: Self) -> Self { Self(_mm256_subs_epu16(self.0, other.0), _mm256_subs_epu16(self.1, other.1)) }
        fn to_array(self) -> [u16; U16_LANES] { transmute([self.0, self.1]) }

        fn mul_high(self, factor: u16) -> Self {
            let factor = _mm256_set1_epi16(factor as i16);
            Self(_mm256_mulhi_epu16(self.0, factor), _mm256_mulhi_epu16(self.1, factor))
        }

        fn shr(self, bits: u32) -> Self {
            let bits = _mm_cvtsi32_si128(bits as i32);
            Self(_mm256_srl_epi16(self.0, bits), _mm256_srl_epi16(self.1, bits))
        }
    }
}

impl U32Lanes for U32Avx2 {
    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        self.shl(bits).xor(self.shr(32 - bits))
    }

    intrinsics! {
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi32(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm256_sub_epi32(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epu32(self.0, other.0)) }
        fn shl(self, bits: u32) -> Self { Self(_mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shr(self, bits: u32) -> Self { Self(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn add_pairs(self, other: Self) -> Self { Self(_mm256_add_epi16(self.0, other.0)) }
        fn sub_pairs(self, other: Self) -> Self { Self(_mm256_sub_epi16(self.0, other.0)) }
        fn mul_pairs(self, other: Self) -> Self { Self(_mm256_mullo_epi16(self.0, other.0)) }
        fn mul_high_pairs(self, other: Self) -> Self { Self(_mm256_mulhi_epu16(self.0, other.0)) }
        fn min_pairs(self, other: Self) -> Self { Self(_mm256_min_epu16(self.0, other.0)) }
        fn dot_pairs(self, other: Self) -> Self { Self(_mm256_madd_epi16(self.0, other.0)) }
        fn store(self, to: &mut [u32]) { _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), self.0) }

        fn div(self, divisor: Self) -> Self {
            Self(_mm256_cvttps_epi32(_mm256_div_ps(_mm256_cvtepi32_ps(self.0), _mm256_cvtepi32_ps(divisor.0))))
        }

        fn look_up(self, table: &[u32; 8]) -> Self {
            Self(_mm256_permutevar8x32_epi32(_mm256_loadu_si256(table.as_ptr().cast()), self.0))
        }

        fn greater(self, other: Self) -> u32 {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(self.0, other.0))) as u32
        }

        fn compress(self, keep: u32) -> Self {
            let lanes = _mm256_loadu_si256(KEPT_LANES[keep as usize % 256].as_ptr().cast());
            Self(_mm256_permutevar8x32_epi32(self.0, lanes))
        }

        fn store_halves(self, high: Self, to: &mut [u64]) {
            let to: *mut __m128i = to[..8].as_mut_ptr().cast();
            _mm256_storeu2_m128i(to.add(2), to, _mm256_unpacklo_epi32(self.0, high.0));
            _mm256_storeu2_m128i(to.add(3), to.add(1), _mm256_unpackhi_epi32(self.0, high.0));
        }
    }
}
