//! Users' text, made safe for a terminal and a spreadsheet, and numbers made easy to read.

use std::fmt::{Display, Write};
use std::path::Path;

const EXCERPT_BYTES: usize = 40;

/// Writes control characters, and bytes that are not UTF-8, as escapes like `\x1b`.
pub fn escaped(bytes: &[u8]) -> String {
    // Nearly all text is plain ASCII. With no early exit, this test compiles to vector code.
    let is_plain = bytes.iter().fold(true, |so_far, byte| so_far & (b' '..=b'~').contains(byte));
    if is_plain && let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            // Writing to a string cannot fail.
            let _ = match character {
                '\0'..='\x1f' | '\x7f' => write!(text, "\\x{:02x}", u32::from(character)),
                // More controls, and the marks that reorder the text around them.
                '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                    write!(text, "{}", character.escape_unicode())
                }
                _ => text.write_char(character),
            };
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}

/// The start of `bytes`, [`escaped`].
pub fn excerpt(bytes: &[u8]) -> String {
    match bytes.get(..EXCERPT_BYTES).filter(|start| start.len() < bytes.len()) {
        Some(start) => escaped(start) + "…",
        None => escaped(bytes),
    }
}

fn looks_like_a_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// A path as reports and messages show it. One that a spreadsheet would run gets `./` in front.
///
/// Folders are joined by `/`, which Windows takes too, so a report is the same on every system.
pub fn path(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    // After the prefix `\\?\`, Windows no longer takes `/`.
    let text = if cfg!(windows) && !bytes.starts_with(br"\\?\") {
        let slashed = bytes.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte });
        escaped(&slashed.collect::<Vec<u8>>())
    } else {
        escaped(bytes)
    };
    if looks_like_a_formula(&text) { format!("./{text}") } else { text }
}

/// Any other text for a CSV field. One that a spreadsheet would run gets `'` in front.
pub fn csv_text(text: &str) -> String {
    let text = escaped(text.as_bytes());
    if looks_like_a_formula(&text) { format!("'{text}") } else { text }
}

/// `1 row`, `2 rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A time with three digits and a unit.
pub fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) =
        units.into_iter().find(|(scale, _)| nanoseconds >= 0.9995 * scale).unwrap_or((1.0, "ns"));
    format!("{} {unit}", three_digits(nanoseconds / scale))
}

pub fn three_digits(value: f64) -> String {
    let decimals = [99.95, 9.995, 0.9995].iter().take_while(|&&least| value < least).count();
    format!("{value:.decimals$}")
}

/// `1,234,567`.
pub fn grouped(count: u64) -> String {
    match count / 1_000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1_000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_and_broken_bytes_become_escapes() {
        assert_eq!(escaped(b"a\x1b[2J\n\xff"), r"a\x1b[2J\x0a\xff");
        assert_eq!(escaped("예제\u{9b}".as_bytes()), r"예제\u{9b}");
    }

    #[test]
    fn formulas_stay_text() {
        assert_eq!(path(Path::new("=1+1.in")), "./=1+1.in");
        assert_eq!(path(Path::new("data/=1.in")), "data/=1.in");
        assert_eq!(csv_text(" @SUM(1)"), "' @SUM(1)");
    }

    #[test]
    fn a_backslash_joins_folders_only_on_windows() {
        let expected = if cfg!(windows) { "a/b.in" } else { r"a\b.in" };
        assert_eq!(path(Path::new(r"a\b.in")), expected);
        assert_eq!(path(Path::new(r"\\?\C:\a")), r"\\?\C:\a");
    }

    #[test]
    fn durations_keep_three_digits() {
        assert_eq!(
            [12.0, 999.7, 45_600.0, 2.5e9].map(duration),
            ["12.0 ns", "1.00 µs", "45.6 µs", "2.50 s"]
        );
    }
}
