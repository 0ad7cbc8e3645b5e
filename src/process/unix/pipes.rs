//! Drains a program's standard output and standard error, without ever waiting for either.

use std::io::{self, PipeReader};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::process::Child;

use rustix::io::Errno;

use crate::process::limits::OUTPUT_LIMIT_MIB;
use crate::process::streams::Transcript;

/// The default capacity of a Linux pipe, so that one read can empty it.
const READ_BYTES: usize = 64 << 10;

pub struct Pipes {
    output: Pipe,
    errors: Pipe,
}

impl Pipes {
    pub fn of(child: &mut Child) -> Self {
        Self {
            output: Pipe::new(child.stdout.take(), Transcript::push_condensed),
            errors: Pipe::new(child.stderr.take(), Transcript::push),
        }
    }

    pub fn stop_blocking(&self) -> io::Result<()> {
        Ok(self.still_open().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?)
    }

    pub fn still_open(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        [&self.output.reader, &self.errors.reader].into_iter().flatten().map(AsFd::as_fd)
    }

    pub fn output_bytes(&self) -> u64 {
        self.output.bytes_read
    }

    /// Reads once from each pipe, and returns how much there was.
    pub fn read_some(&mut self) -> usize {
        self.output.read_some() + self.errors.read_some()
    }

    /// Reads what the program left in the pipes when it ended. The amount is capped, because
    /// outside Linux a descendant can escape being killed and go on writing.
    pub fn read_the_rest(&mut self) {
        let mut rest = 0;
        while rest <= OUTPUT_LIMIT_MIB << 20 {
            match self.read_some() {
                0 => break,
                len => rest += len as u64,
            }
        }
    }

    /// Standard output, then standard error.
    pub fn into_transcripts(self) -> (Vec<u8>, Vec<u8>) {
        (self.output.transcript.into_bytes(), self.errors.transcript.into_bytes())
    }
}

struct Pipe {
    /// `None` once the pipe is closed.
    reader: Option<PipeReader>,
    transcript: Transcript,
    record: fn(&mut Transcript, &[u8]),
    bytes_read: u64,
}

impl Pipe {
    fn new(reader: Option<impl Into<OwnedFd>>, record: fn(&mut Transcript, &[u8])) -> Self {
        let reader = reader.map(|reader| PipeReader::from(reader.into()));
        Self { reader, transcript: Transcript::default(), record, bytes_read: 0 }
    }

    fn read_some(&mut self) -> usize {
        let Some(reader) = &self.reader else { return 0 };
        // The buffer is not zeroed, because every page that the supervisor touches makes its forks
        // slower.
        let mut buffer = [MaybeUninit::uninit(); READ_BYTES];
        match rustix::io::read(reader, &mut buffer) {
            Ok((bytes, _)) if !bytes.is_empty() => {
                (self.record)(&mut self.transcript, bytes);
                self.bytes_read += bytes.len() as u64;
                return bytes.len();
            }
            Err(Errno::AGAIN | Errno::INTR) => {}
            Ok(_) | Err(_) => self.reader = None,
        }
        0
    }
}
