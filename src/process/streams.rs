//! A program's standard streams: the file that it reads, and what is kept of its output.

use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
use std::process::Stdio;
use std::time::UNIX_EPOCH;

/// Bytes kept from the start of a stream: enough for a compiler's first error.
const START_KEPT: usize = 8 << 10;
/// Bytes kept from the end: enough for a whole crash report, of which Java's longest has 1,024
/// lines.
const END_KEPT: usize = 96 << 10;
/// Inserted where the middle was cut out.
const GAP: &str = "\n…\n";

/// What a program wrote to one stream. Only the start and the end are kept, so memory is bounded.
#[derive(Default)]
pub struct Transcript {
    kept: Vec<u8>,
}

impl Transcript {
    pub fn push(&mut self, bytes: &[u8]) {
        self.kept.extend_from_slice(bytes);
        self.cut_the_middle();
    }

    /// Like `push`, but each run of white space becomes one byte: a line feed if it held one, else
    /// a space. So no amount of padding can push the answer out.
    pub fn push_condensed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            match self.kept.last_mut() {
                _ if !byte.is_ascii_whitespace() => self.kept.push(byte),
                Some(last @ b' ') if byte == b'\n' => *last = b'\n',
                None | Some(b' ' | b'\n') => {}
                Some(_) => self.kept.push(if byte == b'\n' { b'\n' } else { b' ' }),
            }
        }
        self.cut_the_middle();
    }

    /// Cuts only when the end has grown to twice `END_KEPT`, so that each byte is moved about once.
    fn cut_the_middle(&mut self) {
        if self.kept.len() > START_KEPT + 2 * END_KEPT {
            let middle = START_KEPT..self.kept.len() - END_KEPT;
            self.kept.splice(middle, GAP.bytes());
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.kept
    }
}

/// On Linux, a program that opens `/dev/stdin` gets its own offset in the file, so its reads do not
/// move ours. They do change the file's access time, so that is checked too.
const WATCHES_ACCESS_TIME: bool = cfg!(target_os = "linux");

/// A program's standard input: a temporary file that is filled again for each run. Unlike a pipe, a
/// file can be mapped, and blocks no writer if it is left unread.
pub struct InputFile(File);

impl InputFile {
    pub fn new() -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        let file = File::from(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?);
        #[cfg(not(target_os = "linux"))]
        let file = tempfile::tempfile()?;
        Ok(Self(file))
    }

    /// A handle for the child that shares our offset, so that its reads show in `has_been_read`.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_space_is_condensed_wherever_the_pieces_end() {
        let text = b" \n a \t b \r\n\r\n c\n";
        for piece_len in 1..=text.len() {
            let mut transcript = Transcript::default();
            text.chunks(piece_len).for_each(|piece| transcript.push_condensed(piece));
            assert_eq!(transcript.into_bytes(), b"a b\nc\n");
        }
    }

    #[test]
    fn a_long_stream_keeps_both_ends_and_stays_small() {
        let mut transcript = Transcript::default();
        transcript.push(b"first");
        (0..100).for_each(|_| transcript.push(&[b'x'; 50_000]));
        transcript.push(b"last");
        let kept = transcript.into_bytes();
        assert!(kept.starts_with(b"first") && kept.ends_with(b"last"));
        assert!(kept.len() <= START_KEPT + 2 * END_KEPT);
    }
}
