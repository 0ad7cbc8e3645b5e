//! Any bytes give puzzles or an error, and the same ones in every way of reading them.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    wizard_shark::internal::assert_readers_agree(bytes);
});
