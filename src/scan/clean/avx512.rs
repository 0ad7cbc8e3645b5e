//! The clean-file scan in AVX-512: 64 bytes a step, with the values compressed in one go.

use std::arch::x86_64::*;

use super::{BLOCK, Numbers, note_control};
use crate::vector::Avx512;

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
    let (mut count, mut faults, mut earlier_digits) = (values.len(), 0, 0_u64);
    if let Some(earlier) = text.get(..BLOCK) {
        earlier_digits = _mm512_cmpge_epu8_mask(load(earlier), zero);
    }
    for window in text[BLOCK - 4..].windows(4 + BLOCK).step_by(BLOCK) {
        let here = load(&window[4..]);
        let digits = _mm512_cmplt_epu8_mask(_mm512_sub_epi8(here, zero), _mm512_set1_epi8(10));
        let digits_back = |bytes: u32| digits << bytes | earlier_digits >> (64 - bytes);
        let (ends, three_long) = (digits_back(1) & !digits, digits_back(2) & digits_back(3));
        faults |= digits & digits_back(1) & three_long & digits_back(4);

        // Subtracting '0' makes a space 0 when it saturates, and makes the look-up 0 when it wraps.
        let ones = _mm512_subs_epu8(load(&window[3..]), zero);
        let tens = _mm512_shuffle_epi8(times_ten, _mm512_sub_epi8(load(&window[2..]), zero));
        let hundreds = _mm512_subs_epu8(load(&window[1..]), zero);
        let thousands = _mm512_shuffle_epi8(times_ten, _mm512_sub_epi8(load(window), zero));
        let (low, high) =
            (_mm512_add_epi8(ones, tens), _mm512_maskz_add_epi8(three_long, hundreds, thousands));
        let (low, high) = (
            _mm512_mask_compress_epi8(low, ends, low),
            _mm512_mask_compress_epi8(high, ends, high),
        );
        let found = _mm512_maddubs_epi16(
            _mm512_permutex2var_epi8(low, interleaved, high),
            _mm512_set1_epi16(100 << 8 | 1),
        );
        // SAFETY: the room was reserved above.
        unsafe { _mm512_storeu_si512(values.as_mut_ptr().add(count).cast(), found) };

        let mut others = !(digits | _mm512_cmpeq_epi8_mask(here, space));
        while others != 0 {
            let count = count + (ends & (others ^ (others - 1))).count_ones() as usize;
            if !note_control(line_ends, window[4 + others.trailing_zeros() as usize], count) {
                return false;
            }
            others &= others - 1;
        }
        count += ends.count_ones() as usize;
        earlier_digits = digits;
    }
    // SAFETY: every value below `count` has been stored.
    unsafe { values.set_len(count) };
    faults == 0
}
