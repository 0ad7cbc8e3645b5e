//! Reads a text on one thread.

use std::io::{self, Read};

use super::assembler::{Assembler, Ending};
use super::blocks::{Block, Blocks};
use super::decode::decoded;
use super::fault::ParseError;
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
