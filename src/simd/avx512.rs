//! The AVX-512 back end, for CPUs that have its byte instructions too (Ice Lake, Zen 4, later).

use std::arch::x86_64::*;

use super::avx2::{Avx2, ODD_LANES};
use super::lanes::{FixedLanes, Task, U32Lanes, Vectors};
use super::registers::{interleave, intrinsics, lanes_of, load, store};
use super::streams::Streams;

/// Proof that the CPU has all that [`Avx2`] proves, and AVX-512 F, BW, VL, VBMI and VBMI2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(());

#[derive(Clone, Copy)]
pub struct U16x32(__m512i);

#[derive(Clone, Copy)]
pub struct U32x16(__m512i);

#[derive(Clone, Copy)]
pub struct U32Register(__m512i);

// For `_mm512_shuffle_i32x4`: two of the four 128-bit parts of one register, then of the other.
const FRONT_PARTS: i32 = 0b01_00_01_00;
const BACK_PARTS: i32 = 0b11_10_11_10;
const EVEN_PARTS: i32 = 0b10_00_10_00;
const ODD_PARTS: i32 = 0b11_01_11_01;

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2");
        Avx2::detect().filter(|_| present).map(|_| Self(()))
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
    type U16x32 = U16x32;
    type U32x16 = U32x16;
    type U32Lanes = U32Register;
    const U32_LANES: usize = 16;

    #[inline(always)]
    fn load(self, from: &[u32]) -> U32Register {
        U32Register(load(from))
    }

    #[inline(always)]
    fn load_pairs(self, from: &[u16]) -> U32Register {
        U32Register(load(from))
    }

    intrinsics! {
        fn zero_u16x32(self) -> U16x32 { U16x32(_mm512_setzero_si512()) }
        fn zero_u32x16(self) -> U32x16 { U32x16(_mm512_setzero_si512()) }
        fn splat(self, value: u32) -> U32Register { U32Register(_mm512_set1_epi32(value as i32)) }

        /// Each 128-bit part of the registers transposes eight streams.
        fn transpose_u16(self, streams: &Streams<'_, u16>, at: usize) -> [U16x32; 8] {
            let mut rows = [_mm512_setzero_si512(); 8];
            for (lane, row) in rows.iter_mut().enumerate() {
                for part in 0..4 {
                    let eight = load(streams.eight(8 * part + lane, at));
                    *row = _mm512_mask_broadcast_i32x4(*row, 0xf << (4 * part), eight);
                }
            }
            let rows = interleave!(rows, _mm512_unpacklo_epi16, _mm512_unpackhi_epi16, 1);
            let rows = interleave!(rows, _mm512_unpacklo_epi32, _mm512_unpackhi_epi32, 2);
            let rows = interleave!(rows, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64, 4);
            let mut vectors = [self.zero_u16x32(); 8];
            for (index, vector) in vectors.iter_mut().enumerate() {
                *vector = U16x32(rows[index]);
            }
            vectors
        }

        /// Each part transposes four streams: their first four elements in `rows[..4]`, and the others
        /// in `rows[4..]`.
        fn transpose_u32(self, streams: &Streams<'_, u32>, at: usize) -> [U32x16; 8] {
            let mut rows = [_mm512_setzero_si512(); 8];
            for (index, row) in rows.iter_mut().enumerate() {
                for part in 0..4 {
                    let four = load(&streams.eight(4 * part + index % 4, at)[index / 4 * 4..]);
                    *row = _mm512_mask_broadcast_i32x4(*row, 0xf << (4 * part), four);
                }
            }
            let rows = interleave!(rows, _mm512_unpacklo_epi32, _mm512_unpackhi_epi32, 1);
            let rows = interleave!(rows, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64, 2);
            let mut vectors = [self.zero_u32x16(); 8];
            for (index, vector) in vectors.iter_mut().enumerate() {
                *vector = U32x16(rows[index]);
            }
            vectors
        }

        fn load_halves(self, from: &[u64]) -> (U32Register, U32Register) {
            let [first, second]: [__m512i; 2] = load(from);
            // Lanes 16 to 31 are those of the second register.
            let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
            let odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
            (
                U32Register(_mm512_permutex2var_epi32(first, even, second)),
                U32Register(_mm512_permutex2var_epi32(first, odd, second)),
            )
        }

        fn store_words(self, low: U32Register, high: U32Register, to: &mut [u8]) -> usize {
            let mut words = [0; 16];
            low.store_halves(high, &mut words);
            store_nonzero_bytes(load(&words), to)
        }

        fn store_transposed(self, vectors: [U32Register; 16], to: &mut [u8]) {
            let to = &mut to[..1024];
            let mut rows = [_mm512_setzero_si512(); 16];
            for (index, row) in rows.iter_mut().enumerate() {
                *row = vectors[index].0;
            }
            let rows = interleave!(rows, _mm512_unpacklo_epi32, _mm512_unpackhi_epi32, 1);
            let rows = interleave!(rows, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64, 2);
            // Part `p` of row `lane + 4q` is now quarter `q` of the output of lane `lane + 4p`. So
            // what is left is to transpose the parts of each four such rows.
            for lane in 0..4 {
                let front = _mm512_shuffle_i32x4::<FRONT_PARTS>(rows[lane], rows[lane + 4]);
                let back = _mm512_shuffle_i32x4::<FRONT_PARTS>(rows[lane + 8], rows[lane + 12]);
                store(_mm512_shuffle_i32x4::<EVEN_PARTS>(front, back), &mut to[64 * lane..]);
                store(_mm512_shuffle_i32x4::<ODD_PARTS>(front, back), &mut to[64 * (lane + 4)..]);
                let front = _mm512_shuffle_i32x4::<BACK_PARTS>(rows[lane], rows[lane + 4]);
                let back = _mm512_shuffle_i32x4::<BACK_PARTS>(rows[lane + 8], rows[lane + 12]);
                store(_mm512_shuffle_i32x4::<EVEN_PARTS>(front, back), &mut to[64 * (lane + 8)..]);
                store(_mm512_shuffle_i32x4::<ODD_PARTS>(front, back), &mut to[64 * (lane + 12)..]);
            }
        }
    }
}

