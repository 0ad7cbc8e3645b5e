//! Turns the blocks of one text, in order, into puzzles. Lines and numbers are dropped as soon as
//! their puzzle is built.

use super::blocks::{BLOCK_BYTES, Block, BlockEnd};
use super::fault::ParseError;
use super::lines::Lines;
use super::odd_line;
use super::opening::Opening;
use super::parser::{Draft, Parser, StoredAnswer};
use super::scan::Stop;
use super::values::Values;
use super::view::{Halt, View};
use crate::puzzle::{Puzzle, PuzzleKind, Workspace, tornado};
use crate::simd::Backend;
use crate::support::printable::grouped;

/// The most text for one puzzle and the labels around it. The largest takes 262 MiB.
pub const MOST_MIB: u64 = 600;
/// The most lines for one puzzle and its labels. The fullest fireball has a million rows, and may
/// be double-spaced.
const MOST_LINES: usize = 5_000_000;
/// A header alone reserves room for at most this many values, a little more than the largest
/// official tornado has. Room for more is reserved only once that many have arrived, so a false
/// header cannot take much memory.
const MOST_EXPECTED: usize = (*tornado::format::SIZE.official.end() as usize + 1).pow(2);

/// A puzzle as a text gave it.
#[derive(Debug, PartialEq, Eq)]
pub struct Parsed {
    pub puzzle: Puzzle,
    /// Where its header is.
    pub line: usize,
    /// The first answer stored under it, and the first that differs from that.
    pub stored: [Option<StoredAnswer>; 2],
}

/// How a text ended: well, or with its first fault.
pub type Ending = Result<(), ParseError>;

#[derive(Default)]
pub struct Assembler {
    forced: Option<PuzzleKind>,
    lines: Lines,
    opening: Opening,
    /// Absent until the opening has been read.
    parser: Option<Parser>,
    /// The puzzles that are ready to be built.
    finished: Vec<Draft>,
    has_found_any: bool,
    /// How much had been read when the last puzzle was finished.
    bytes_before: u64,
    lines_before: usize,
}

impl Assembler {
    /// Starts on a new text, with the same buffers. `forced` is the kind to read it as.
    pub fn restart(&mut self, forced: Option<PuzzleKind>) {
        let mut lines = std::mem::take(&mut self.lines);
        let mut finished = std::mem::take(&mut self.finished);
        lines.clear();
        finished.clear();
        *self = Self { forced, lines, finished, ..Self::default() };
    }

    /// Returns how the text ended, if this block ended it.
    pub fn read_block(&mut self, block: &Block, backend: Backend) -> Option<Ending> {
        self.lines.scan(block, backend);
        self.parse(block.end)
    }

    /// The same with scalar code for every line, which is what the scan is tested against.
    pub(super) fn read_block_plainly(&mut self, block: &Block) -> Option<Ending> {
        self.lines.scan_with(block, |_, _| Stop::OddLine);
        self.parse(block.end)
    }

    /// The same for a block that has been scanned already.
    pub fn read_scanned(&mut self, scanned: &mut ScannedBlock) -> Option<Ending> {
        if scanned.block.end != BlockEnd::NotYet {
            self.lines.append(&mut scanned.lines);
        }
        self.parse(scanned.block.end)
    }

    fn parse(&mut self, end: BlockEnd) -> Option<Ending> {
        let finished_before = self.finished.len();
        let outcome = self.parse_settled_lines(end == BlockEnd::StreamEnd);
        if self.finished.len() > finished_before {
            self.has_found_any = true;
            self.bytes_before = self.lines.bytes;
            self.lines_before = self.lines.count;
        }
        let ending = match outcome {
            Ok(()) => Ok(()),
            Err(Halt::Fault(fault)) if !self.has_found_any && self.has_nul_before(&fault) => {
                Err(ParseError::whole(odd_line::BINARY))
            }
            Err(Halt::Fault(fault)) => Err(fault),
            Err(Halt::NeedsMore) => {
                self.prepare_for_more();
                let fault = self.past_limit()?;
                // A complete puzzle that was only waiting for the next header still gets its
                // answer.
                self.finished.extend(self.parser.as_mut().and_then(Parser::take_whole_draft));
                Err(fault)
            }
        };
        self.lines.list.clear();
        Some(ending)
    }

    fn parse_settled_lines(&mut self, is_complete: bool) -> Result<(), Halt> {
        let view = View { lines: self.lines.settled(), values: &self.lines.values, is_complete };
        let parser = match &mut self.parser {
            Some(parser) => parser,
            none => none.insert(self.opening.read(view, self.forced)?),
        };
        parser.read(view, &mut self.finished)
    }

    fn has_nul_before(&self, fault: &ParseError) -> bool {
        self.lines.first_nul.is_some_and(|nul| fault.line.is_none_or(|line| nul <= line))
    }

