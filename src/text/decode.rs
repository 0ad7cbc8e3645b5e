//! From a file's bytes to text in which digits and line ends are ASCII.

use std::borrow::Cow;

/// Turns UTF-16 into UTF-8, and drops a final Ctrl-Z. Other encodings (UTF-8, CP949) agree with
/// ASCII on all that a puzzle is made of, so they pass as they are.
pub fn decode(bytes: &[u8]) -> Cow<'_, [u8]> {
    match bytes {
        [0xff, 0xfe, units @ ..] => Cow::Owned(from_utf16(units, u16::from_le_bytes)),
        [0xfe, 0xff, units @ ..] => Cow::Owned(from_utf16(units, u16::from_be_bytes)),
        _ => Cow::Borrowed(without_ctrl_z(bytes)),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let characters = char::decode_utf16(pairs.iter().map(|&pair| unit(pair)));
    let mut text: String =
        characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    // Half a unit may be what is left of a digit, so it must not vanish.
    if !matches!(odd_byte, [] | [0x1a]) {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    text.truncate(without_ctrl_z(text.as_bytes()).len());
    text.into_bytes()
}

fn without_ctrl_z(text: &[u8]) -> &[u8] {
    text.trim_ascii_end().strip_suffix(b"\x1a").unwrap_or(text)
}
