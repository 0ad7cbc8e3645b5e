//! Watches one run: drains its output, measures it, and ends it at a limit.

use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::pipes::Pipes;
use super::process_tree::{ProcessTree, Spawner};
use super::procfs;
use crate::process::limits::{Ending, Limits, SAMPLE_INTERVAL, Usage};

/// What wakes a supervisor, apart from output.
pub struct Wakeups<'a> {
    /// `shark` sends nothing during a run, so this becomes readable only by being closed.
    socket: &'a UnixStream,
    /// Becomes readable when a child ends.
    child_ended: UnixStream,
    is_interrupted: Arc<AtomicBool>,
}

impl<'a> Wakeups<'a> {
    pub fn new(socket: &'a UnixStream) -> io::Result<Self> {
        let is_interrupted = Arc::default();
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            signal_hook::flag::register(signal, Arc::clone(&is_interrupted))?;
        }
        let (child_ended, waker) = UnixStream::pair()?;
        child_ended.set_nonblocking(true)?;
        // A handler also undoes an inherited "ignore", under which no child could be waited for.
        signal_hook::low_level::pipe::register(SIGCHLD, waker)?;
        Ok(Self { socket, child_ended, is_interrupted })
    }

    /// Sleeps until there is output, a wake-up or the end of `longest`. Returns whether the
    /// supervisor must stop.
    fn sleep(&self, pipes: &Pipes, longest: Duration) -> bool {
        let sources = [self.socket.as_fd(), self.child_ended.as_fd()].into_iter();
        let mut sources: Vec<PollFd<'_>> = sources
            .chain(pipes.still_open())
            .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN))
            .collect();
        // `poll` fails when a signal arrives, which is a reason to wake up anyway.
        let _ = poll(&mut sources, longest.try_into().ok().as_ref());
        let is_hung_up = !sources[0].revents().is_empty();
        let _ = (&self.child_ended).read(&mut [0; 64]);
        is_hung_up || self.is_interrupted.load(SeqCst)
    }
}

pub enum Watched {
    Ended { ending: Ending, usage: Usage, output: Vec<u8>, errors: Vec<u8> },
    ToldToStop,
}

pub struct Watch {
    tree: ProcessTree,
    pipes: Pipes,
    limits: Limits,
    start: Instant,
    /// As of the last sample.
    usage: Usage,
    /// Whether the program was working, or waiting for a core, at the last sample.
    was_busy: bool,
}

impl Watch {
    pub fn start(spawner: &mut Spawner, limits: Limits) -> io::Result<Self> {
        if limits.has_large_stack {
            spawner.allow_stack(limits.memory_bytes);
        }
        let start = Instant::now();
        let (tree, pipes) = spawner.spawn()?;
        // Without `/proc`, sleep cannot be told from waiting for a core. All of the time then
        // counts as sleep, so the limit applies to wall time.
        let was_busy = procfs::IS_AVAILABLE;
        Ok(Self { tree, pipes, limits, start, usage: Usage::default(), was_busy })
    }

    /// Waits for the run to end. None of the program's processes is left afterwards, even on an
    /// error.
    pub fn until_it_ends(mut self, wakeups: &Wakeups<'_>) -> io::Result<Watched> {
        let ending = self.wait(wakeups);
        self.advance_the_clock();
        self.tree.end_all();
        let Some(ending) = ending? else { return Ok(Watched::ToldToStop) };

        self.pipes.read_the_rest();
        self.usage.output_bytes = self.pipes.output_bytes();
        self.usage.cpu = self.tree.reaped_cpu();
        self.usage.peak_bytes = self.usage.peak_bytes.max(self.tree.reaped_peak_bytes());
        // A program can pass a limit and exit between two samples.
        let ending = self.limits.exceeded_by(&self.usage).unwrap_or(ending);
        let (output, errors) = self.pipes.into_transcripts();
        Ok(Watched::Ended { ending, usage: self.usage, output, errors })
    }

    /// Waits until the program exits or passes a limit. Returns `None` if the supervisor must stop.
    fn wait(&mut self, wakeups: &Wakeups<'_>) -> io::Result<Option<Ending>> {
        self.pipes.stop_blocking()?;
        let mut next_sample = self.start + SAMPLE_INTERVAL.min(self.limits.time);
        loop {
            if wakeups.sleep(&self.pipes, next_sample.saturating_duration_since(Instant::now())) {
                return Ok(None);
            }
            self.pipes.read_some();
            self.usage.output_bytes = self.pipes.output_bytes();
            if let Some(ending) = self.tree.reap() {
                return Ok(Some(ending));
            }
            if Instant::now() >= next_sample {
                self.sample();
                next_sample = Instant::now() + SAMPLE_INTERVAL;
            }
            if let Some(ending) = self.limits.exceeded_by(&self.usage) {
                return Ok(Some(ending));
            }
        }
    }

    fn sample(&mut self) {
        let processes = procfs::descendants();
        let living_cpu: Duration = processes.iter().map(|process| process.cpu).sum();
        self.usage.cpu = living_cpu + self.tree.reaped_cpu();
        self.was_busy = procfs::is_any_busy(&processes);
        self.advance_the_clock();
        self.usage.peak_bytes = procfs::raise_peak(self.usage.peak_bytes, &processes);
    }

    /// Counts the time since the last sample as sleep, unless the program was busy.
    fn advance_the_clock(&mut self) {
        let wall = self.start.elapsed();
        if !self.was_busy {
            self.usage.asleep += wall - self.usage.wall;
        }
        self.usage.wall = wall;
    }
}