impl FixedLanes<u16> for U16x32 {
    #[inline(always)]
    fn as_slice(&self) -> &[u16] {
        lanes_of(&self.0)
    }

    intrinsics! {
        fn add(self, other: Self) -> Self { Self(_mm512_adds_epu16(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm512_subs_epu16(self.0, other.0)) }

        fn mul_low(self, factor: u16) -> Self {
            Self(_mm512_mullo_epi16(self.0, _mm512_set1_epi16(factor as i16)))
        }

        fn mul_high(self, factor: u16) -> Self {
            Self(_mm512_mulhi_epu16(self.0, _mm512_set1_epi16(factor as i16)))
        }

        fn shr(self, bits: u32) -> Self {
            Self(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
    }
}

impl FixedLanes<u32> for U32x16 {
    #[inline(always)]
    fn as_slice(&self) -> &[u32] {
        lanes_of(&self.0)
    }

    intrinsics! {
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi32(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm512_sub_epi32(self.0, other.0)) }

        fn mul_low(self, factor: u32) -> Self {
            Self(_mm512_mullo_epi32(self.0, _mm512_set1_epi32(factor as i32)))
        }

        /// As in AVX2.
        fn mul_high(self, factor: u32) -> Self {
            let factor = _mm512_set1_epi32(factor as i32);
            let front = _mm512_mul_epu32(_mm512_unpacklo_epi32(self.0, self.0), factor);
            let back = _mm512_mul_epu32(_mm512_unpackhi_epi32(self.0, self.0), factor);
            let (front, back) = (_mm512_castsi512_ps(front), _mm512_castsi512_ps(back));
            Self(_mm512_castps_si512(_mm512_shuffle_ps::<ODD_LANES>(front, back)))
        }

        fn shr(self, bits: u32) -> Self {
            Self(_mm512_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
    }
}

impl U32Lanes for U32Register {
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        store(self.0, to);
    }

    intrinsics! {
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi32(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm512_sub_epi32(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(_mm512_mullo_epi32(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epu32(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm512_max_epu32(self.0, other.0)) }
        fn add_pairs(self, other: Self) -> Self { Self(_mm512_add_epi16(self.0, other.0)) }
        fn sub_pairs(self, other: Self) -> Self { Self(_mm512_sub_epi16(self.0, other.0)) }
        fn mul_pairs(self, other: Self) -> Self { Self(_mm512_mullo_epi16(self.0, other.0)) }
        fn mul_high_pairs(self, other: Self) -> Self { Self(_mm512_mulhi_epu16(self.0, other.0)) }
        fn min_pairs(self, other: Self) -> Self { Self(_mm512_min_epu16(self.0, other.0)) }
        fn dot_pairs(self, other: Self) -> Self { Self(_mm512_madd_epi16(self.0, other.0)) }
        fn greater(self, other: Self) -> u32 { u32::from(_mm512_cmpgt_epu32_mask(self.0, other.0)) }

        fn shl(self, bits: u32) -> Self {
            Self(_mm512_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32)))
        }

        fn shr(self, bits: u32) -> Self {
            Self(_mm512_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)))
        }

        fn rotate_left(self, bits: u32) -> Self {
            Self(_mm512_rolv_epi32(self.0, _mm512_set1_epi32(bits as i32)))
        }

        fn div(self, divisor: Self) -> Self {
            let quotient = _mm512_div_ps(_mm512_cvtepi32_ps(self.0), _mm512_cvtepi32_ps(divisor.0));
            Self(_mm512_cvttps_epi32(quotient))
        }

        fn select(self, if_set: Self, if_clear: Self) -> Self {
            let is_set = _mm512_cmplt_epi32_mask(self.0, _mm512_setzero_si512());
            Self(_mm512_mask_blend_epi32(is_set, if_clear.0, if_set.0))
        }

        fn compress(self, keep: u32) -> Self {
            Self(_mm512_mask_compress_epi32(self.0, keep as u16, self.0))
        }

        fn store_halves(self, high: Self, to: &mut [u64]) {
            let to = &mut to[..16];
            // Lanes 16 to 31 are those of `high`.
            let first = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            let second = _mm512_add_epi32(first, _mm512_set1_epi32(8));
            store(_mm512_permutex2var_epi32(self.0, first, high.0), to);
            store(_mm512_permutex2var_epi32(self.0, second, high.0), &mut to[8..]);
        }

        fn store_digits(self, back: Self, to: &mut [u8]) -> usize {
            // Halves 32 to 63 are those of `back`. Lane `i` takes half `i` of each register.
            let lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
            let first = _mm512_or_si512(lanes, _mm512_slli_epi32::<16>(lanes));
            let first = _mm512_add_epi16(first, _mm512_set1_epi32(32 << 16));
            let second = _mm512_add_epi16(first, _mm512_set1_epi16(16));
            let first = _mm512_permutex2var_epi16(self.0, first, back.0);
            store_nonzero_bytes([first, _mm512_permutex2var_epi16(self.0, second, back.0)], to)
        }
    }
}

/// Returns how many there are.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
#[inline]
fn store_nonzero_bytes(registers: [__m512i; 2], to: &mut [u8]) -> usize {
    let to = &mut to[..128];
    let mut len = 0;
    for bytes in registers {
        let keep = _mm512_test_epi8_mask(bytes, bytes);
        store(_mm512_mask_compress_epi8(bytes, keep, bytes), &mut to[len..]);
        len += keep.count_ones() as usize;
    }
    len
}
