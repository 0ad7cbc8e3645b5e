//! The NEON back end, for 64-bit Arm. A register is 128 bits, so [`FixedLanes`] takes four.

use std::arch::aarch64::*;

use super::lanes::{FixedLanes, Task, U32Lanes, Vectors};
use super::registers::{interleave, intrinsics, lanes_of, load, recast, store};
use super::shuffles::{KEPT_DIGITS, kept_lanes};
use super::streams::Streams;

/// Proof that the CPU has NEON, and stores the low byte of a lane first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

#[derive(Clone, Copy)]
pub struct U16x32([uint16x8_t; 4]);

#[derive(Clone, Copy)]
pub struct U32x16([uint32x4_t; 4]);

#[derive(Clone, Copy)]
pub struct U32x4(uint32x4_t);

/// NEON shuffles bytes, so each lane's number is spelled out as those of its four bytes.
static KEPT_BYTES: [[u32; 4]; 16] = {
    let mut table = kept_lanes();
    let mut index = 0;
    while index < 4 * 16 {
        let lane = &mut table[index / 4][index % 4];
        *lane = *lane * FIRST_BYTE_OF_LANE + BYTES_IN_LANE;
        index += 1;
    }
    table
};
/// Times a lane's number, this has the number of the lane's first byte in all four bytes.
const FIRST_BYTE_OF_LANE: u32 = u32::from_le_bytes([4; 4]);
const BYTES_IN_LANE: u32 = u32::from_le_bytes([0, 1, 2, 3]);

impl Neon {
    pub fn detect() -> Option<Self> {
        let present = std::arch::is_aarch64_feature_detected!("neon");
        (present && cfg!(target_endian = "little")).then_some(Self(()))
    }

    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "neon")]
        fn compiled<T: Task>(vectors: Neon, task: T) -> T::Output {
            task.run(vectors)
        }
        // SAFETY: `self` proves that the CPU has this feature.
        unsafe { compiled(self, task) }
    }
}

/// A round of [`interleave`] on registers seen as `$type`.
macro_rules! zip_as {
    ($type:ty, $rows:expr, $low:ident, $high:ident, $apart:expr) => {
        interleave!(recast::<_, $type>($rows), $low, $high, $apart)
    };
}

impl Vectors for Neon {
    type U16x32 = U16x32;
    type U32x16 = U32x16;
    type U32Lanes = U32x4;
    const U32_LANES: usize = 4;

    #[inline(always)]
    fn load(self, from: &[u32]) -> U32x4 {
        U32x4(load(from))
    }

    #[inline(always)]
    fn load_pairs(self, from: &[u16]) -> U32x4 {
        U32x4(load(from))
    }

