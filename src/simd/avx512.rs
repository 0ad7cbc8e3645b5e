//! The AVX-512 back end, for CPUs that have its byte instructions too (Ice Lake, Zen 4, later).

use std::arch::x86_64::*;
use std::mem::transmute;

use super::x86::{interleave, intrinsics};
use super::{Avx2, Streams, Task, U16_LANES, U16Lanes, U32Lanes, Vectors};

/// Proof that the CPU has all that [`Avx2`] proves, and AVX-512 F, BW, VL, VBMI and VBMI2.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

#[derive(Clone, Copy)]
pub struct U16Avx512(__m512i);

#[derive(Clone, Copy)]
pub struct U32Avx512(__m512i);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2");
        present.then_some(Self(()))
    }

    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(
            enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt"
        )]
        fn compiled<T: Task>(vectors: Avx512, task: T) -> T::Output {
            task.run(vectors)
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { compiled(self, task) }
    }
}

impl Vectors for Avx512 {
    type U16Lanes = U16Avx512;
    type U32Lanes = U32Avx512;
    const U32_LANES: usize = 16;

    intrinsics! {
        fn zero_shorts(self) -> U16Avx512 { U16Avx512(_mm512_setzero_si512()) }
        fn splat(self, value: u32) -> U32Avx512 { U32Avx512(_mm512_set1_epi32(value as i32)) }
        fn load(self, from: &[u32]) -> U32Avx512 { U32Avx512(_mm512_loadu_si512(from[..16].as_ptr().cast())) }

        fn transpose(self, streams: &Streams<'_, u16>, at: usize) -> [U16Avx512; 8] {
            let mut rows = [_mm512_setzero_si512(); 8];
            for (lane, row) in rows.iter_mut().enumerate() {
                for part in 0..4 {
                    let eight = _mm_loadu_si128(streams.eight(8 * part + lane, at).as_ptr().cast());
                    *row = _mm512_mask_broadcast_i32x4(*row, 0xf << (4 * part), eight);
                }
            }
            let rows = interleave!(rows, _mm512_unpacklo_epi16, _mm512_unpackhi_epi16, 1);
            let rows = interleave!(rows, _mm512_unpacklo_epi32, _mm512_unpackhi_epi32, 2);
            let rows = interleave!(rows, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64, 4);
            transmute::<[__m512i; 8], [U16Avx512; 8]>(rows)
        }

        fn load_halves(self, from: &[u64]) -> (U32Avx512, U32Avx512) {
            let from: *const __m512i = from[..16].as_ptr().cast();
            let (first, second) = (_mm512_loadu_si512(from), _mm512_loadu_si512(from.add(1)));
            let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
            let odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
            (
                U32Avx512(_mm512_permutex2var_epi32(first, even, second)),
                U32Avx512(_mm512_permutex2var_epi32(first, odd, second)),
            )
        }

        fn store_transposed(self, words: [U32Avx512; 16], to: &mut [u16]) {
            let to: *mut __m512i = to[..512].as_mut_ptr().cast();
            let rows = transmute::<[U32Avx512; 16], [__m512i; 16]>(words);
            let rows = interleave!(rows, _mm512_unpacklo_epi32, _mm512_unpackhi_epi32, 1);
            let rows = interleave!(rows, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64, 2);
            for lane in 0..4 {
                let front = _mm512_shuffle_i32x4::<0x44>(rows[lane], rows[lane + 4]);
                let back = _mm512_shuffle_i32x4::<0x44>(rows[lane + 8], rows[lane + 12]);
                _mm512_storeu_si512(to.add(lane), _mm512_shuffle_i32x4::<0x88>(front, back));
                _mm512_storeu_si512(to.add(lane + 4), _mm512_shuffle_i32x4::<0xdd>(front, back));
                let front = _mm512_shuffle_i32x4::<0xee>(rows[lane], rows[lane + 4]);
                let back = _mm512_shuffle_i32x4::<0xee>(rows[lane + 8], rows[lane + 12]);
                _mm512_storeu_si512(to.add(lane + 8), _mm512_shuffle_i32x4::<0x88>(front, back));
                _mm512_storeu_si512(to.add(lane + 12), _mm512_shuffle_i32x4::<0xdd>(front, back));
            }
        }
    }
}

impl U16Lanes for U16Avx512 {
    intrinsics! {
        fn add(self, other: Self) -> Self { Self(_mm512_adds_epu16(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm512_subs_epu16(self.0, other.0)) }
        fn mul_high(self, factor: u16) -> Self { Self(_mm512_mulhi_epu16(self.0, _mm512_set1_epi16(factor as i16))) }
        fn shr(self, bits: u32) -> Self { Self(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn to_array(self) -> [u16; U16_LANES] { transmute(self.0) }
    }
}

impl U32Lanes for U32Avx512 {
    intrinsics! {
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi32(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm512_sub_epi32(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epu32(self.0, other.0)) }
        fn shl(self, bits: u32) -> Self { Self(_mm512_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shr(self, bits: u32) -> Self { Self(_mm512_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn rotate_left(self, bits: u32) -> Self { Self(_mm512_rolv_epi32(self.0, _mm512_set1_epi32(bits as i32))) }
        fn add_pairs(self, other: Self) -> Self { Self(_mm512_add_epi16(self.0, other.0)) }
        fn sub_pairs(self, other: Self) -> Self { Self(_mm512_sub_epi16(self.0, other.0)) }
        fn mul_pairs(self, other: Self) -> Self { Self(_mm512_mullo_epi16(self.0, other.0)) }
        fn mul_high_pairs(self, other: Self) -> Self { Self(_mm512_mulhi_epu16(self.0, other.0)) }
        fn min_pairs(self, other: Self) -> Self { Self(_mm512_min_epu16(self.0, other.0)) }
        fn dot_pairs(self, other: Self) -> Self { Self(_mm512_madd_epi16(self.0, other.0)) }
        fn greater(self, other: Self) -> u32 { u32::from(_mm512_cmpgt_epu32_mask(self.0, other.0)) }
        fn compress(self, keep: u32) -> Self { Self(_mm512_mask_compress_epi32(self.0, keep as u16, self.0)) }
        fn store(self, to: &mut [u32]) { _mm512_storeu_si512(to[..16].as_mut_ptr().cast(), self.0) }

        fn div(self, divisor: Self) -> Self {
            Self(_mm512_cvttps_epi32(_mm512_div_ps(_mm512_cvtepi32_ps(self.0), _mm512_cvtepi32_ps(divisor.0))))
        }

        fn look_up(self, table: &[u32; 8]) -> Self {
            let table = _mm512_zextsi256_si512(_mm256_loadu_si256(table.as_ptr().cast()));
            Self(_mm512_permutexvar_epi32(self.0, table))
        }

        fn store_halves(self, high: Self, to: &mut [u64]) {
            let to: *mut __m512i = to[..16].as_mut_ptr().cast();
            let first = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            let second = _mm512_add_epi32(first, _mm512_set1_epi32(8));
            _mm512_storeu_si512(to, _mm512_permutex2var_epi32(self.0, first, high.0));
            _mm512_storeu_si512(to.add(1), _mm512_permutex2var_epi32(self.0, second, high.0));
        }
    }
}
