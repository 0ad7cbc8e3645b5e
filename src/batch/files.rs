//! Cases read from files and standard input.

use std::sync::Arc;
use std::time::Instant;

use super::inputs::Input;
use super::loader::Loader;
use super::part::Parts;
use super::source::{Loaded, Source};
use super::stream::Stream;
use crate::puzzle::PuzzleKind;
use crate::text::{self, Blocks};

pub struct Files {
    pub inputs: Vec<Input>,
    /// Read every file as this puzzle.
    pub forced: Option<PuzzleKind>,
}

impl Source for Files {
    fn items(&self) -> u64 {
        self.inputs.len() as u64
    }

    fn first_length(&self) -> Option<u64> {
        self.inputs.first()?.length()
    }

    /// Nearly every input ends with its first puzzle. One that goes on becomes a stream.
    fn load(&self, item: u64, loader: &mut Loader) -> Loaded<'_> {
        let input = &self.inputs[item as usize];
        let mut start = Instant::now();
        let mut parts = Parts::new(item, input);
        loader.reader.restart(self.forced);
        let ending = match input.open_pausing() {
            Err(error) => Err(error),
            Ok(source) => {
                let mut blocks = Blocks::new(text::decoded(source));
                loop {
                    let ending = loader.reader.read_block(&mut blocks, loader.workspace.backend);
                    // Time spent waiting for memory is not the input's.
                    start += loader.reserve(loader.reader.assembler.largest_footprint());
                    if let Some(ending) = ending.transpose() {
                        break ending;
                    }
                    if loader.reader.assembler.ready() > 0 {
                        let assembler = std::mem::take(&mut loader.reader.assembler);
                        let stream = Stream::new(blocks, assembler, parts, start.elapsed());
                        return Loaded::Stream(Arc::new(stream));
                    }
                }
            }
        };
        let assembler = &mut loader.reader.assembler;
        if assembler.ready() == 0 && ending.is_ok() && input.is_other_text() {
            return Loaded::Cases(Vec::new());
        }
        let mut part = parts.next(assembler, Some(ending));
        assembler.build(&mut loader.workspace, |parsed| part.add(parsed));
        Loaded::Cases(part.into_cases(start.elapsed()))
    }
}
