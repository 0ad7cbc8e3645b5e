//! Cases read from files and standard input.

use std::sync::Arc;

use super::inputs::Input;
use super::loader::Loader;
use super::part::Parts;
use super::source::{Loaded, Source};
use super::stage_times::Laps;
use super::stream::Stream;
use crate::puzzle::PuzzleKind;
use crate::text::{self, BlockEnd, Blocks, Reader};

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

    /// Reads blocks until the input ends, as nearly all do after one puzzle. If a puzzle is
    /// finished and there is more to read, it returns a stream, from which all threads load the
    /// rest.
    fn load(&self, item: u64, loader: &mut Loader) -> Loaded<'_> {
        let input = &self.inputs[item as usize];
        let mut laps = Laps::start();
        let (mut read, mut parse) = (0, 0);
        let mut parts = Parts::new(item, input);
        loader.reader.restart(self.forced);
        let mut blocks =
            input.open_pausing().map(|source| Some(Blocks::new(text::decoded(source))));
        let ending = loop {
            let Reader { block, assembler } = &mut loader.reader;
            let open = match &mut blocks {
                Ok(open) => open,
                Err(_) => break blocks.map(|_| Ok(())),
            };
            if let Some(Err(error)) = open.as_mut().map(|open| open.read_next(block)) {
                break Err(error);
            }
            // Close the file now, so that the time for that counts as reading.
            open.take_if(|_| block.end == BlockEnd::StreamEnd);
            read += laps.lap();
            let ending = assembler.read_block(block, loader.workspace.backend);
            let (footprint, ready) = (assembler.largest_footprint(), assembler.ready());
            if ending.is_none() {
                parse += laps.lap();
            }
            // Waiting for the memory budget does not count as loading time.
            laps.leave_out(loader.reserve(footprint));
            if let Some(ending) = ending {
                break Ok(ending);
            }
            if let Some(blocks) = open.take_if(|_| ready > 0) {
                let time = loader.count_loading(read, parse);
                let assembler = std::mem::take(&mut loader.reader.assembler);
                return Loaded::Stream(Arc::new(Stream::new(blocks, assembler, parts, time)));
            }
        };
        let assembler = &mut loader.reader.assembler;
        if assembler.ready() == 0 && ending.is_ok() && input.is_other_text() {
            loader.count_loading(read + laps.lap(), parse);
            return Loaded::Cases(Vec::new());
        }
        let has_answer_files = !input.answer_files.is_empty();
        parse += if has_answer_files { laps.lap() } else { 0 };
        let mut part = parts.next(assembler, Some(ending));
        read += if has_answer_files { laps.lap() } else { 0 };
        assembler.build(&mut loader.workspace, |parsed| part.add(parsed));
        Loaded::Cases(part.into_cases(loader.count_loading(read, parse + laps.lap())))
    }
}
