//! The supervisor: a second `shark` process that runs one program again and again, and cleans up
//! every process that the program starts.
//!
//! It is a separate process for three reasons. A child's peak memory starts from its parent's, so
//! the parent must be small. It can adopt and kill orphans, even those that left the process group.
//! And it outlives a killed `shark` long enough to clean up.
//!
//! Its standard input is the program's input file, and its standard output is a socket to `shark`.
//! For each run, `shark` fills the file and sends the limits, and gets back a [`Response`]. A
//! message is a line of JSON, and the program's output follows a response as raw bytes. Closing the
//! socket tells the supervisor to stop.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::ExitCode;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::process_tree::Spawner;
use super::watch::{Wakeups, Watch, Watched};
use crate::process::limits::{Ending, Usage};

/// As the first argument, makes `shark` a supervisor. The command follows.
pub const ARGUMENT: &str = "--supervise-one-program";

pub fn main(words: impl Iterator<Item = OsString>) -> ExitCode {
    // Errors are not printed: `shark` sees the socket close, and reports that.
    serve(words).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn serve(mut words: impl Iterator<Item = OsString>) -> io::Result<()> {
    let program = words.next().ok_or(io::ErrorKind::InvalidInput)?;
    let mut spawner = Spawner::new(program, words)?;
    let socket = UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    let wakeups = Wakeups::new(&socket)?;
    let mut requests = BufReader::new(&socket);

    while let Ok(limits) = receive(&mut requests) {
        let watch = match Watch::start(&mut spawner, limits) {
            Ok(watch) => watch,
            Err(cause) => {
                send(&socket, &Response::CannotStart(cause.into()), &[])?;
                continue;
            }
        };
        match watch.until_it_ends(&wakeups) {
            Ok(Watched::Ended { ending, usage, output, errors }) => {
                let reply = Response::Ran {
                    ending,
                    usage,
                    output_len: output.len(),
                    errors_len: errors.len(),
                };
                send(&socket, &reply, &[&output, &errors])?;
            }
            Ok(Watched::ToldToStop) => break,
            Err(cause) => send(&socket, &Response::CannotWatch(cause.into()), &[])?,
        }
    }
    Ok(())
}

#[derive(Deserialize, Serialize)]
pub enum Response {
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
