//! The order that a person expects: case 2 before case 10.

use std::path::{MAIN_SEPARATOR, Path};

/// Bytes that sort as the paths should: folder by folder, with runs of digits by their value.
pub fn key(path: &Path) -> Vec<u8> {
    let bytes = path.as_os_str().as_encoded_bytes();
    let mut key = Vec::with_capacity(2 * bytes.len() + 8);
    for run in bytes.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', digits.len().min(255) as u8]);
            key.extend(digits);
        } else {
            key.extend(
                run.iter().map(|&byte| if char::from(byte) == MAIN_SEPARATOR { 1 } else { byte }),
            );
        }
    }
    // Names that differ only in leading zeros still need one order.
    key.push(0);
    key.extend(bytes);
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_and_folders_stay_together() {
        let expected = [
            "02.in",
            "2.in",
            "10.in",
            "a/9.in",
            "a/99999999999999999999999.in",
            "a b/1.in",
            "a2.in",
            "a10.in",
        ];
        let mut names = expected;
        names.reverse();
        names.sort_by_key(|name| key(Path::new(name)));
        assert_eq!(names, expected);
    }
}
