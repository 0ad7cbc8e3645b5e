//! A small process, `shark` started anew, that runs one program and answers for all it starts.
//!
//! It is a process of its own for three reasons. A child's peak memory starts from its parent's,
//! so the parent must be small. Orphans can be adopted, and so ended, even if they left the
//! process group. And it outlives a killed `shark` long enough to clean up.
//!
//! Its standard input is the program's. Its standard output is a socket: the report goes out
//! through it, and its closing means "stop now".

mod capture;
mod process_tree;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use self::capture::Capture;
use super::execution::{Ending, Execution, Limits};

/// As the first argument, makes `shark` a supervisor. The limits and the command follow.
pub const ARGUMENT: &str = "--supervise-one-program";
/// A program cannot touch much more than 30 MB between two looks.
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(10);

pub fn main(mut arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let limits =
        arguments.next().and_then(|limits| serde_json::from_slice(limits.as_encoded_bytes()).ok());
    let (Some(limits), Some(program)) = (limits, arguments.next()) else {
        return ExitCode::FAILURE;
    };
    let mut command = Command::new(program);
    command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
    let Some(report) = supervise(command, limits).map_err(|error| error.to_string()).transpose()
    else {
        return ExitCode::FAILURE;
    };
    let sent = serde_json::to_vec(&report)
        .map_err(io::Error::from)
        .and_then(|report| io::stdout().write_all(&report));
    if sent.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// `None` if it was told to stop.
fn supervise(command: Command, limits: Limits) -> io::Result<Option<Execution>> {
    let signals = Signals::new()?;
    let start = Instant::now();
    let mut child = process_tree::start(command, limits)?;
    let mut watch =
        Watch { capture: Capture::of(&mut child), child, signals, limits, start, peak_bytes: 0 };
    let ending = watch.until_it_ends();
    let wall = start.elapsed();
    process_tree::end_all(&mut watch.child);

    let Some(ending) = ending? else { return Ok(None) };
    while watch.capture.read_some() && !watch.capture.is_past_limit() {}
    let (cpu, own_peak_bytes) = process_tree::usage();
    let peak_bytes = own_peak_bytes.max(watch.peak_bytes);
    let ending = match ending {
        _ if peak_bytes > limits.memory_bytes => Ending::OutOfMemory,
        _ if watch.capture.is_past_limit() => Ending::TooMuchOutput,
        _ if wall > limits.time => Ending::OutOfTime,
        ending => ending,
    };
    let (tokens, error_end) = watch.capture.finish();
    Ok(Some(Execution { ending, tokens, error_end, wall, cpu, peak_kib: peak_bytes >> 10, limits }))
}

struct Signals {
    /// Becomes readable at any of them.
    wake_up: UnixStream,
    must_stop: Arc<AtomicBool>,
}

impl Signals {
    fn new() -> io::Result<Self> {
        let ((wake_up, waker), must_stop) = (UnixStream::pair()?, Arc::default());
        wake_up.set_nonblocking(true)?;
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            signal_hook::flag::register(signal, Arc::clone(&must_stop))?;
        }
        signal_hook::low_level::pipe::register(SIGCHLD, waker)?;
        Ok(Self { wake_up, must_stop })
    }
}

struct Watch {
    child: Child,
    capture: Capture,
    signals: Signals,
    limits: Limits,
    start: Instant,
    peak_bytes: u64,
}

impl Watch {
    fn until_it_ends(&mut self) -> io::Result<Option<Ending>> {
        let mut next_memory_check = MEMORY_CHECK_INTERVAL;
        loop {
            let wait = next_memory_check.min(self.limits.time).saturating_sub(self.start.elapsed());
            if self.sleep(wait) {
                return Ok(None);
            }
            self.capture.read_some();
            if let Some(status) = self.child.try_wait()? {
                return Ok(status
                    .code()
                    .map(Ending::Exited)
                    .or(status.signal().map(Ending::Signalled)));
            }
            let elapsed = self.start.elapsed();
            if elapsed >= next_memory_check {
                self.peak_bytes = self.peak_bytes.max(process_tree::resident_bytes());
                next_memory_check = elapsed + MEMORY_CHECK_INTERVAL;
            }
            if elapsed >= self.limits.time
                || self.peak_bytes > self.limits.memory_bytes
                || self.capture.is_past_limit()
            {
                // The caller says which limit it was, as it does for a program that ended first.
                return Ok(Some(Ending::OutOfTime));
            }
        }
    }

    /// Until there is output, a signal or a word from `shark`. Returns whether to stop.
    fn sleep(&mut self, longest: Duration) -> bool {
        let line = io::stdout();
        let sources = [line.as_fd(), self.signals.wake_up.as_fd()]
            .into_iter()
            .chain(self.capture.open_pipes());
        let mut sources: Vec<PollFd<'_>> =
            sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
        // It fails when a signal comes, which is a reason to wake.
        let _ = poll(&mut sources, longest.try_into().ok().as_ref());
        let is_hung_up = !sources[0].revents().is_empty();
        let _ = (&self.signals.wake_up).read(&mut [0; 64]);
        is_hung_up || self.signals.must_stop.load(SeqCst)
    }
}
