//! Drains a program's two outputs, and keeps the little that a verdict needs.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::process::Child;

use crate::process::execution::OUTPUT_LIMIT_MIB;

const TOKEN_BYTES_KEPT: usize = 256;
const ERROR_BYTES_KEPT: usize = 4 << 10;

pub struct Capture {
    /// Standard output and standard error, while they are open.
    pipes: [Option<File>; 2],
    buffer: Vec<u8>,
    output_len: usize,
    tokens: Vec<u8>,
    error_end: Vec<u8>,
}

impl Capture {
    pub fn of(child: &mut Child) -> Self {
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        let unblocked =
            |pipe: OwnedFd| rustix::io::ioctl_fionbio(&pipe, true).ok().map(|()| File::from(pipe));
        let pipes = pipes.map(|pipe| pipe.and_then(unblocked));
        Self {
            pipes,
            buffer: vec![0; 64 << 10],
            output_len: 0,
            tokens: Vec::new(),
            error_end: Vec::new(),
        }
    }

    pub fn open_pipes(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        self.pipes.iter().flatten().map(File::as_fd)
    }

    pub fn is_past_limit(&self) -> bool {
        self.output_len > OUTPUT_LIMIT_MIB << 20
    }

    /// Reads once from each pipe, without waiting. Returns whether there was anything.
    pub fn read_some(&mut self) -> bool {
        let output_len = self.read(0);
        self.output_len += output_len;
        for &byte in &self.buffer[..output_len] {
            if self.tokens.len() >= TOKEN_BYTES_KEPT {
                break;
            } else if !byte.is_ascii_whitespace() {
                self.tokens.push(byte);
            } else if self.tokens.last().is_some_and(|&last| last != b' ') {
                self.tokens.push(b' ');
            }
        }
        let error_len = self.read(1);
        self.error_end.extend(&self.buffer[..error_len]);
        self.error_end.drain(..self.error_end.len().saturating_sub(ERROR_BYTES_KEPT));
        output_len + error_len > 0
    }

    fn read(&mut self, pipe: usize) -> usize {
        loop {
            match self.pipes[pipe].as_mut().map(|pipe| pipe.read(&mut self.buffer)) {
                Some(Ok(len @ 1..)) => return len,
                Some(Err(error)) if error.kind() == ErrorKind::Interrupted => continue,
                Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => {}
                _ => self.pipes[pipe] = None,
            }
            return 0;
        }
    }

    /// The output's first tokens, and the end of standard error.
    pub fn finish(self) -> (Vec<u8>, Vec<u8>) {
        let tokens = self.tokens.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.tokens);
        (tokens.trim_ascii().to_vec(), self.error_end)
    }
}
