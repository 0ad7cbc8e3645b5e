//! Reads a text on one thread: for its puzzles, or to tell prose such as a `README.txt` from a
//! broken puzzle.

use std::io::{self, Read};

use super::assembler::{Assembler, Ending, MOST_MIB};
use super::blocks::{Block, BlockEnd, Blocks, decoded};
use super::fault::ParseError;
use super::label::{self, Context};
use super::lines::Lines;
use super::view::View;
use crate::puzzle::{Puzzle, PuzzleKind, Workspace};
use crate::simd::Backend;

/// The buffers for reading one text after another.
#[derive(Default)]
pub struct Reader {
    pub block: Block,
    pub assembler: Assembler,
}

impl Reader {
    /// Starts on a new text. `forced` is the kind to read it as.
    pub fn restart(&mut self, forced: Option<PuzzleKind>) {
        self.assembler.restart(forced);
    }

    /// Gives the assembler one more block. Returns how the text ended, if it did.
    pub fn read_block(
        &mut self,
        blocks: &mut Blocks<impl Read>,
        backend: Backend,
    ) -> io::Result<Option<Ending>> {
        blocks.read_next(&mut self.block)?;
        Ok(self.assembler.read_block(&self.block, backend))
    }

    /// The puzzle in `text`, if there is exactly one and no fault.
    pub fn only_puzzle(
        &mut self,
        text: &[u8],
        workspace: &mut Workspace,
    ) -> Result<Puzzle, ParseError> {
        let mut blocks = Blocks::new(decoded(text));
        let mut entries = Vec::new();
        self.restart(None);
        loop {
            let ending = self.read_block(&mut blocks, workspace.backend);
            self.assembler.build(workspace, |entry| entries.push(entry));
            if let Some(second) = entries.get(1) {
                let cause = "a second puzzle starts here, expected only one";
                return Err(ParseError::at(second.line, cause));
            }
            if let Some(ending) = ending.map_err(|error| ParseError::whole(error.to_string()))? {
                ending?;
                return entries.pop().map(|entry| entry.puzzle).ok_or_else(ParseError::no_puzzle);
            }
        }
    }
}

/// Whether a text holds only labels and lone numbers, and is not mostly digits.
pub fn is_other_text(source: impl Read) -> io::Result<bool> {
    let mut blocks = Blocks::new(decoded(source));
    let mut block = Block::default();
    let mut lines = Lines::default();
    let mut digits = 0;
    let mut letters = 0;
    // The end of a longer text may never come.
    while lines.bytes <= MOST_MIB << 20 {
        blocks.read_next(&mut block)?;
        lines.scan(&block, Backend::chosen());
        if holds_part_of_a_puzzle(&lines) {
            break;
        }
        lines.list.clear();
        lines.values.clear();
        let is_letter = |byte: &&u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
        digits += block.text().iter().filter(|byte| byte.is_ascii_digit()).count();
        letters += block.text().iter().filter(is_letter).count();
        if block.end == BlockEnd::StreamEnd {
            return Ok(digits <= letters);
        }
    }
    Ok(false)
}

fn holds_part_of_a_puzzle(lines: &Lines) -> bool {
    let view = View { lines: &lines.list, values: &lines.values, is_complete: true };
    let mut index = 0;
    while let Some(line) = view.lines.get(index) {
        let context = Context { follows_label: index > 0, ..Context::default() };
        index += match label::lines_to_skip(view, index, context) {
            Ok(0) if line.holds_only_numbers() && line.width() > 1 => return true,
            // An unreadable line is passed over, as any binary file has some. A puzzle in UTF-16 is
            // still caught, by the count of digits.
            Ok(labels) => labels.max(1),
            Err(_) => return true,
        };
    }
    false
}