    fn prepare_for_more(&mut self) {
        let next = self.parser.as_mut().map_or(&mut self.opening.next, |parser| &mut parser.next);
        self.lines.list.drain(..std::mem::take(next));
        if let Some(draft) = self.draft() {
            let numbers = draft.header.numbers_in_puzzle();
            let is_trusted = self.lines.values.len() > draft.first_value + MOST_EXPECTED;
            // Several blocks may be read past the puzzle's end before it is built.
            let expected =
                if is_trusted { numbers + MOST_EXPECTED } else { numbers.min(MOST_EXPECTED) };
            // A scan wants room for a block that is all numbers, and a little more.
            self.lines.values.expect(expected + BLOCK_BYTES * 5 / 8);
        }
    }

    /// An endless line, or endless text with no puzzle in it, has to be refused at some point.
    fn past_limit(&self) -> Option<ParseError> {
        let amount = if self.lines.bytes - self.bytes_before > MOST_MIB << 20 {
            format!("larger than {MOST_MIB} MiB")
        } else if self.lines.count - self.lines_before > MOST_LINES {
            format!("longer than {} lines", grouped(MOST_LINES as u64))
        } else {
            return None;
        };
        let limit = "the limit on one puzzle and the text around it";
        Some(ParseError::whole(format!("{amount} without a new puzzle, {limit}")))
    }

    fn draft(&self) -> Option<Draft> {
        self.parser.as_ref()?.draft
    }

    /// How many puzzles are ready to be built.
    pub fn ready(&self) -> usize {
        self.finished.len()
    }

    /// About the most memory that it takes to read and solve the largest of the puzzles that are
    /// ready or under way.
    pub fn largest_footprint(&self) -> u64 {
        let drafts = self.finished.iter().copied().chain(self.draft());
        drafts.map(|draft| draft.header.footprint()).max().unwrap_or(0)
    }

    pub fn bytes_read(&self) -> u64 {
        self.lines.bytes
    }

    /// Builds the puzzles that are ready, and forgets their numbers.
    pub fn build(&mut self, workspace: &mut Workspace, take: impl FnMut(Parsed)) {
        if self.finished.is_empty() {
            return;
        }
        build(&mut self.finished, &self.lines.values, workspace, take);
        let used = self.values_used();
        self.lines.values.discard_first(used);
        self.shift_values(used);
    }

    /// Moves the finished puzzles and their numbers to `unbuilt`, so that they can be built while
    /// another thread goes on reading.
    pub fn hand_over(&mut self, unbuilt: &mut Unbuilt) {
        if self.finished.is_empty() {
            return;
        }
        let used = self.values_used();
        std::mem::swap(&mut self.finished, &mut unbuilt.drafts);
        std::mem::swap(&mut self.lines.values, &mut unbuilt.values);
        self.lines.values.extend_from(&unbuilt.values, used);
        self.lines.values.discard_first(0);
        self.shift_values(used);
    }

    /// Gives back the memory that a large puzzle took, here and in `unbuilt`.
    pub fn shrink(&mut self, unbuilt: &mut Unbuilt) {
        self.lines.values.shrink();
        unbuilt.values.shrink();
    }

    /// How many values come before the first that is still needed.
    fn values_used(&self) -> usize {
        let of_draft = self.draft().map(|draft| draft.first_value);
        let of_lines = self.lines.list.first().map(|line| line.first_value);
        of_draft.into_iter().chain(of_lines).min().unwrap_or(self.lines.values.len())
    }

    fn shift_values(&mut self, discarded: usize) {
        self.lines.list.iter_mut().for_each(|line| line.first_value -= discarded);
        if let Some(draft) = self.parser.as_mut().and_then(|parser| parser.draft.as_mut()) {
            draft.first_value -= discarded;
        }
    }
}

/// A block that is scanned by itself, so that several threads can scan one text.
#[derive(Default)]
pub struct ScannedBlock {
    pub block: Block,
    lines: Lines,
}

impl ScannedBlock {
    pub fn scan(&mut self, backend: Backend) {
        self.lines.clear();
        self.lines.scan(&self.block, backend);
    }
}

/// Puzzles that are ready to be built, with their numbers.
#[derive(Default)]
pub struct Unbuilt {
    drafts: Vec<Draft>,
    values: Values,
}

impl Unbuilt {
    pub fn build(&mut self, workspace: &mut Workspace, take: impl FnMut(Parsed)) {
        build(&mut self.drafts, &self.values, workspace, take);
        self.values.clear();
    }
}

fn build(
    drafts: &mut Vec<Draft>,
    values: &Values,
    workspace: &mut Workspace,
    mut take: impl FnMut(Parsed),
) {
    for Draft { header, line, first_value, stored } in drafts.drain(..) {
        take(Parsed { puzzle: values.build(&header, first_value, workspace), line, stored });
    }
}
