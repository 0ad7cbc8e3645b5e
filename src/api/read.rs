//! Puzzles from text.

use std::collections::VecDeque;
use std::io::{self, Read};

use crate::puzzle::{Puzzle, Workspace};
use crate::support::pause::PausingAfterShortReads;
use crate::text::{Blocks, Decoded, ParseError, Reader, decoded};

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
    Reader::default().only_puzzle(text.as_ref(), &mut Workspace::default())
}

/// Reads every puzzle of a file or a pipe as it arrives, in any of the forms that `shark solve`
/// takes. Memory does not grow with their number, and stored answers are ignored. `source` needs no
/// buffer of its own.
///
/// The puzzles before a fault come first. Then the fault comes, and nothing after it.
///
/// ```
/// use wizard_shark::{read_puzzles, solve};
///
/// let text = "Case 1\n4 1 1\n1 1 5 2 2\nCase 2\n4 1 1\n1 1 7 2 2\n4 1 1\n1 1\n";
/// let mut puzzles = read_puzzles(text.as_bytes());
/// assert_eq!(solve(&puzzles.next().unwrap()?), 5);
/// assert_eq!(solve(&puzzles.next().unwrap()?), 7);
/// let fault = puzzles.next().unwrap().unwrap_err();
/// assert_eq!(fault.to_string(), "line 8: row 1 has 2 numbers, expected 5");
/// assert!(puzzles.next().is_none());
/// # Ok::<(), wizard_shark::ReadError>(())
/// ```
pub fn read_puzzles(source: impl Read) -> impl Iterator<Item = Result<Puzzle, ReadError>> {
    Puzzles {
        blocks: Some(Blocks::new(PausingAfterShortReads::new(decoded(source)))),
        reader: Reader::default(),
        workspace: Workspace::default(),
        ready: VecDeque::new(),
    }
}

/// Why [`read_puzzles`] stopped before the end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is malformed, past the supported limits, or holds no puzzle.
    #[error(transparent)]
    Parse(#[from] ParseError),
}

struct Puzzles<R> {
    /// Absent once the text has ended.
    blocks: Option<Blocks<PausingAfterShortReads<Decoded<R>>>>,
    reader: Reader,
    workspace: Workspace,
    ready: VecDeque<Result<Puzzle, ReadError>>,
}

impl<R: Read> Iterator for Puzzles<R> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let ending = self.reader.read_block(self.blocks.as_mut()?, self.workspace.backend);
            let ready = &mut self.ready;
            self.reader
                .assembler
                .build(&mut self.workspace, |entry| ready.push_back(Ok(entry.puzzle)));
            match ending {
                Ok(None) => continue,
                Ok(Some(Ok(()))) => {}
                Ok(Some(Err(fault))) => ready.push_back(Err(fault.into())),
                Err(error) => ready.push_back(Err(error.into())),
            }
            self.blocks = None;
        }
        self.ready.pop_front()
    }
}
