//! Puzzles from text.

use crate::puzzle::{Puzzle, Workspace};
use crate::text::{self, ParseError, Scanner};

/// Reads one puzzle of either kind, in any of the forms that `shark solve` takes. An answer stored
/// under it is ignored.
///
/// # Errors
///
/// If the text is malformed, past the supported limits, or holds no puzzle or several.
///
/// ```
/// let puzzle = wizard_shark::parse("3\r\n0, 0, 0\r\n100, 0, 0\r\n0, 0, 0\r\n")?;
/// assert_eq!(puzzle.to_string(), "3\n0 0 0\n100 0 0\n0 0 0\n");
///
/// let error = wizard_shark::parse("3\n1 2 3\n4 0\n7 8 9\n").unwrap_err();
/// assert_eq!(error.to_string(), "line 3: row 2 has 2 numbers, expected 3");
/// # Ok::<(), wizard_shark::ParseError>(())
/// ```
pub fn parse(text: impl AsRef<[u8]>) -> Result<Puzzle, ParseError> {
    text::read_bytes(text.as_ref(), None, &mut Scanner::default(), &mut Workspace::default())
        .into_only_puzzle()
}
