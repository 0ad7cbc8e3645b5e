//! Tells `shark`'s own earlier work from a user's file of the same name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, anyhow};

use super::destination::{BOM, Destination, cannot_write};
use crate::support::printable;

/// Enough for any report's header, and for a page's title.
const START_BYTES: u64 = 16 << 10;

/// The test that recognises a file written by `shark`, in this release or an earlier one. An empty
/// file or a device passes every test.
#[derive(Clone, Copy)]
pub enum Own {
    /// Its first line is one of these, of which the first is this release's.
    Header(&'static [&'static str]),
    /// Its start passes this test.
    Start(fn(&str) -> bool),
    /// The user has asked for whatever is there to be replaced.
    Anything,
    Nothing,
}

impl Own {
    pub(super) fn covers(self, path: &Path) -> io::Result<bool> {
        let is_file = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if !is_file || matches!(self, Self::Anything) || Destination::is_stream(path) {
            return Ok(true);
        }
        let mut start = Vec::new();
        // Windows cannot replace a file that Excel has open. Opening it for writing finds that out
        // before any work is done.
        let file = File::options().read(true).write(cfg!(windows)).open(path)?;
        file.take(START_BYTES).read_to_end(&mut start)?;
        let start = String::from_utf8_lossy(start.strip_prefix(BOM).unwrap_or(&start));
        Ok(match self {
            Self::Header(headers) => {
                start.lines().next().is_some_and(|line| headers.contains(&line))
            }
            Self::Start(is_own) => is_own(&start),
            Self::Anything | Self::Nothing => false,
        })
    }

    /// Fails if replacing `path` would destroy someone else's work.
    pub(super) fn check(self, path: &Path) -> Result<()> {
        if self.covers(path).map_err(cannot_write(path))? {
            return Ok(());
        }
        let name = printable::path(path);
        Err(match self {
            Self::Nothing => {
                anyhow!("{name} exists; choose another name, or add --force to replace it")
            }
            _ => anyhow!(
                "{name} is not as shark writes it, and would be replaced; move it, or choose another place for the output"
            ),
        })
    }
}
