//! Takes a row's samples in a new process.
//!
//! Where a process's buffers happen to lie can make vector code half as slow again, for as long as
//! the process lives. More samples in the same process cannot tell that from a regression.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use super::job::{JOB_FLAG, write_job};
use crate::bench::schedule::{Failure, Sampler};
use crate::bench::task::Task;
use crate::bench::workload::BenchCase;
use crate::generate::Recipe;

const STOPPED: &str = "the copy of shark that measures a row again has stopped";

pub struct FreshProcess {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    batch: usize,
}

impl FreshProcess {
    pub fn start(
        task: Task,
        threads: usize,
        recipe: Option<&Recipe>,
        cases: &[BenchCase],
    ) -> Result<Self> {
        let mut child = Command::new(std::env::current_exe()?)
            .args(["bench", &format!("--{JOB_FLAG}")])
            // The job names the back end, and a warning about this variable has been given.
            .env_remove(crate::simd::BACKEND_VARIABLE)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot start a copy of shark, to measure a row again")?;
        let requests = child.stdin.take().expect("it was piped");
        let replies = BufReader::new(child.stdout.take().expect("it was piped"));
        let mut process = Self { child, requests, replies, batch: cases.len() };
        write_job(task, threads, recipe, cases, &mut process.requests).context(STOPPED)?;
        Ok(process)
    }
}

impl Sampler for FreshProcess {
    fn batch(&self) -> usize {
        self.batch
    }

    fn sample(&mut self, passes: u32) -> Result<Result<Duration, Failure>> {
        self.requests.write_all(format!("{passes}\n").as_bytes()).context(STOPPED)?;
        let mut reply = String::new();
        self.replies.read_line(&mut reply)?;
        let nanoseconds = reply.trim_end().parse().ok().context(STOPPED)?;
        Ok(Ok(Duration::from_nanos(nanoseconds)))
    }
}

impl Drop for FreshProcess {
    fn drop(&mut self) {
        // It holds nothing that must be saved. Either call fails only if it has already ended.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
