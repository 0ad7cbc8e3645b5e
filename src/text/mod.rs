//! From bytes to puzzles: a vector path for clean files, and a forgiving one behind it.
//!
//! The vector path only ever accepts or declines. Every error message comes from the forgiving
//! path, which reads a declined file again from its start.

mod agreement;
pub mod answers;
mod clean;
mod decode;
mod document;
mod fault;
mod input;
mod lines;
mod reading;
pub mod strict;
#[cfg(test)]
mod tests;
mod write;

pub use self::agreement::assert_parsers_agree;
pub use self::clean::Scanner;
pub use self::document::{Document, StoredAnswer, read_forgiving};
pub use self::fault::ParseError;
pub use self::input::{read_bytes, read_file, read_limited};
pub use self::write::write;