    intrinsics! {
        fn zero_u16x32(self) -> U16x32 { U16x32([vdupq_n_u16(0); 4]) }
        fn zero_u32x16(self) -> U32x16 { U32x16([vdupq_n_u32(0); 4]) }
        fn splat(self, value: u32) -> U32x4 { U32x4(vdupq_n_u32(value)) }

        /// Each of a vector's four registers comes from a transpose of eight streams.
        fn transpose_u16(self, streams: &Streams<'_, u16>, at: usize) -> [U16x32; 8] {
            let mut vectors = [self.zero_u16x32(); 8];
            for register in 0..4 {
                let mut rows = [vdupq_n_u16(0); 8];
                for (lane, row) in rows.iter_mut().enumerate() {
                    *row = load(streams.eight(8 * register + lane, at));
                }
                let rows = interleave!(rows, vzip1q_u16, vzip2q_u16, 1);
                let rows = zip_as!([uint32x4_t; 8], rows, vzip1q_u32, vzip2q_u32, 2);
                let rows = zip_as!([uint64x2_t; 8], rows, vzip1q_u64, vzip2q_u64, 4);
                for (index, vector) in vectors.iter_mut().enumerate() {
                    vector.0[register] = recast(rows[index]);
                }
            }
            vectors
        }

        /// Eight elements of four streams are two transposes: `rows[..4]` and `rows[4..]`.
        fn transpose_u32(self, streams: &Streams<'_, u32>, at: usize) -> [U32x16; 8] {
            let mut vectors = [self.zero_u32x16(); 8];
            for register in 0..4 {
                let mut rows = [vdupq_n_u32(0); 8];
                for (index, row) in rows.iter_mut().enumerate() {
                    let skipped = index / 4 * 4;
                    *row = load(&streams.eight(4 * register + index % 4, at)[skipped..]);
                }
                let rows = interleave!(rows, vzip1q_u32, vzip2q_u32, 1);
                let rows = zip_as!([uint64x2_t; 8], rows, vzip1q_u64, vzip2q_u64, 2);
                for (index, vector) in vectors.iter_mut().enumerate() {
                    vector.0[register] = recast(rows[index]);
                }
            }
            vectors
        }

        fn load_halves(self, from: &[u64]) -> (U32x4, U32x4) {
            let [first, second]: [uint32x4_t; 2] = load(from);
            (U32x4(vuzp1q_u32(first, second)), U32x4(vuzp2q_u32(first, second)))
        }

        fn store_transposed(self, vectors: [U32x4; 16], to: &mut [u8]) {
            let to = &mut to[..256];
            let mut rows = [vdupq_n_u32(0); 16];
            for (index, row) in rows.iter_mut().enumerate() {
                *row = vectors[index].0;
            }
            let rows = interleave!(rows, vzip1q_u32, vzip2q_u32, 1);
            let rows = zip_as!([uint64x2_t; 16], rows, vzip1q_u64, vzip2q_u64, 2);
            // A row is now a quarter of one lane's output.
            for (index, &row) in rows.iter().enumerate() {
                let lane = index % 4;
                let quarter = index / 4;
                store(row, &mut to[64 * lane + 16 * quarter..]);
            }
        }
    }
}

/// Makes a [`FixedLanes`] vector from an expression for its register number `$index`.
macro_rules! each_register {
    (|$index:ident| $register:expr) => {{
        let register = |$index: usize| $register;
        Self([register(0), register(1), register(2), register(3)])
    }};
}

