//! `--files-from`: a list of paths, for more of them than a command line holds.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::path_bytes;
use crate::support::pipes;
use crate::support::printable;
use crate::text;

/// Longer than any system's paths. It stops a file that is no list from filling memory.
const LONGEST_PATH: u64 = 128 << 10;

pub struct PathList {
    /// `-` is standard input.
    pub file: PathBuf,
    /// Whether a NUL ends each path, in place of a line end.
    pub is_null_ended: bool,
}

/// Whether the path stands for standard input.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl PathList {
    pub(super) fn name(&self) -> String {
        if is_dash(&self.file) { "stdin".into() } else { printable::path(&self.file) }
    }

    /// Each path after its line's number. Empty lines are passed over.
    pub(super) fn read(&self) -> Result<Vec<(usize, Vec<u8>)>> {
        let name = self.name();
        let cannot_read = |error: io::Error| anyhow!("--files-from {name}: {error}");
        let file =
            if is_dash(&self.file) { pipes::standard_input() } else { File::open(&self.file) };
        let mut text =
            BufReader::new(text::decoded(pipes::reader(file.map_err(cannot_read)?, false)));

        let end = if self.is_null_ended { b'\0' } else { b'\n' };
        let mut paths = Vec::new();
        for line in 1.. {
            let mut path = Vec::new();
            let length = text.by_ref().take(LONGEST_PATH).read_until(end, &mut path);
            if length.map_err(cannot_read)? == 0 {
                break;
            }
            let is_too_long = path.len() as u64 == LONGEST_PATH;
            path.pop_if(|last| *last == end);
            ensure!(
                !path.contains(&0),
                "{name}:{line}: found a NUL in a path; for a list from `find -print0`, add --null"
            );
            ensure!(!is_too_long, "{name}:{line}: too long to be a path");
            let path = if self.is_null_ended { &path } else { as_meant(&path) };
            paths.extend((!path.is_empty()).then(|| (line, path.into())));
        }
        Ok(paths)
    }
}

/// Without the spaces that an editor leaves and the quotes of Windows' "Copy as path", unless a
/// file really has them in its name.
fn as_meant(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let trimmed = match line.trim_ascii() {
        [b'"', inside @ .., b'"'] => inside,
        trimmed => trimmed,
    };
    let exists = || path_bytes::to_path(line).is_ok_and(|path| path.symlink_metadata().is_ok());
    if trimmed == line || exists() { line } else { trimmed }
}
