//! Cases read from files and standard input.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::Instant;

use super::inputs::Input;
use super::part::{InputEnd, Parts};
use super::shared_input::SharedInput;
use super::source::{Loader, Source};
use crate::puzzle::PuzzleKind;
use crate::text::{self, Blocks, Ending};

/// An item that loads as no case at all was skipped.
pub struct Files {
    pub inputs: Vec<Input>,
    /// Read every file as this puzzle.
    pub forced: Option<PuzzleKind>,
}

impl Source for Files {
    fn items(&self) -> u64 {
        self.inputs.len() as u64
    }

    fn name_of_skipped(&self, item: u64) -> Option<String> {
        Some(self.inputs[item as usize].name())
    }

    fn first_length(&self) -> Option<u64> {
        self.inputs.first()?.length()
    }

    /// Nearly every input ends with its first puzzle. One that goes on becomes a stream.
    fn load(&self, item: u64, loader: &mut Loader<'_>) {
        let input = &self.inputs[item as usize];
        let mut start = Instant::now();
        let mut parts = Parts::new(item);
        loader.reader.restart(self.forced);
        let ending = match input.open() {
            Ok(source) => {
                let mut blocks = Blocks::new(text::decoded(source), input.may_wait());
                let Some(ending) = read_first_puzzle(&mut blocks, loader, &mut start) else {
                    let assembler = std::mem::take(&mut loader.reader.assembler);
                    let stream = SharedInput::new(input, blocks, assembler, parts, start.elapsed());
                    loader.stream = Some(Arc::new(stream));
                    return;
                };
                ending
            }
            Err(error) => Err(error),
        };
        let Loader { reader, workspace, cases, .. } = loader;
        let has_no_puzzle = reader.assembler.ready() == 0 && ending.is_ok();
        if has_no_puzzle && input.is_other_text() {
            return;
        }
        let part = parts.next(input, &reader.assembler, Some(InputEnd::from(ending)));
        part.make_cases(
            input,
            cases,
            || start.elapsed(),
            |take| reader.assembler.build(workspace, take),
        );
    }
}

/// Returns how the input ended, unless a second puzzle starts first. Time spent waiting for memory
/// is not the input's, so it moves `start` on.
fn read_first_puzzle(
    blocks: &mut Blocks<impl Read>,
    loader: &mut Loader<'_>,
    start: &mut Instant,
) -> Option<io::Result<Ending>> {
    loop {
        let ending = loader.reader.read_block(blocks, loader.workspace.backend).transpose();
        *start += loader.reserve(loader.reader.assembler.largest_footprint());
        if ending.is_some() || loader.reader.assembler.ready() > 0 {
            return ending;
        }
    }
}
