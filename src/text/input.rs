//! Reads a file or a stream through both parsers, within the limit on input size.

use std::io::{self, Read};

use super::clean::Scanner;
use super::document::{Document, early_fault, read_forgiving};
use crate::puzzle::{PuzzleKind, Workspace};

/// Above the largest supported puzzle, even in UTF-16 (525 MiB).
const LIMIT_MIB: u64 = 600;
const LIMIT_BYTES: u64 = LIMIT_MIB << 20;
/// A longer input is first checked this far, so that a false header costs no time or memory.
const START_BYTES: u64 = 1 << 20;

pub fn read_bytes(
    bytes: &[u8],
    forced: Option<PuzzleKind>,
    scanner: &mut Scanner,
    workspace: &mut Workspace,
) -> Document {
    match scanner.read(&mut &*bytes, forced, workspace) {
        Ok(Some(puzzle)) => Document::of(puzzle),
        _ => read_forgiving(bytes, forced, workspace),
    }
}

/// `len` is the file's length, if it is a regular file. An input past the limit gives an error
/// of the kind [`io::ErrorKind::FileTooLarge`].
pub fn read_file(
    mut file: impl Read,
    len: Option<u64>,
    forced: Option<PuzzleKind>,
    scanner: &mut Scanner,
    workspace: &mut Workspace,
) -> io::Result<Document> {
    refuse_past_limit(len.unwrap_or(0))?;
    let mut bytes = Vec::with_capacity(len.unwrap_or(0).min(START_BYTES) as usize);
    if file.by_ref().take(START_BYTES).read_to_end(&mut bytes)? as u64 == START_BYTES {
        if let Some(fault) = early_fault(&bytes, forced, workspace) {
            return Ok(Document::refused(fault));
        }
        bytes.reserve_exact(len.unwrap_or(0).saturating_sub(START_BYTES) as usize);
        read_rest(file, &mut bytes)?;
    }
    Ok(read_bytes(&bytes, forced, scanner, workspace))
}

/// All of a file, unless it is past the limit.
pub fn read_limited(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    read_rest(file, &mut bytes).map(|()| bytes)
}

fn read_rest(file: impl Read, bytes: &mut Vec<u8>) -> io::Result<()> {
    file.take(LIMIT_BYTES + 1 - bytes.len() as u64).read_to_end(bytes)?;
    refuse_past_limit(bytes.len() as u64)
}

fn refuse_past_limit(len: u64) -> io::Result<()> {
    if len > LIMIT_BYTES {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("larger than {LIMIT_MIB} MiB, the limit on one input"),
        ));
    }
    Ok(())
}
