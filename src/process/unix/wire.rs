//! The messages between `shark` and a supervisor.
//!
//! `shark` fills the input file and sends the [`Limits`]. The supervisor runs the program, and
//! sends a [`Reply`]. A message is a line of JSON, and a reply's transcripts follow it as they are.

use std::io::{self, BufRead, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::process::limits::{Ending, Usage};

#[derive(Deserialize, Serialize)]
pub enum Reply {
    Ran { ending: Ending, usage: Usage, output_len: usize, errors_len: usize },
    CannotStart(SentError),
    CannotWatch(SentError),
}

/// An `io::Error` on its way between processes.
#[derive(Deserialize, Serialize)]
pub enum SentError {
    System(i32),
    Other(String),
}

impl From<io::Error> for SentError {
    fn from(error: io::Error) -> Self {
        error.raw_os_error().map_or_else(|| Self::Other(error.to_string()), Self::System)
    }
}

impl From<SentError> for io::Error {
    fn from(error: SentError) -> Self {
        match error {
            SentError::System(code) => Self::from_raw_os_error(code),
            SentError::Other(text) => Self::other(text),
        }
    }
}

/// Sends it all in one write, so that the other side wakes once.
pub fn send(mut to: impl Write, message: &impl Serialize, transcripts: &[&[u8]]) -> io::Result<()> {
    let mut bytes = serde_json::to_vec(message)?;
    bytes.push(b'\n');
    transcripts.iter().for_each(|transcript| bytes.extend_from_slice(transcript));
    to.write_all(&bytes)
}

/// Fails once the other side has closed the socket.
pub fn receive<T: DeserializeOwned>(from: &mut impl BufRead) -> io::Result<T> {
    let mut line = Vec::new();
    from.read_until(b'\n', &mut line)?;
    Ok(serde_json::from_slice(&line)?)
}

pub fn receive_transcript(from: &mut impl BufRead, len: usize) -> io::Result<Vec<u8>> {
    let mut transcript = vec![0; len];
    from.read_exact(&mut transcript)?;
    Ok(transcript)
}
