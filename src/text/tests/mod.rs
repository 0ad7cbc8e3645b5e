mod boundaries;
mod decorations;
mod faults;
mod forms;

use super::assert_readers_agree;
use super::oracle::{Outcome, read_plainly};
use crate::generate::{Dimension, Recipe};
use crate::puzzle::{Puzzle, PuzzleKind, Workspace};

const TORNADO: &str = "3\n10 200 3\n40 0 600\n7 80 1000\n";
const FIREBALL: &str = "4 2 3\n1 1 50 2 2\n1 4 70 1 6\n";

fn generated(is_tornado: bool, size: u64, max_value: u64, seed: u64) -> Puzzle {
    let kind = if is_tornado { PuzzleKind::Tornado } else { PuzzleKind::Fireball };
    let recipe = Recipe::new(kind).with_range(Dimension::Size, size..=size + 1).unwrap();
    recipe.with_max_value(max_value).unwrap().make(seed, &mut Workspace::default())
}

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
