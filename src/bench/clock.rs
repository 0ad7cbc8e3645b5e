//! Times work, leaving out the time that threads spend waiting for a core.
//!
//! On a busy machine, a thread waits while other processes have the cores. That says nothing about
//! our code, and on several threads it spoils nearly every sample. The CPU time of a thread that
//! never sleeps is the time that it would have taken undisturbed. If any thread does sleep, as a
//! user's kernel may while it waits for threads of its own, the sample uses wall-clock time.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::workers::{WorkerState, Workers};
use crate::batch::Threads;

static CORES: LazyLock<usize> = LazyLock::new(|| Threads::EveryCore.count());

/// Like [`Workers::each`], and also returns how long the threads take together. Where the system
/// has no fine clock for CPU time, that is simply the time that passed.
pub fn time_each<T: Send>(
    workers: &Workers,
    work: impl Fn(usize, &mut WorkerState) -> T + Sync,
) -> (Vec<T>, Duration) {
    let start = Instant::now();
    let timed = workers.each(|thread, state| {
        let (sleeps_before, before) = (sleeps(), thread_cpu_time());
        let outcome = work(thread, state);
        let taken = thread_cpu_time().zip(before).map(|(after, before)| after - before);
        (outcome, taken.filter(|_| sleeps() == sleeps_before))
    });
    let passed = start.elapsed();
    let (outcomes, cpu_times): (Vec<T>, Vec<Option<Duration>>) = timed.into_iter().unzip();
    let cpu_times: Option<Vec<Duration>> = cpu_times.into_iter().collect();
    (outcomes, cpu_times.map_or(passed, |times| side_by_side(&times, *CORES)))
}

/// The time that the threads need together: the longest thread's, or the total divided among the
/// cores if that is more.
fn side_by_side(times: &[Duration], cores: usize) -> Duration {
    let longest = times.iter().copied().max().unwrap_or_default();
    longest.max(times.iter().sum::<Duration>() / cores as u32)
}

#[cfg(target_os = "linux")]
fn thread_cpu_time() -> Option<Duration> {
    fn read() -> Option<Duration> {
        let mut time = libc::timespec::default();
        // SAFETY: the call only writes to `time`, which is valid for that.
        let status = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
        (status == 0).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
    // Some sandboxes count in ticks of 10 ms. A fine clock moves between any two readings.
    static IS_FINE: LazyLock<bool> = LazyLock::new(|| (0..3).all(|_| read() < read()));
    if *IS_FINE { read() } else { None }
}

/// How often this thread has given up its core to wait for something.
fn sleeps() -> i64 {
    #[cfg(target_os = "linux")]
    {
        let mut usage = libc::rusage::default();
        // SAFETY: the call only writes to `usage`, which is valid for that.
        unsafe { libc::getrusage(libc::RUSAGE_THREAD, &mut usage) };
        usage.ru_nvcsw
    }
    #[cfg(not(target_os = "linux"))]
    0
}

#[cfg(not(target_os = "linux"))]
fn thread_cpu_time() -> Option<Duration> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_sleeps_is_timed_with_its_sleep() {
        let pause = Duration::from_millis(20);
        let (_, time) = time_each(&Workers::new(2).unwrap(), |_, _| std::thread::sleep(pause));
        assert!(time >= pause);
    }

    #[test]
    fn more_threads_than_cores_take_turns() {
        let times = [3, 4, 4, 5].map(Duration::from_secs);
        assert_eq!(side_by_side(&times, 4).as_secs(), 5);
        assert_eq!(side_by_side(&times, 2).as_secs(), 8);
    }
}
