//! A long line of small numbers as text, in vectors.
//!
//! A number below 1,000 gets four bytes: three digits and a space. A leading zero is left as the
//! byte 0, and the store drops those bytes:
//!
//! ```text
//!   numbers    42       905      7
//!   front      ∅ 4      9 0      ∅ ∅      the hundreds and the tens
//!   back       2 ␣      5 ␣      7 ␣
//!   text       4 2 ␣ 9 0 5 ␣ 7 ␣
//! ```
//!
//! A vector that holds a larger number goes to the [table](super::line). In an official puzzle,
//! only 1,000 itself is larger.

use super::line::{LONGEST_SHORT_NUMBER, Line, push_line_with};
use crate::simd::{Backend, Task, U32Lanes, Vectors};

/// 2¹⁶ / 10 rounded up. The high half of its product with a number below 16,389 is a tenth of it.
const TENTH: u16 = 6_554;
/// 2¹⁶ / 100 rounded up, which is exact below 1,099.
const HUNDREDTH: u16 = 656;

/// As [`push_line`](super::line::push_line), for numbers that all have an entry in its table.
pub fn push_short_line(text: &mut Vec<u8>, numbers: &[u16], backend: Backend) {
    push_line_with(text, LONGEST_SHORT_NUMBER * numbers.len(), |mut line| {
        // Without an instruction that moves bytes about, the table is the faster.
        if backend.is_portable() {
            line.push_short(numbers);
            line.len
        } else {
            backend.run(InVectors { line, numbers })
        }
    });
}

struct InVectors<'a> {
    line: Line<'a>,
    numbers: &'a [u16],
}

impl Task for InVectors<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> usize {
        let mut line = self.line;
        let mut chunks = self.numbers.chunks_exact(2 * V::U32_LANES);
        for chunk in &mut chunks {
            let numbers = vectors.load_pairs(chunk);
            let excess = numbers.sub_pairs(numbers.min_pairs(vectors.splat_pairs(999)));
            if excess.greater(vectors.splat(0)) == 0 {
                let (front, back) = digits(vectors, numbers);
                line.len += front.store_digits(back, &mut line.room[line.len..]);
            } else {
                line.push_short(chunk);
            }
        }
        line.push_short(chunks.remainder());
        line.len
    }
}

/// The first two bytes and the last two bytes of each number's text.
#[inline(always)]
fn digits<V: Vectors>(vectors: V, numbers: V::U32Lanes) -> (V::U32Lanes, V::U32Lanes) {
    let one = vectors.splat_pairs(1);
    let ten = vectors.splat_pairs(10);
    let hundreds = numbers.mul_high_pairs(vectors.splat_pairs(HUNDREDTH));
    let all_tens = numbers.mul_high_pairs(vectors.splat_pairs(TENTH));
    let tens = all_tens.sub_pairs(hundreds.mul_pairs(ten));
    let ones = numbers.sub_pairs(all_tens.mul_pairs(ten));

    // A byte of this is 1 where the number has that digit. Only there is '0' added to its value.
    let has_digit = hundreds.min_pairs(one).add(all_tens.min_pairs(one).shl(8));
    let zeros = has_digit.mul_pairs(vectors.splat_pairs(b'0'.into()));
    let front = hundreds.add(tens.shl(8)).add(zeros);
    let back = ones.add(vectors.splat_pairs(u16::from_le_bytes(*b"0 ")));
    (front, back)
}