/// The high half of each product. NEON widens four lanes at a time, and `uzp2` picks the halves.
#[inline]
#[target_feature(enable = "neon")]
fn mul_high_u16(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t {
    let front = vmull_u16(vget_low_u16(a), vget_low_u16(b));
    vuzp2q_u16(recast(front), recast(vmull_high_u16(a, b)))
}

/// The same for 32-bit lanes.
#[inline]
#[target_feature(enable = "neon")]
fn mul_high_u32(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
    let front = vmull_u32(vget_low_u32(a), vget_low_u32(b));
    vuzp2q_u32(recast(front), recast(vmull_high_u32(a, b)))
}

impl FixedLanes<u16> for U16x32 {
    #[inline(always)]
    fn as_slice(&self) -> &[u16] {
        lanes_of(&self.0)
    }

    intrinsics! {
        fn add(self, other: Self) -> Self { each_register!(|i| vqaddq_u16(self.0[i], other.0[i])) }
        fn sub(self, other: Self) -> Self { each_register!(|i| vqsubq_u16(self.0[i], other.0[i])) }
        fn mul_low(self, factor: u16) -> Self { each_register!(|i| vmulq_n_u16(self.0[i], factor)) }

        fn mul_high(self, factor: u16) -> Self {
            each_register!(|i| mul_high_u16(self.0[i], vdupq_n_u16(factor)))
        }

        /// NEON shifts right when it is asked to shift left by a negative count.
        fn shr(self, bits: u32) -> Self {
            each_register!(|i| vshlq_u16(self.0[i], vdupq_n_s16(-(bits as i16))))
        }
    }
}

impl FixedLanes<u32> for U32x16 {
    #[inline(always)]
    fn as_slice(&self) -> &[u32] {
        lanes_of(&self.0)
    }

    intrinsics! {
        fn add(self, other: Self) -> Self { each_register!(|i| vaddq_u32(self.0[i], other.0[i])) }
        fn sub(self, other: Self) -> Self { each_register!(|i| vsubq_u32(self.0[i], other.0[i])) }
        fn mul_low(self, factor: u32) -> Self { each_register!(|i| vmulq_n_u32(self.0[i], factor)) }

        fn mul_high(self, factor: u32) -> Self {
            each_register!(|i| mul_high_u32(self.0[i], vdupq_n_u32(factor)))
        }

        fn shr(self, bits: u32) -> Self {
            each_register!(|i| vshlq_u32(self.0[i], vdupq_n_s32(-(bits as i32))))
        }
    }
}

/// Applies an intrinsic for eight `u16` to two [`U32x4`].
macro_rules! on_pairs {
    ($operation:ident($left:expr, $right:expr)) => {
        Self(recast($operation(recast($left.0), recast($right.0))))
    };
}

impl U32Lanes for U32x4 {
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        store(self.0, to);
    }

    intrinsics! {
        fn add(self, other: Self) -> Self { Self(vaddq_u32(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(vsubq_u32(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(vmulq_u32(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(vandq_u32(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(vorrq_u32(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(veorq_u32(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(vminq_u32(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(vmaxq_u32(self.0, other.0)) }
        fn shl(self, bits: u32) -> Self { Self(vshlq_u32(self.0, vdupq_n_s32(bits as i32))) }
        fn shr(self, bits: u32) -> Self { Self(vshlq_u32(self.0, vdupq_n_s32(-(bits as i32)))) }
        fn add_pairs(self, other: Self) -> Self { on_pairs!(vaddq_u16(self, other)) }
        fn sub_pairs(self, other: Self) -> Self { on_pairs!(vsubq_u16(self, other)) }
        fn mul_pairs(self, other: Self) -> Self { on_pairs!(vmulq_u16(self, other)) }
        fn mul_high_pairs(self, other: Self) -> Self { on_pairs!(mul_high_u16(self, other)) }
        fn min_pairs(self, other: Self) -> Self { on_pairs!(vminq_u16(self, other)) }

        /// A rotation by half a lane swaps its halves, which is one instruction.
        fn rotate_left(self, bits: u32) -> Self {
            match bits {
                16 => Self(recast(vrev32q_u16(recast(self.0)))),
                _ => self.shl(bits).or(self.shr(32 - bits)),
            }
        }

        fn div(self, divisor: Self) -> Self {
            Self(vcvtq_u32_f32(vdivq_f32(vcvtq_f32_u32(self.0), vcvtq_f32_u32(divisor.0))))
        }

        fn dot_pairs(self, other: Self) -> Self {
            let ours: uint16x8_t = recast(self.0);
            let theirs: uint16x8_t = recast(other.0);
            let front = vmull_u16(vget_low_u16(ours), vget_low_u16(theirs));
            Self(vpaddq_u32(front, vmull_high_u16(ours, theirs)))
        }

        fn select(self, if_set: Self, if_clear: Self) -> Self {
            Self(vbslq_u32(vcltzq_s32(vreinterpretq_s32_u32(self.0)), if_set.0, if_clear.0))
        }

        /// A comparison fills a lane with ones. Each lane keeps its own bit, and they are added up.
        fn greater(self, other: Self) -> u32 {
            vaddvq_u32(vandq_u32(vcgtq_u32(self.0, other.0), load(&[1_u32, 2, 4, 8])))
        }

        fn compress(self, keep: u32) -> Self {
            Self(recast(vqtbl1q_u8(recast(self.0), load(&KEPT_BYTES[keep as usize % 16]))))
        }

        fn store_halves(self, high: Self, to: &mut [u64]) {
            store([vzip1q_u32(self.0, high.0), vzip2q_u32(self.0, high.0)], to);
        }

        fn store_digits(self, back: Self, to: &mut [u8]) -> usize {
            let to = &mut to[..32];
            // Each byte that is zero keeps its own bit, and each eight add up to a mask.
            let is_zero = vceqzq_u8(recast(self.0));
            let bits = vandq_u8(is_zero, load(&[[1_u8, 2, 4, 8, 16, 32, 64, 128]; 2]));
            let masks = [vaddv_u8(vget_low_u8(bits)), vaddv_u8(vget_high_u8(bits))];
            let front: uint16x8_t = recast(self.0);
            let back: uint16x8_t = recast(back.0);
            let halves = [vzip1q_u16(front, back), vzip2q_u16(front, back)];
            let mut len = 0;
            for index in 0..2 {
                let kept = load(&KEPT_DIGITS[usize::from(masks[index])]);
                store(vqtbl1q_u8(recast(halves[index]), kept), &mut to[len..]);
                len += 16 - masks[index].count_ones() as usize;
            }
            len
        }
    }
}
