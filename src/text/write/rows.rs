//! Rows of numbers as text, in vectors, with no loop over digits.
//!
//! A number gets a fixed number of bytes, the last of which is its space or LF. Its leading zeros
//! are left as the byte 0, and the store drops those bytes. Numbers below 1,000 get four bytes:
//!
//! ```text
//!   numbers    42       905      7
//!   front      ∅ 4      9 0      ∅ ∅      the hundreds and the tens
//!   back       2 ␣      5 ␣      7 ⏎
//!   text       4 2 ␣ 9 0 5 ␣ 7 ⏎
//! ```
//!
//! A vector that holds a larger number gives each eight bytes, and from 10⁷ on twelve. In an official
//! tornado, only 1,000 itself is larger.

use bytemuck::cast_slice;

use crate::simd::{Backend, Element, MOST_U32_LANES, Task, U32Lanes, Vectors, store_word};

/// The most numbers that are written in one step.
const LONGEST_STEP: usize = 2 * MOST_U32_LANES;
/// A step may store this far past the end of its text.
pub const SLACK: usize = 12 * LONGEST_STEP;
/// 2¹⁶ / 10 rounded up. The high half of its product with a number below 16,389 is a tenth of it.
const TENTH: u16 = 6_554;
/// 2¹⁹ / 100 rounded up, which is exact below 43,699.
const HUNDREDTH: u16 = 5_243;

/// Writes rows of one width.
pub struct Rows<T> {
    /// The byte after each number of a row, and then the same again for a step further.
    ends: Vec<T>,
    width: usize,
    /// The most bytes that a number takes, with its end.
    pub longest: usize,
    backend: Backend,
}

impl<T: Element> Rows<T> {
    /// For numbers up to `ceiling`, which is below 2³¹.
    pub fn new(width: usize, ceiling: u32, backend: Backend) -> Self {
        let mut ends = vec![T::truncate(b' '.into()); width + LONGEST_STEP];
        ends[width - 1..]
            .iter_mut()
            .step_by(width)
            .for_each(|end| *end = T::truncate(b'\n'.into()));
        Self { ends, width, longest: ceiling.max(1).ilog10() as usize + 2, backend }
    }

    /// Appends `numbers`, which are whole rows.
    pub fn push(&self, text: &mut Vec<u8>, numbers: &[T]) {
        let start = text.len();
        text.resize(start + self.longest * numbers.len() + SLACK, 0);
        let len = self.backend.run(Write { rows: self, numbers, room: &mut text[start..] });
        text.truncate(start + len);
    }
}

/// Gives the length of the text that it has written to `room`.
struct Write<'a, T> {
    rows: &'a Rows<T>,
    numbers: &'a [T],
    room: &'a mut [u8],
}

impl<T: Element> Task for Write<'_, T> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> usize {
        let Self { rows: Rows { ends, width, .. }, numbers, room } = self;
        let step = V::U32_LANES * size_of::<u32>() / size_of::<T>();
        let (mut len, mut column, columns_in_step) = (0, 0, step % width);
        let mut steps = numbers.chunks_exact(step);
        for numbers in &mut steps {
            len += write_step(vectors, numbers, &ends[column..][..step], &mut room[len..]);
            column += columns_in_step;
            column = column.min(column.wrapping_sub(*width));
        }
        // Zeros fill the last step. Each takes two bytes, which are cut off again.
        let rest = steps.remainder();
        if rest.is_empty() {
            return len;
        }
        let mut filled = [T::zeroed(); LONGEST_STEP];
        filled[..rest.len()].copy_from_slice(rest);
        len += write_step(vectors, &filled[..step], &ends[column..][..step], &mut room[len..]);
        len - 2 * (step - rest.len())
    }
}

/// Writes one vector of numbers, and returns the length of its text.
#[inline(always)]
fn write_step<V: Vectors, T: Element>(
    vectors: V,
    numbers: &[T],
    ends: &[T],
    to: &mut [u8],
) -> usize {
    if T::BITS == 32 {
        let (numbers, ends) = (vectors.load(cast_slice(numbers)), vectors.load(cast_slice(ends)));
        return write_long(vectors, numbers, ends, to);
    }
    let pairs = vectors.load_pairs(cast_slice(numbers));
    let excess = pairs.sub_pairs(pairs.min_pairs(vectors.splat_pairs(999)));
    if excess.greater(vectors.splat(0)) == 0 {
        return write_short(vectors, pairs, vectors.load_pairs(cast_slice(ends)), to);
    }
    let mut len = 0;
    for first in [0, V::U32_LANES] {
        let (numbers, ends) =
            (widened(vectors, &numbers[first..]), widened(vectors, &ends[first..]));
        len += write_long(vectors, numbers, ends, &mut to[len..]);
    }
    len
}

#[inline(always)]
fn widened<V: Vectors, T: Element>(vectors: V, values: &[T]) -> V::U32Lanes {
    let mut lanes = [0; MOST_U32_LANES];
    for lane in 0..V::U32_LANES {
        lanes[lane] = values[lane].into();
    }
    vectors.load(&lanes)
}

