//! The property that the tests and the fuzz target hold the reader to: every way of reading a text
//! gives what plain code gives, a line at a time and with the whole text at hand.

use std::io::{self, Read};

use super::answers::Answers;
use super::assembler::{Assembler, Ending, Parsed, ScannedBlock, Unbuilt};
use super::blocks::{BLOCK_BYTES, Block, Blocks, decoded};
use super::reader::Reader;
use super::strict::Validator;
use super::strict_cursor::Cursor;
use crate::puzzle::{PuzzleKind, Workspace};
use crate::simd::Backend;
use crate::support::pause::PausingAfterShortReads;

/// All that a text gives.
#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub entries: Vec<Parsed>,
    pub ending: Ending,
}

/// How a text is cut up on its way to the parser.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub backend: Backend,
    pub block_bytes: usize,
    /// The most that one read gives, as from a slow pipe.
    pub read_bytes: usize,
    /// Whether each block is scanned by itself, as on several threads.
    pub is_shared: bool,
}

/// Reads `bytes` in many ways, and panics if one differs from the plain one.
pub fn assert_readers_agree(bytes: &[u8]) {
    let text = decoded_text(bytes);
    let longest_line = text.split(|&byte| byte == b'\n').map(<[u8]>::len).max().unwrap_or(0);
    let small_block = longest_line + 2 + text.len() % 7;
    for forced in [None, Some(PuzzleKind::ALL[text.len() % 2])] {
        let expected = read_plainly(bytes, forced);
        assert!(!expected.entries.is_empty() || expected.ending.is_err());
        for entry in &expected.entries {
            assert!(forced.is_none_or(|forced| entry.puzzle.kind() == forced));
            assert_is_in_text(entry, &text);
        }
        for way in ways(small_block) {
            assert_eq!(read_in(way, bytes, forced), expected, "{way:?}");
        }
        assert_validators_agree(bytes, forced, &expected);
    }
    assert!(Answers::new(bytes).count() <= bytes.len());
}

/// Every back end, with blocks of this size and with whole ones.
pub fn ways(small_block: usize) -> impl Iterator<Item = Way> {
    Backend::available().into_iter().flat_map(move |backend| {
        let whole = small_block.max(BLOCK_BYTES);
        [
            Way { backend, block_bytes: whole, read_bytes: usize::MAX, is_shared: false },
            Way { backend, block_bytes: small_block, read_bytes: usize::MAX, is_shared: true },
            Way { backend, block_bytes: small_block, read_bytes: 5, is_shared: false },
        ]
    })
}

/// With no vectors and no blocks.
pub fn read_plainly(bytes: &[u8], forced: Option<PuzzleKind>) -> Outcome {
    let mut block = Block::default();
    let mut blocks = Blocks::of_size(decoded(bytes), 4 * bytes.len() + 8);
    blocks.read_next(&mut block).expect("memory can be read");
    let mut assembler = Assembler::default();
    assembler.restart(forced);
    let ending = assembler.read_block_plainly(&block).expect("the block is the whole text");
    let mut entries = Vec::new();
    assembler.build(&mut Workspace::default(), |entry| entries.push(entry));
    Outcome { entries, ending }
}

pub fn read_in(way: Way, bytes: &[u8], forced: Option<PuzzleKind>) -> Outcome {
    // Decode beforehand. With a tiny buffer, the decoder would truncate the replacement character
    // that it writes for a broken last character.
    let text = decoded_text(bytes);
    let source = SlowPipe { rest: &text[..], read_bytes: way.read_bytes };
    let mut blocks = Blocks::of_size(PausingAfterShortReads::new(source), way.block_bytes);
    let mut workspace = Workspace { backend: way.backend, ..Workspace::default() };
    let mut reader = Reader::default();
    let mut scanned = ScannedBlock::default();
    let mut unbuilt = Unbuilt::default();
    let mut entries = Vec::new();
    reader.restart(forced);
    loop {
        let ending = if way.is_shared {
            blocks.read_next(&mut scanned.block).expect("memory can be read");
            scanned.scan(way.backend);
            let ending = reader.assembler.read_scanned(&mut scanned);
            reader.assembler.hand_over(&mut unbuilt);
            unbuilt.build(&mut workspace, |entry| entries.push(entry));
            ending
        } else {
            let ending = reader.read_block(&mut blocks, way.backend).expect("memory can be read");
            reader.assembler.build(&mut workspace, |entry| entries.push(entry));
            ending
        };
        if let Some(ending) = ending {
            return Outcome { entries, ending };
        }
    }
}

fn decoded_text(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    decoded(bytes).read_to_end(&mut text).expect("memory can be read");
    text
}

/// Checks a puzzle against the text with the standard library alone: from its first line on, notes
/// aside, the text's numbers begin with the puzzle's.
fn assert_is_in_text(entry: &Parsed, text: &[u8]) {
    let Ok(text) = str::from_utf8(text) else { return };
    let text = text.replace("\r\n", "\n");
    let numbers_in = |text: &str| -> Vec<u64> {
        let runs = text.split(|character: char| !character.is_ascii_digit());
        runs.filter(|run| !run.is_empty()).map(|run| run.parse().unwrap_or(u64::MAX)).collect()
    };
    let lines = text.split(['\n', '\r']).skip(entry.line - 1);
    let without_notes = lines.filter_map(|line| line.split('#').next()?.split("//").next());
    let found =
        without_notes.flat_map(|line| numbers_in(&line.chars().map(narrowed).collect::<String>()));
    let expected = numbers_in(&entry.puzzle.text());
    assert_eq!(found.take(expected.len()).collect::<Vec<_>>(), expected);
}

/// Turns a full-width digit into the ordinary one.
fn narrowed(character: char) -> char {
    let digit = u32::from(character).wrapping_sub('０'.into());
    char::from_digit(digit, 10).unwrap_or(character)
}

/// The validator gives what going through every byte gives, and accepts only the text that the
/// writer would write.
fn assert_validators_agree(bytes: &[u8], forced: Option<PuzzleKind>, forgiven: &Outcome) {
    let header = Cursor::new(bytes, 0).header(forced);
    let byte_by_byte = header.and_then(|header| Cursor::new(bytes, 0).lines(&header, true));
    let longest_line = bytes.split(|&byte| byte == b'\n').map(<[u8]>::len).max().unwrap_or(0);
    for way in ways(longest_line + 4) {
        let blocks = Blocks::of_size(bytes, way.block_bytes);
        let mut validator = Validator::default();
        let outcome =
            validator.validate_blocks(blocks, forced, way.backend).expect("memory can be read");
        match (outcome.map(|valid| valid.puzzle()), &byte_by_byte) {
            (Ok(puzzle), Ok(())) => {
                assert_eq!(puzzle.text().as_bytes(), bytes);
                assert_eq!(forgiven.entries[0].puzzle, puzzle);
            }
            (Err(violation), Ok(())) => {
                let rules_beyond_fields = ["the centre is", "a second ball", "M is"];
                assert!(rules_beyond_fields.iter().any(|rule| violation.rule.starts_with(rule)));
            }
            (outcome, Err(violation)) => assert_eq!(outcome.as_ref(), Err(violation), "{way:?}"),
        }
    }
}

struct SlowPipe<R> {
    rest: R,
    read_bytes: usize,
}

impl<R: Read> Read for SlowPipe<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.read_bytes);
        self.rest.read(&mut buffer[..len])
    }
}
