//! A small process, `shark` started anew, that runs one program again and again, and answers for
//! all that the program starts.
//!
//! It is a process of its own for three reasons. A child's peak memory starts from its parent's,
//! so the parent must be small. Orphans can be adopted, and so ended, even if they left the
//! process group. And it outlives a killed `shark` long enough to clean up.
//!
//! Its standard input is the program's. Its standard output is a socket to `shark`, which carries
//! the [messages](super::wire), and whose closing means "stop now".

use std::ffi::OsString;
use std::io::{self, BufReader};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::ExitCode;

use super::process_tree::Spawner;
use super::watch::{Alarms, Watch, Watched};
use super::wire::{self, Reply};

/// As the first argument, makes `shark` a supervisor. The command follows.
pub const ARGUMENT: &str = "--supervise-one-program";

pub fn main(words: impl Iterator<Item = OsString>) -> ExitCode {
    // There is no one to tell of a failure: `shark` sees the socket close.
    serve(words).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn serve(mut words: impl Iterator<Item = OsString>) -> io::Result<()> {
    let program = words.next().ok_or(io::ErrorKind::InvalidInput)?;
    let mut spawner = Spawner::new(program, words)?;
    let socket = UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    let alarms = Alarms::new(&socket)?;
    let mut requests = BufReader::new(&socket);

    while let Ok(limits) = wire::receive(&mut requests) {
        let watch = match Watch::start(&mut spawner, limits) {
            Ok(watch) => watch,
            Err(cause) => {
                wire::send(&socket, &Reply::CannotStart(cause.into()), &[])?;
                continue;
            }
        };
        match watch.until_it_ends(&alarms) {
            Ok(Watched::Ended { ending, usage, output, errors }) => {
                let reply = Reply::Ran {
                    ending,
                    usage,
                    output_len: output.len(),
                    errors_len: errors.len(),
                };
                wire::send(&socket, &reply, &[&output, &errors])?;
            }
            Ok(Watched::ToldToStop) => break,
            Err(cause) => wire::send(&socket, &Reply::CannotWatch(cause.into()), &[])?,
        }
    }
    Ok(())
}
