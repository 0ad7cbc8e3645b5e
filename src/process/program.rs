//! Starts a [supervisor](super::supervisor) for each run of a program, and reads its report.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::{Execution, Limits, supervisor};
use crate::support::locking::lock;
use crate::support::printable;

/// How long an interrupt waits for the programs to be gone. They are ended in any case.
const PATIENCE: Duration = Duration::from_millis(700);

/// The line to each running supervisor, by its process id.
static RUNNING: Mutex<Running> = Mutex::new(Running { lines: BTreeMap::new(), is_stopping: false });
static ONE_ENDED: Condvar = Condvar::new();

struct Running {
    lines: BTreeMap<u32, Arc<UnixStream>>,
    is_stopping: bool,
}

/// Ends every running program, and lets no other start. For a process that is about to exit.
pub fn stop_every_program() {
    let mut running = lock(&RUNNING);
    running.is_stopping = true;
    running.lines.values().for_each(|line| drop(line.shutdown(Shutdown::Write)));
    drop(ONE_ENDED.wait_timeout_while(running, PATIENCE, |running| !running.lines.is_empty()));
}

/// Holds a thread for good once the process is stopping, so that it reports nothing cut short.
fn unless_stopping(running: MutexGuard<'static, Running>) -> MutexGuard<'static, Running> {
    ONE_ENDED
        .wait_while(running, |running| running.is_stopping)
        .unwrap_or_else(PoisonError::into_inner)
}

/// A command: an argument list, never a shell line.
#[derive(Clone, Debug)]
pub struct Program(Vec<OsString>);

impl Program {
    pub fn new(words: Vec<OsString>) -> Self {
        Self(words)
    }

    /// Fails only if the program cannot be started.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Execution> {
        let name = self
            .0
            .first()
            .map(|name| printable::escaped(name.as_encoded_bytes()))
            .unwrap_or_default();
        let report = self.supervise(input, limits).with_context(|| format!("cannot run {name}"))?;
        let report: Result<Execution, String> = serde_json::from_slice(&report)
            .map_err(|_| anyhow!("the process that was watching {name} was killed"))?;
        let hint = if name.contains(' ') {
            "; give the command as separate words, as no shell reads it"
        } else {
            ""
        };
        report.map_err(|cause| anyhow!("cannot start {name}: {cause}{hint}"))
    }

    fn supervise(&self, input: &[u8], limits: Limits) -> io::Result<Vec<u8>> {
        let (line, far_end) = UnixStream::pair()?;
        // On Linux this path still works if the binary has been replaced meanwhile.
        let shark = if cfg!(target_os = "linux") {
            "/proc/self/exe".into()
        } else {
            std::env::current_exe()?
        };
        let mut command = Command::new(shark);
        command.arg(supervisor::ARGUMENT).arg(serde_json::to_string(&limits)?).args(&self.0);
        // Its own group keeps the terminal's Ctrl-C from reaching it before it has cleaned up.
        command
            .stdin(as_file(input)?)
            .stdout(OwnedFd::from(far_end))
            .stderr(Stdio::null())
            .process_group(0);

        let line = Arc::new(line);
        let mut registry = unless_stopping(lock(&RUNNING));
        let mut child = command.spawn()?;
        registry.lines.insert(child.id(), Arc::clone(&line));
        drop((registry, command));

        let mut report = Vec::new();
        let read = (&*line).read_to_end(&mut report);
        let waited = child.wait();
        let mut registry = lock(&RUNNING);
        registry.lines.remove(&child.id());
        ONE_ENDED.notify_all();
        drop(unless_stopping(registry));
        read.and(waited).map(|_| report)
    }
}

/// Standard input is a file, as on a judge: it can be mapped, or left unread, and stalls no one.
fn as_file(input: &[u8]) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    let mut file = File::from(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?);
    #[cfg(not(target_os = "linux"))]
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind().map(|()| file)
}
