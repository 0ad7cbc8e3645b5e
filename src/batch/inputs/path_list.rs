//! `--files-from`: a list of paths, for more of them than a command line holds.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::content::standard_input;
use crate::support::printable;

/// Longer than any system's paths. It stops a file that is no list from filling memory.
const LONGEST_PATH: u64 = 128 << 10;

pub struct PathList {
    /// `-` is standard input.
    pub file: PathBuf,
    /// Whether a NUL ends each path, in place of a line end.
    pub is_null_ended: bool,
}

pub struct ListedPath {
    pub path: Vec<u8>,
    pub line: usize,
}

/// Whether the path stands for standard input.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl PathList {
    /// `FILE:LINE` for a message about the path with this number.
    pub(super) fn place(&self, line: usize) -> String {
        format!("{}:{line}", self.name())
    }

    pub(super) fn name(&self) -> String {
        if is_dash(&self.file) { "stdin".into() } else { printable::path(&self.file) }
    }

    /// Empty lines are passed over.
    pub(super) fn read(&self) -> Result<Vec<ListedPath>> {
        let cannot_read = |error: io::Error| anyhow!("--files-from {}: {error}", self.name());
        let file = if is_dash(&self.file) { standard_input() } else { File::open(&self.file) };
        // PowerShell's `>` writes UTF-16 with a byte-order mark. Other bytes pass unchanged.
        let text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(file.map_err(cannot_read)?);
        let mut text = BufReader::new(text);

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
            path.pop_if(|last| *last == b'\r' && !self.is_null_ended);
            ensure!(
                !path.contains(&0),
                "{}: found a NUL in a path; for a list from `find -print0`, add --null",
                self.place(line)
            );
            ensure!(!is_too_long, "{}: too long to be a path", self.place(line));
            if !path.is_empty() {
                paths.push(ListedPath { path, line });
            }
        }
        Ok(paths)
    }
}
