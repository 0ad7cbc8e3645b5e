//! Reading and writing where the other end may be slow: pipes, and the keyboard.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::time::{Duration, Instant};

#[cfg(unix)]
use rustix::event::{PollFd, PollFlags, poll};

use super::pause::Paused;

/// Long enough for a busy writer to fill a vector's lanes, and too short for a person to notice.
const PAUSE: Duration = Duration::from_millis(20);

/// Reads a pipe, or whatever else standard input is. If it `pauses`, a read fails with [`Paused`] after
/// each [`PAUSE`] of waiting.
pub fn reader(pipe: File, pauses: bool) -> Box<dyn Read + Send> {
    // The two ends of a pipe wait for one lock and wake each other. A larger pipe and larger reads make
    // that rarer.
    #[cfg(target_os = "linux")]
    if rustix::pipe::fcntl_setpipe_size(&pipe, 1 << 20).is_ok() {
        return Box::new(io::BufReader::with_capacity(256 << 10, Waiting::new(pipe, pauses)));
    }
    Box::new(Waiting::new(pipe, pauses))
}

/// A pipe that waits for its other end, even if whoever made it left it in non-blocking mode.
struct Waiting {
    pipe: File,
    pauses: bool,
    bytes_read: u64,
    /// The time spent waiting since the last pause. `None` until data arrives after that pause.
    waited: Option<Duration>,
}

impl Waiting {
    fn new(pipe: File, pauses: bool) -> Self {
        Self { pipe, pauses, bytes_read: 0, waited: None }
    }

    fn has_paused(&mut self) -> bool {
        // No pause is reported within the first three bytes: the decoder reads those to look for a
        // byte-order mark, and would lose them on an error.
        let Some(waited) = self.waited.filter(|_| self.pauses && self.bytes_read >= 3) else {
            return false;
        };
        let start = Instant::now();
        let is_ready = readable(&self.pipe, Some(PAUSE.saturating_sub(waited)));
        self.waited = is_ready.then(|| waited + start.elapsed());
        !is_ready
    }
}

impl Read for Waiting {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_paused() {
            return Err(io::Error::other(Paused));
        }
        let count = loop {
            match self.pipe.read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => readable(&self.pipe, None),
                outcome => break outcome?,
            };
        };
        self.bytes_read += count as u64;
        self.waited.get_or_insert_default();
        Ok(count)
    }
}

/// Returns whether the pipe became ready in time.
#[cfg(unix)]
fn readable(pipe: &File, limit: Option<Duration>) -> bool {
    wait(pipe, PollFlags::IN, limit)
}

#[cfg(unix)]
fn wait(pipe: &impl std::os::fd::AsFd, event: PollFlags, limit: Option<Duration>) -> bool {
    let limit = limit.and_then(|limit| limit.try_into().ok());
    poll(&mut [PollFd::new(pipe, event)], limit.as_ref()).is_ok_and(|ready| ready > 0)
}

/// Windows cannot wait for a pipe with a limit, so it looks every millisecond.
#[cfg(windows)]
fn readable(pipe: &File, limit: Option<Duration>) -> bool {
    use std::os::windows::io::AsRawHandle;
    use std::ptr::null_mut;
    let start = Instant::now();
    loop {
        let mut bytes = 0;
        // SAFETY: the handle is open, and the only pointer that is not null is to a live number.
        let is_pipe = unsafe {
            let peek = windows_sys::Win32::System::Pipes::PeekNamedPipe;
            peek(pipe.as_raw_handle(), null_mut(), 0, null_mut(), &mut bytes, null_mut()) != 0
        };
        if !is_pipe || bytes > 0 || limit.is_none_or(|limit| start.elapsed() >= limit) {
            return bytes > 0 || pipe.metadata().is_ok_and(|file| !is_pipe && file.len() > 0);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Standard input without the standard library's buffer and lock.
pub fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?;
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?;
    Ok(handle.into())
}

/// Writes to standard output or standard error, and waits if that is a full pipe.
#[cfg(unix)]
pub fn write_all(stream: impl std::os::fd::AsFd, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match rustix::io::retry_on_intr(|| rustix::io::write(&stream, bytes)) {
            Err(rustix::io::Errno::AGAIN) => drop(wait(&stream, PollFlags::OUT, None)),
            written => bytes = &bytes[written?..],
        }
    }
    Ok(())
}

/// On Windows this goes through the standard library, which converts UTF-8 for the console.
#[cfg(windows)]
pub fn write_all(mut stream: impl io::Write, bytes: &[u8]) -> io::Result<()> {
    stream.write_all(bytes).and_then(|()| stream.flush())
}
