//! From bytes to puzzles and back: the reader, the strict validator and the writer.
//!
//! The reader makes one pass, and holds no more than a puzzle and a block:
//!
//! ```text
//! bytes ─► blocks ─► scan ─────────┬─► lines ─► opening ─► parser ─► puzzles
//!                     └─► odd_line ┘   └─────── assembler ──────┘
//! ```
//!
//! The vector scan turns a block into numbers and lines. A line that it cannot take goes to scalar
//! code, that line only. All the rules about what a line means come after that, in the parser and
//! in `label.rs`, so they are the same on every path.

mod answers;
mod assembler;
mod blocks;
mod complaints;
mod fault;
mod header;
mod label;
mod line;
mod lines;
mod numerals;
mod odd_line;
mod opening;
mod oracle;
mod parser;
mod reader;
mod scan;
mod shape;
mod stated_answer;
pub mod strict;
mod strict_cursor;
#[cfg(test)]
mod tests;
mod tokens;
mod values;
mod view;
mod write;

pub use self::answers::{AnswerError, Answers};
pub use self::assembler::{Assembler, Ending, Parsed, ScannedBlock, Unbuilt};
pub use self::blocks::{BlockEnd, Blocks, Decoded, decoded};
pub use self::fault::ParseError;
pub use self::oracle::assert_readers_agree;
pub use self::parser::StoredAnswer;
pub use self::reader::{Reader, is_other_text};
pub use self::strict_cursor::Violation;
pub use self::write::write;
