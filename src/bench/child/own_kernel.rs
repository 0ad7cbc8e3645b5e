//! Calls a kernel of the user's own, which is a shared library. Only a copy of `shark` does, so that a
//! crash or a hang ends no more than its row.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use libloading::Library;

use crate::bench::clock;
use crate::bench::schedule::RowFailure;
use crate::bench::task::OwnKernel;
use crate::bench::workers::Workers;
use crate::bench::workload::BenchCase;
use crate::process::Verdict;
use crate::puzzle::{Dimensions, Instance, PuzzleKind, fireball};
use crate::support::printable::duration;

/// How often the watchdog checks for a hang.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

static IS_CALLING: AtomicBool = AtomicBool::new(false);
/// The watchdog's checks since a call to the kernel last returned. Each return resets it to 0.
static POLLS_WITHOUT_RETURN: AtomicU64 = AtomicU64::new(0);

#[derive(Clone, Copy)]
enum Function {
    Tornado(unsafe extern "C" fn(u32, *const u32) -> u64),
    Fireball(unsafe extern "C" fn(u32, u32, u64, *const u32) -> u64),
}

/// A puzzle as the kernel is given it.
struct Call {
    dimensions: Dimensions,
    values: Vec<u32>,
    answer: u64,
}

pub struct OwnWork<'a> {
    /// One for each thread, from a copy of the library that stays loaded.
    functions: Vec<Function>,
    calls: Vec<Call>,
    workers: &'a Workers,
}

impl<'a> OwnWork<'a> {
    pub fn new(
        kernel: &OwnKernel,
        cases: Vec<BenchCase>,
        workers: &'a Workers,
    ) -> Result<Self, RowFailure> {
        let kind = cases[0].puzzle.kind();
        IS_CALLING.store(true, Relaxed);
        let functions = kernel.libraries[..workers.threads()].iter().map(|path| load(path, kind));
        let functions = functions.collect::<Result<_, _>>();
        IS_CALLING.store(false, Relaxed);
        let call = |BenchCase { puzzle, answer, .. }| {
            let values = match &puzzle.0 {
                Instance::Tornado(tornado) => tornado.grid(),
                Instance::Fireball(puzzle) => {
                    puzzle.balls().iter().flat_map(fireball::format::row).collect()
                }
            };
            Call { dimensions: puzzle.dimensions(), values, answer }
        };
        Ok(Self { functions: functions?, calls: cases.into_iter().map(call).collect(), workers })
    }

    /// Works through the batch so many times, and returns how long that took.
    pub fn run(&self, passes: u32) -> Result<Duration, RowFailure> {
        IS_CALLING.store(true, Relaxed);
        let (outcomes, time) = clock::time_each(self.workers, |thread, _| {
            let share = self.workers.share(thread, self.calls.len());
            (0..passes)
                .try_for_each(|_| share.clone().try_for_each(|index| self.call(thread, index)))
        });
        IS_CALLING.store(false, Relaxed);
        outcomes.into_iter().collect::<Result<(), _>>().map(|()| time)
    }

    fn call(&self, thread: usize, index: usize) -> Result<(), RowFailure> {
        let Call { dimensions: Dimensions { n, m, k }, ref values, answer } = self.calls[index];
        // SAFETY: these are the documented signatures, and `values` holds all that the header promises.
        // What the user's code then does can harm only this process, whose end becomes a verdict.
        let got = unsafe {
            match self.functions[thread] {
                Function::Tornado(solve) => solve(n as u32, values.as_ptr()),
                Function::Fireball(solve) => {
                    solve(n as u32, m.unwrap_or(0) as u32, k.unwrap_or(0), values.as_ptr())
                }
            }
        };
        if POLLS_WITHOUT_RETURN.load(Relaxed) != 0 {
            POLLS_WITHOUT_RETURN.store(0, Relaxed);
        }
        let message = || format!("expected {answer}, got {got}, in case {}", index + 1);
        if got == answer {
            Ok(())
        } else {
            Err(RowFailure { verdict: Verdict::WrongAnswer, message: message() })
        }
    }
}

fn load(path: &std::path::Path, kind: PuzzleKind) -> Result<Function, RowFailure> {
    let failure = |message| RowFailure { verdict: Verdict::RuntimeError, message };
    let name = OwnKernel::function_name(kind);
    // SAFETY: loading runs the user's code, which can harm only this child process. The library is
    // never unloaded, so its function stays valid.
    unsafe {
        let library = Library::new(path)
            .map_err(|error| failure(format!("{:#}", anyhow::Error::from(error))))?;
        let library = Box::leak(Box::new(library));
        match kind {
            PuzzleKind::Tornado => {
                library.get(name.as_str()).map(|found| Function::Tornado(*found))
            }
            PuzzleKind::Fireball => {
                library.get(name.as_str()).map(|found| Function::Fireball(*found))
            }
        }
        .map_err(|_| {
            failure(format!(
                "{name} is not exported: it needs extern \"C\", and in Rust #[no_mangle]"
            ))
        })
    }
}

/// Returns once the kernel has been at work for `limit` with no call coming back.
pub fn wait_for_a_hang(limit: Duration) -> RowFailure {
    loop {
        std::thread::sleep(POLL_INTERVAL);
        if !IS_CALLING.load(Relaxed) {
            POLLS_WITHOUT_RETURN.store(0, Relaxed);
        } else if POLL_INTERVAL * POLLS_WITHOUT_RETURN.fetch_add(1, Relaxed) as u32 >= limit {
            let message = format!("still running after {}", duration(limit.as_nanos() as f64));
            return RowFailure { verdict: Verdict::TimeLimit, message };
        }
    }
}
