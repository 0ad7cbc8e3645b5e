//! A program's standard input. It is a file, as on a judge: it can be mapped, or left unread, and
//! it stalls no one.

use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
use std::process::Stdio;
use std::time::UNIX_EPOCH;

/// On Linux, opening `/dev/stdin` makes a second position in the file, so a read may leave ours
/// where it was. The time of the last access shows that read.
const WATCHES_ACCESS_TIME: bool = cfg!(target_os = "linux");

/// A file without a name, which can be filled again for each run.
pub struct InputFile(File);

impl InputFile {
    pub fn new() -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        let file = File::from(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?);
        #[cfg(not(target_os = "linux"))]
        let file = tempfile::tempfile()?;
        Ok(Self(file))
    }

    /// The same file, with the same position in it.
    pub fn for_child(&self) -> io::Result<Stdio> {
        self.0.try_clone().map(Stdio::from)
    }

    pub fn fill(&mut self, input: &[u8]) -> io::Result<()> {
        self.0.rewind()?;
        self.0.write_all(input)?;
        self.0.set_len(input.len() as u64)?;
        if WATCHES_ACCESS_TIME {
            self.0.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
        }
        self.0.rewind()
    }

    pub fn has_been_read(&mut self) -> io::Result<bool> {
        if self.0.stream_position()? > 0 {
            return Ok(true);
        }
        Ok(WATCHES_ACCESS_TIME && self.0.metadata()?.accessed()? != UNIX_EPOCH)
    }
}