/// For a number below 1,000 in each half of each lane.
#[inline(always)]
fn write_short<V: Vectors>(
    vectors: V,
    numbers: V::U32Lanes,
    ends: V::U32Lanes,
    to: &mut [u8],
) -> usize {
    let (one, ten) = (vectors.splat_pairs(1), vectors.splat_pairs(10));
    let all_tens = numbers.mul_high_pairs(vectors.splat_pairs(TENTH));
    let hundreds = all_tens.mul_high_pairs(vectors.splat_pairs(TENTH));
    let tens = all_tens.sub_pairs(hundreds.mul_pairs(ten));
    let ones = numbers.sub_pairs(all_tens.mul_pairs(ten));

    // A byte of this is 1 where the number has that digit. Only there is '0' added to its value.
    let has_digit = hundreds.min_pairs(one).add(all_tens.min_pairs(one).shl(8));
    let zeros = has_digit.mul_pairs(vectors.splat_pairs(b'0'.into()));
    let front = hundreds.add(tens.shl(8)).add(zeros);
    let back = ones.or(vectors.splat_pairs(b'0'.into())).or(ends.shl(8));
    front.store_digits(back, to)
}

/// For any number in each lane. Its text comes in words of four bytes: for 987,654,321 the top is
/// `∅∅98`, the middle `7654` and the last `321␣`.
#[inline(always)]
fn write_long<V: Vectors>(
    vectors: V,
    numbers: V::U32Lanes,
    ends: V::U32Lanes,
    to: &mut [u8],
) -> usize {
    let zero = vectors.splat(0);
    if numbers.greater(vectors.splat(9_999_999)) == 0 {
        let (middle, last) = last_two_words(vectors, numbers, ends, zero);
        return vectors.store_words(middle, last, to);
    }
    // Division is exact only below 2²⁴, so the factor 2⁷ of 10⁷ is shifted out first.
    let top = numbers.shr(7).div(vectors.splat(78_125));
    let rest = numbers.sub(top.mul(vectors.splat(10_000_000)));
    let top = four_digits(vectors, top);
    let (top, has_begun) = as_text(vectors, top, top, zero);
    let (middle, last) = last_two_words(vectors, rest, ends, has_begun);

    let (mut tops, mut others) = ([0; MOST_U32_LANES], [0; MOST_U32_LANES]);
    top.store(&mut tops);
    middle.store_halves(last, &mut others);
    let mut len = 0;
    for lane in 0..V::U32_LANES {
        len += store_word(u64::from(tops[lane]) << 32, &mut to[len..]);
        len += store_word(others[lane], &mut to[len..]);
    }
    len
}

/// The text of numbers below 10⁷: four digits, and then three and the end.
#[inline(always)]
fn last_two_words<V: Vectors>(
    vectors: V,
    numbers: V::U32Lanes,
    ends: V::U32Lanes,
    has_begun: V::U32Lanes,
) -> (V::U32Lanes, V::U32Lanes) {
    let thousands = numbers.div(vectors.splat(1_000));
    let rest = numbers.sub_pairs(thousands.mul_pairs(vectors.splat(1_000)));
    let middle = four_digits(vectors, thousands);
    let (middle, has_begun) = as_text(vectors, middle, middle, has_begun);
    let last = four_digits(vectors, rest.and(vectors.splat(0xffff)));
    // The ones are kept even if they are 0. The thousands of `last` are 0, and are shifted out.
    let (last, _) = as_text(vectors, last, last.or(vectors.splat(1 << 24)), has_begun);
    (middle, last.shr(8).or(ends.shl(24)))
}

/// The digits of numbers below 10,000, as values from 0 to 9, with the first in the lowest byte.
#[inline(always)]
fn four_digits<V: Vectors>(vectors: V, numbers: V::U32Lanes) -> V::U32Lanes {
    let hundreds = numbers.mul_high_pairs(vectors.splat_pairs(HUNDREDTH)).shr(3);
    let rest = numbers.sub(hundreds.mul_pairs(vectors.splat_pairs(100)));
    let pairs = hundreds.or(rest.shl(16));
    let tens = pairs.mul_high_pairs(vectors.splat_pairs(TENTH));
    tens.or(pairs.sub(tens.mul_pairs(vectors.splat_pairs(10))).shl(8))
}

/// Adds '0' to each of the `digits` from the first byte that is set in `shown`, or to all in the lanes
/// whose top bit is set in `has_begun`. Returns the text, and `has_begun` for the next word.
#[inline(always)]
fn as_text<V: Vectors>(
    vectors: V,
    digits: V::U32Lanes,
    shown: V::U32Lanes,
    has_begun: V::U32Lanes,
) -> (V::U32Lanes, V::U32Lanes) {
    // `x | -x` sets every bit from the lowest set one up. A digit's bits lie below those of '0'.
    let from_first = has_begun.select(vectors.splat(!0), shown.or(vectors.splat(0).sub(shown)));
    (digits.or(from_first.and(vectors.splat(u32::from_le_bytes(*b"0000")))), from_first)
}
