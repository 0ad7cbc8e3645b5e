mod boundaries;
mod faults;
mod forms;
mod validator;

use super::assert_readers_agree;
use super::oracle::{Outcome, read_plainly};

const TORNADO: &str = "3\n10 200 3\n40 0 600\n7 80 1000\n";
const FIREBALL: &str = "4 2 3\n1 1 50 2 2\n1 4 70 1 6\n";

/// What a text gives, which must be the same in every way of reading it.
fn read(text: impl AsRef<[u8]>) -> Outcome {
    assert_readers_agree(text.as_ref());
    read_plainly(text.as_ref(), None)
}

/// The texts of the puzzles read, and the fault.
fn outline(text: impl AsRef<[u8]>) -> (Vec<String>, String) {
    let Outcome { entries, ending } = read(text);
    let texts = entries.iter().map(|entry| entry.puzzle.text()).collect();
    (texts, ending.err().map(|fault| fault.to_string()).unwrap_or_default())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}
