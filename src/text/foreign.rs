//! Notices numbers in the wrong encoding, as where `cat` has joined two kinds of file, or inside a
//! notebook's JSON. They would pass for labels, and a puzzle would be lost.

pub const BINARY: &str = "holds binary data, or UTF-16 without a byte-order mark; expected text \
                          (an archive must be a file that ends in .zip, .tar, .tar.gz or .gz)";
const NOTEBOOK: &str = "this is a Jupyter notebook; copy its puzzles into a text file";
const NULS: &str = "found NUL bytes among digits: binary data, or UTF-16 after text in another \
                    encoding; expected one encoding throughout";
const NOT_UTF_16: &str =
    "the encoding changes here from the UTF-16 that the file began in; expected one throughout";

/// Why a line that holds words is not text, if it is not.
pub fn cause(line: &[u8]) -> Option<&'static str> {
    if memchr::memchr(0, line).is_some() {
        return line.iter().any(u8::is_ascii_digit).then_some(NULS);
    }
    if line.split(|&byte| byte == b'"').any(|quoted| quoted == b"cell_type") {
        return Some(NOTEBOOK);
    }
    if line.is_ascii() {
        return None;
    }
    let text = String::from_utf8_lossy(line);
    // This is a byte-order mark, read in the other order.
    (text.contains('\u{fffe}') || holds_paired_bytes(&text)).then_some(NOT_UTF_16)
}

/// Read as UTF-16, the bytes of `4 0 1` pair up into characters such as U+2034 and U+2030, which
/// no label has side by side.
fn holds_paired_bytes(text: &str) -> bool {
    let is_space = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b',');
    let is_digit_and_space = |character: char| match u32::from(character).to_be_bytes() {
        [0, 0, first, second] => {
            let pair = [first, second];
            pair.iter().any(u8::is_ascii_digit) && pair.iter().any(is_space)
        }
        _ => false,
    };
    text.chars().filter(|&character| is_digit_and_space(character)).count() >= 3
}
