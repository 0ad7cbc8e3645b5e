//! Any bytes give a puzzle or an error, and every parser that accepts them reads the same puzzle.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    wizard_shark::internal::assert_readers_agree(bytes);
});
