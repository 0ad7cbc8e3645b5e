//! Reads a file or a stream through both parsers, within the limit on input size.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use super::clean::Scanner;
use super::document::{Document, early_fault, read_forgiving};
use crate::puzzle::{PuzzleKind, Workspace};

/// Above the largest supported puzzle, even in UTF-16 (525 MiB).
const LIMIT_MIB: u64 = 600;
const LIMIT_BYTES: u64 = LIMIT_MIB << 20;
/// A longer input is first checked this far, so that a false header costs no time or memory.
const START_BYTES: u64 = 1 << 20;

pub fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?;
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?;
    Ok(handle.into())
}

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
    mut file: &File,
    len: Option<u64>,
    forced: Option<PuzzleKind>,
    scanner: &mut Scanner,
    workspace: &mut Workspace,
) -> io::Result<Document> {
    if let Some(len) = len {
        refuse_past_limit(len)?;
        let mut counted = file.take(LIMIT_BYTES);
        if let Some(puzzle) = scanner.read(&mut counted, forced, workspace)? {
            return Ok(Document::of(puzzle));
        }
        file.seek(SeekFrom::Current(-((LIMIT_BYTES - counted.limit()) as i64)))?;
    }
    let mut bytes = Vec::with_capacity(len.unwrap_or(0).min(START_BYTES) as usize);
    if file.take(START_BYTES).read_to_end(&mut bytes)? as u64 == START_BYTES {
        if let Some(fault) = early_fault(&bytes, forced, workspace) {
            return Ok(Document::refused(fault));
        }
        bytes.reserve_exact(len.unwrap_or(0).saturating_sub(START_BYTES) as usize);
        read_rest(file, &mut bytes)?;
    }
    Ok(match len {
        Some(_) => read_forgiving(&bytes, forced, workspace),
        None => read_bytes(&bytes, forced, scanner, workspace),
    })
}

/// All of a file, unless it is past the limit.
pub fn read_limited(file: &File) -> io::Result<Vec<u8>> {
    let len = file.metadata()?.len();
    refuse_past_limit(len)?;
    let mut bytes = Vec::with_capacity(len as usize);
    read_rest(file, &mut bytes).map(|()| bytes)
}

fn read_rest(file: &File, bytes: &mut Vec<u8>) -> io::Result<()> {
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
