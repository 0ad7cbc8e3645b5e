//! The clean-file scan for any CPU, a byte at a time.

use super::{BLOCK, Numbers, note_control};

pub fn scan(text: &[u8], numbers: &mut Numbers) -> bool {
    // A number may have begun in the earlier text, which is known to be clean.
    let begun = text[..BLOCK].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let (mut value, mut digits) = (0, 0);
    for &byte in &text[BLOCK - begun..] {
        if byte.is_ascii_digit() && digits < 4 {
            (value, digits) = (10 * value + u16::from(byte - b'0'), digits + 1);
            continue;
        }
        if digits > 0 {
            numbers.values.push(value);
            (value, digits) = (0, 0);
        }
        if byte != b' ' && !note_control(&mut numbers.line_ends, byte, numbers.values.len()) {
            return false;
        }
    }
    true
}
