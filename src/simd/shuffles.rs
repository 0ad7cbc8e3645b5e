//! Tables of shuffles, for CPUs that have no instruction to compress a vector.

/// For each set of lanes to keep, as a bit mask, the numbers of those lanes in order: entry
/// `0b1010` starts with 1 and 3. An entry holds at most the first `LANES` of them.
pub const fn kept_lanes<const LANES: usize, const SETS: usize>() -> [[u32; LANES]; SETS] {
    let mut table = [[0; LANES]; SETS];
    let mut keep = 0;
    while keep < SETS {
        let mut left = keep;
        let mut kept = 0;
        while left != 0 && kept < LANES {
            table[keep][kept] = left.trailing_zeros();
            left &= left - 1;
            kept += 1;
        }
        keep += 1;
    }
    table
}

/// The bytes to keep of four numbers that have four bytes each, in order. The index has two bits
/// for each number, which are set to drop its first and its second byte: entry `0b01_11` starts
/// with 2, 3, 5, 6, 7.
pub static KEPT_DIGITS: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut dropped = 0;
    while dropped < table.len() {
        let mut byte = 0;
        let mut kept = 0;
        while byte < 16 {
            let number = byte / 4;
            let place = byte % 4;
            if place >= 2 || dropped >> (2 * number + place) & 1 == 0 {
                table[dropped][kept] = byte as u8;
                kept += 1;
            }
            byte += 1;
        }
        dropped += 1;
    }
    table
};

/// For each set of eight 16-bit lanes to keep, the shuffle that moves them to the front.
pub static KEPT_PAIRS: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut keep = 0;
    while keep < 256 {
        let mut left = keep;
        let mut kept = 0;
        while left != 0 {
            table[keep][kept] = 2 * left.trailing_zeros() as u8;
            table[keep][kept + 1] = table[keep][kept] + 1;
            left &= left - 1;
            kept += 2;
        }
        keep += 1;
    }
    table
};
