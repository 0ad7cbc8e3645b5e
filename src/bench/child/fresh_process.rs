//! Takes a row's samples in a new process: of this `shark`, or of another.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use tempfile::TempPath;

use super::job::{BACKENDS_LINE, JOB_FLAG, OWN_MARK, write_job};
use crate::bench::schedule::{RowFailure, Sampler};
use crate::bench::task::{BenchKernel, BenchTask};
use crate::bench::workload::Batch;
use crate::process::{Verdict, describe_crash, own_binary};
use crate::support::arena::ALLOCATOR_SETTINGS;
use crate::support::printable;

/// The most that is read of one line of output, or of the end of a crashed child's standard error.
/// Every reply is shorter.
const MOST_BYTES: u64 = 8 << 10;

pub struct FreshProcess {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    errors: File,
    /// What a reply starts with. Other lines are what a kernel has printed.
    mark: &'static str,
    batch: usize,
    /// One of a pair has its own copies of a user's kernel, which are removed with it.
    _libraries: Vec<TempPath>,
}

/// Where a process runs.
#[derive(Clone, Copy, Default)]
pub struct ChildOptions<'a> {
    /// The `shark` to start, or `None` for the running one.
    pub binary: Option<&'a Path>,
    /// Processes with the same number share a core, if they have one thread and the system allows it.
    pub core: Option<usize>,
}

impl FreshProcess {
    pub fn start(mut task: BenchTask, batch: Batch<'_>, options: ChildOptions<'_>) -> Result<Self> {
        let mut libraries = Vec::new();
        if let Some(own) = task.own().filter(|_| options.core.is_some()) {
            let copied;
            (copied, libraries) =
                own.in_new_files(batch.threads).context("cannot copy a kernel")?;
            task.solver = Some(BenchKernel::Own(Box::leak(Box::new(copied))));
        }
        let errors = tempfile::tempfile().context("cannot make a temporary file")?;
        let mut child = command(options.binary)?
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(errors.try_clone()?)
            .spawn()
            .context("cannot start a copy of shark")?;
        if let Some(core) = options.core.filter(|_| batch.threads == 1) {
            pin(&child, core);
        }
        let mut requests = child.stdin.take().expect("it was piped");
        let replies = BufReader::new(child.stdout.take().expect("it was piped"));
        // If the child has already exited, the write fails, and the first request reports why it
        // exited.
        let _ = write_job(task, batch, &mut requests);
        let mark = task.own().map_or("", |_| OWN_MARK);
        Ok(Self {
            child,
            requests,
            replies,
            errors,
            mark,
            batch: batch.cases.len(),
            _libraries: libraries,
        })
    }

    /// Fails unless `binary` is a `shark` that serves jobs.
    pub fn check_binary(binary: &Path) -> Result<()> {
        let name = printable::path(binary);
        let output = command(Some(binary))?.output().with_context(|| {
            format!("{name} is not a kernel's name or source file, and cannot be started")
        })?;
        ensure!(
            output.stdout.starts_with(BACKENDS_LINE.as_bytes()),
            "{name} is not a shark that can be paired; for an old one use --baseline, and for another program --against"
        );
        Ok(())
    }

    /// Sends a request and parses the JSON reply. If the child exits without replying, that is a
    /// runtime error for the row.
    pub fn ask<T: DeserializeOwned>(&mut self, request: &str) -> Result<Result<T, RowFailure>> {
        let _ = self.requests.write_all(format!("{request}\n").as_bytes());
        let mut line = Vec::new();
        while self.replies.by_ref().take(MOST_BYTES).read_until(b'\n', &mut line)? > 0 {
            if let Some(reply) = line.strip_prefix(self.mark.as_bytes()) {
                return match serde_json::from_slice(reply) {
                    Ok(failure) => Ok(Err(failure)),
                    Err(_) => {
                        Ok(Ok(serde_json::from_slice(reply)
                            .context("a copy of shark gave no reply")?))
                    }
                };
            }
            line.clear();
        }
        let status = self.child.wait()?;
        self.errors
            .seek(SeekFrom::Start(self.errors.metadata()?.len().saturating_sub(MOST_BYTES)))?;
        self.errors.read_to_end(&mut line)?;
        Ok(Err(RowFailure {
            verdict: Verdict::RuntimeError,
            message: describe_crash(status, &line),
        }))
    }
}

fn command(binary: Option<&Path>) -> Result<Command> {
    let mut command = Command::new(binary.map_or_else(own_binary, |binary| Ok(binary.into()))?);
    command.args(["bench", &format!("--{JOB_FLAG}")]);
    // The job names the back end, and the parent has already warned if this variable is invalid.
    command.env_remove(crate::simd::BACKEND_VARIABLE);
    // Give another build the same allocator settings as this one, so that only the code differs.
    command.envs(ALLOCATOR_SETTINGS.map(|(variable, bytes)| (variable, bytes.to_string())));
    Ok(command)
}

/// Pins the child to one core, because cores can differ in speed on a hybrid CPU or a shared
/// machine.
#[cfg(target_os = "linux")]
fn pin(child: &Child, number: usize) {
    use rustix::thread::{CpuSet, Pid, sched_getaffinity, sched_setaffinity};
    let Ok(allowed) = sched_getaffinity(None) else { return };
    let mut cores = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core));
    let mut chosen = CpuSet::new();
    cores.nth(number % allowed.count() as usize).into_iter().for_each(|core| chosen.set(core));
    let _ = sched_setaffinity(Some(Pid::from_child(child)), &chosen);
}

#[cfg(not(target_os = "linux"))]
fn pin(_: &Child, _: usize) {}

impl Sampler for FreshProcess {
    fn batch(&self) -> usize {
        self.batch
    }

    fn sample(&mut self, passes: u32) -> Result<Result<Duration, RowFailure>> {
        Ok(self.ask(&passes.to_string())?.map(Duration::from_nanos))
    }
}

impl Drop for FreshProcess {
    fn drop(&mut self) {
        // It holds nothing that must be saved. Either call fails only if it has already ended.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
