//! Text from Korean Windows, which writes CP949 where other systems write UTF-8.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_8};

/// The text without its byte-order mark, its encoding, and whether any bytes were replaced.
/// `EUC_KR` is the web's name for CP949.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding, bool) {
    if str::from_utf8(bytes).is_ok() { UTF_8 } else { EUC_KR }.decode(bytes)
}
