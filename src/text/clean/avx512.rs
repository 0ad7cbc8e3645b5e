//! The clean-file scan in AVX-512: 64 bytes a step, with the values compressed in one go.

use std::arch::x86_64::*;

use super::{BLOCK, Numbers, note_control};
use crate::simd::Avx512;

/// Pairs byte `i` of one vector with byte `i` of another.
const INTERLEAVED: [u8; 64] = {
    let mut order = [0; 64];
    let mut index = 0;
    while index < 64 {
        order[index] = (index / 2 + index % 2 * 64) as u8;
        index += 1;
    }
    order
};

pub fn scan(_: Avx512, text: &[u8], numbers: &mut Numbers) -> bool {
    // SAFETY: the first argument proves that the CPU has these features.
    unsafe { scan_blocks(text, numbers) }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
fn scan_blocks(text: &[u8], Numbers { values, line_ends }: &mut Numbers) -> bool {
    let load = |bytes: &[u8]| {
        // SAFETY: the slice is cut to the size of the load.
        unsafe { _mm512_loadu_si512(bytes[..64].as_ptr().cast()) }
    };
    let (zero, space) = (_mm512_set1_epi8(b'0' as i8), _mm512_set1_epi8(b' ' as i8));
    let times_ten = _mm512_broadcast_i32x4(_mm_setr_epi8(
        0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0,
    ));
    let interleaved = load(&INTERLEAVED);

    // At most half the bytes end a number, and each step stores a whole vector.
    values.reserve(text.len() / 2 + 32);
    let (to, mut count) = (values.as_mut_ptr(), values.len());
    let Some((earlier, blocks)) = text.as_chunks::<BLOCK>().0.split_first() else { return true };
    // Each byte less '0', so that the sign bit marks a space or a line end.
    let (mut earlier, mut no_long_number) =
        (_mm512_sub_epi8(load(earlier), zero), _mm512_set1_epi8(-1));
    for block in blocks {
        let here = _mm512_sub_epi8(load(block), zero);
        let before = _mm512_alignr_epi64::<6>(here, earlier);
        let (ones, tens) =
            (_mm512_alignr_epi8::<15>(here, before), _mm512_alignr_epi8::<14>(here, before));
        let (hundreds, thousands) =
            (_mm512_alignr_epi8::<13>(here, before), _mm512_alignr_epi8::<12>(here, before));
        earlier = here;
        let short = _mm512_or_si512(tens, hundreds);
        let any_space =
            _mm512_or_si512(_mm512_or_si512(here, ones), _mm512_or_si512(short, thousands));
        no_long_number = _mm512_and_si512(no_long_number, any_space);

        // The look-up gives 0 for a space.
        let ends = _mm512_movepi8_mask(_mm512_andnot_si512(ones, here));
        let low = _mm512_add_epi8(ones, _mm512_shuffle_epi8(times_ten, tens));
        let high = _mm512_maskz_add_epi8(
            !_mm512_movepi8_mask(short),
            hundreds,
            _mm512_shuffle_epi8(times_ten, thousands),
        );
        let low = _mm512_mask_compress_epi8(low, ends, low);
        let high = _mm512_mask_compress_epi8(high, ends, high);
        let found = _mm512_maddubs_epi16(
            _mm512_permutex2var_epi8(low, interleaved, high),
            _mm512_set1_epi16(100 << 8 | 1),
        );
        // SAFETY: the room was reserved above.
        unsafe { _mm512_storeu_si512(to.add(count).cast(), found) };

        let not_digits = _mm512_cmpgt_epu8_mask(here, _mm512_set1_epi8(9));
        let mut others =
            _mm512_mask_cmpneq_epi8_mask(not_digits, here, _mm512_sub_epi8(space, zero));
        while others != 0 {
            let count = count + (ends & (others ^ (others - 1))).count_ones() as usize;
            if !note_control(line_ends, block[others.trailing_zeros() as usize], count) {
                return false;
            }
            others &= others - 1;
        }
        count += ends.count_ones() as usize;
    }
    // SAFETY: every value below `count` has been stored.
    unsafe { values.set_len(count) };
    _mm512_movepi8_mask(no_long_number) == u64::MAX
}
