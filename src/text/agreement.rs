//! The property that the tests and the fuzz target hold the parsers to.

use super::{Scanner, answers, read_forgiving, strict};
use crate::puzzle::{Puzzle, PuzzleKind, Workspace};
use crate::simd::Backend;

/// Runs every parser on `bytes`, and panics if one accepts a puzzle that the forgiving parser
/// does not read the same way. Returns how many of this CPU's vector parsers accepted it.
pub fn assert_parsers_agree(bytes: &[u8]) -> usize {
    let only_puzzle = |text: &[u8], forced| {
        read_forgiving(text, forced, &mut Workspace::default()).into_only_puzzle()
    };
    let forgiven = only_puzzle(bytes, None);
    let assert_agrees = |puzzle: &Puzzle| assert_eq!(Ok(puzzle), forgiven.as_ref());

    let accepted = Backend::available().into_iter().filter_map(|backend| {
        let mut workspace = Workspace { backend, ..Workspace::default() };
        Scanner::default().read(&mut &*bytes, None, &mut workspace).ok().flatten()
    });
    let accepted = accepted.inspect(assert_agrees).count();
    if let Ok(puzzle) = strict::validate(bytes, None) {
        assert_agrees(&puzzle);
        assert_eq!(puzzle.text().as_bytes(), bytes);
    }
    if let Ok(puzzle) = &forgiven {
        assert_eq!(only_puzzle(puzzle.text().as_bytes(), None), forgiven);
    }
    for &kind in PuzzleKind::ALL {
        assert!(only_puzzle(bytes, Some(kind)).into_iter().all(|puzzle| puzzle.kind() == kind));
    }
    assert!(answers::read(bytes).map_or(true, |answers| answers.len() <= bytes.len()));
    accepted
}
