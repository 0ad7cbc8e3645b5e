//! A word as a set of positions.

pub const WORD_BITS: usize = u64::BITS as usize;

/// The positions of the bits that are set, from the highest down.
#[inline(always)]
pub fn set_bits(bits: u64) -> impl Iterator<Item = usize> {
    // Clearing the lowest bit is quicker than clearing the highest.
    let mut reversed = bits.reverse_bits();
    std::iter::from_fn(move || {
        let position = (reversed != 0).then(|| WORD_BITS - 1 - reversed.trailing_zeros() as usize);
        reversed &= reversed.wrapping_sub(1);
        position
    })
}
