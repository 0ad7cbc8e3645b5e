//! What to do about an input that is not puzzles at all, but an archive or a list of paths.

use std::io::{self, Read};
use std::sync::Mutex;

use super::answer_names::{has_answer_extension, has_input_extension};
use super::path_bytes;
use crate::support::locking::lock;

/// How much of an input's start is looked at: a tar's first header, or a few paths.
pub const START_BYTES: usize = 512;

/// The bytes that mark a format, and where they stand.
struct Signature {
    offset: usize,
    bytes: &'static [u8],
    format: &'static str,
    /// The names under which it is read, if it can be.
    endings: Option<&'static str>,
}

const SIGNATURES: [Signature; 8] = [
    Signature { offset: 0, bytes: b"PK\x03\x04", format: "zip", endings: Some(".zip") },
    Signature { offset: 257, bytes: b"ustar", format: "tar", endings: Some(".tar") },
    Signature { offset: 0, bytes: b"\x1f\x8b", format: "gzip", endings: Some(".gz or .tar.gz") },
    Signature { offset: 4, bytes: b"1AY&SY", format: "bzip2", endings: None },
    Signature { offset: 0, bytes: b"\xfd7zXZ", format: "xz", endings: None },
    Signature { offset: 0, bytes: b"\x28\xb5\x2f\xfd", format: "Zstandard", endings: None },
    Signature { offset: 0, bytes: b"7z\xbc\xaf", format: "7-Zip", endings: None },
    Signature { offset: 0, bytes: b"Rar!\x1a", format: "RAR", endings: None },
];

/// `start` is the input's first bytes, and `argument` is how a command line names it.
pub fn for_start(start: &[u8], argument: &str) -> Option<String> {
    for_archive(start).or_else(|| for_list(start, argument))
}

fn for_archive(start: &[u8]) -> Option<String> {
    let is_present = |signature: &&Signature| {
        start.get(signature.offset..).is_some_and(|rest| rest.starts_with(signature.bytes))
    };
    let Signature { format, endings, .. } = SIGNATURES.iter().find(is_present)?;
    Some(match endings {
        Some(endings) => {
            format!("it is a {format} file, so give it by a path that ends in {endings}")
        }
        None => format!("it is packed with {format}, so unpack it first"),
    })
}

fn for_list(start: &[u8], argument: &str) -> Option<String> {
    let is_null_ended = start.contains(&0);
    let end = if is_null_ended { b'\0' } else { b'\n' };
    let mut lines: Vec<&[u8]> = start.split(|&byte| byte == end).map(<[u8]>::trim_ascii).collect();
    if start.len() == START_BYTES {
        // The last line may go on.
        lines.pop();
    }
    lines.retain(|line| !line.is_empty());
    let paths = lines.iter().filter(|line| is_path(line)).count();
    let null = if is_null_ended { " --null" } else { "" };
    (2 * paths > lines.len())
        .then(|| format!("it is a list of paths, so use --files-from {argument}{null}"))
}

fn is_path(line: &[u8]) -> bool {
    let is_number = line.iter().all(u8::is_ascii_digit);
    has_input_extension(line)
        || has_answer_extension(line)
        || !is_number && path_bytes::to_path(line).is_ok_and(|path| path.exists())
}

static START_OF_STANDARD_INPUT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Standard input cannot be read a second time, so this keeps its start as it goes by.
pub struct KeepingStart<R>(pub R);

impl<R: Read> Read for KeepingStart<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let mut start = lock(&START_OF_STANDARD_INPUT);
        let wanted = count.min(START_BYTES - start.len());
        start.extend(&buffer[..wanted]);
        Ok(count)
    }
}

pub fn start_of_standard_input() -> Vec<u8> {
    lock(&START_OF_STANDARD_INPUT).clone()
}
