//! The CPU's own counters, through Linux's `perf_event_open`. They count this thread in user mode.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Context, Result};
use perf_event::events::{Cache, CacheId, CacheOp, CacheResult, Event, Hardware};
use perf_event::{Builder, ReadFormat};

use super::{CountedBy, Counts};
use crate::bench::schedule::RowFailure;
use crate::generate::parse_range;

const PASSES: u32 = 3;
const L1_READ_MISSES: Cache =
    Cache { which: CacheId::L1D, operation: CacheOp::READ, result: CacheResult::MISS };

/// Some virtual machines let a counter be opened, and then leave it at 0.
pub fn is_available() -> bool {
    let some_work = || {
        black_box((0..black_box(1_000_u64)).map(black_box).sum::<u64>());
        Ok(())
    };
    let counts = move || {
        stay_on_a_performance_core();
        matches!(during([open(Hardware::INSTRUCTIONS)], some_work), Ok([Some(count)]) if count > 0.0)
    };
    // On a thread of its own, so that this one may still run on any core.
    std::thread::spawn(counts).join().unwrap_or(false)
}

/// The counts for one pass of `run`, which gets a number of passes.
pub fn count(run: impl Fn(u32) -> Result<Duration, RowFailure>) -> Result<Counts> {
    let passes = || Ok(run(PASSES).map(drop)?);
    stay_on_a_performance_core();
    // Buffers grow and caches fill before anything is counted.
    run(2)?;
    // A CPU has few hardware counters, so the five events are counted in two runs.
    let [instructions, cycles] =
        during([open(Hardware::INSTRUCTIONS), open(Hardware::CPU_CYCLES)], passes)?;
    let misses =
        [open(L1_READ_MISSES), open(Hardware::CACHE_MISSES), open(Hardware::BRANCH_MISSES)];
    let [l1_misses, llc_misses, branch_misses] = during(misses, passes)?;
    let total = Counts {
        counted_by: CountedBy::Cpu,
        instructions: instructions.context("the CPU's instruction counter is in use")?,
        cycles,
        l1_misses,
        llc_misses,
        branch_misses,
    };
    Ok(total.times(1.0 / f64::from(PASSES)))
}

/// In Intel's hybrid CPUs, the usual events are counted only on the performance cores.
fn stay_on_a_performance_core() {
    let listed = std::fs::read_to_string("/sys/devices/cpu_core/cpus").unwrap_or_default();
    let mut cores = rustix::thread::CpuSet::new();
    for range in listed.trim().split(',').filter_map(|range| parse_range(&range.replace('-', "..")))
    {
        range.for_each(|core| cores.set(core as usize));
    }
    // On any other CPU the set is empty, and is refused.
    let _ = rustix::thread::sched_setaffinity(None, &cores);
}

/// Opens a counter, or returns `None` if this CPU cannot count the event.
fn open(event: impl Event) -> Option<perf_event::Counter> {
    let times = ReadFormat::TOTAL_TIME_ENABLED | ReadFormat::TOTAL_TIME_RUNNING;
    Builder::new(event).read_format(times).build().ok()
}

/// What each counter counts while `work` runs.
fn during<const N: usize>(
    mut counters: [Option<perf_event::Counter>; N],
    work: impl Fn() -> Result<()>,
) -> Result<[Option<f64>; N]> {
    counters.iter_mut().flatten().try_for_each(perf_event::Counter::enable)?;
    work()?;
    counters.iter_mut().flatten().try_for_each(perf_event::Counter::disable)?;
    Ok(counters.map(|counter| {
        let read = counter?.read_count_and_time().ok()?;
        // A counter that had to share the hardware missed part of the work, so its count is
        // dropped.
        (read.time_running > 0 && read.time_running == read.time_enabled)
            .then_some(read.count as f64)
    }))
}

#[cfg(test)]
mod tests {
    use perf_event::events::Software;

    use super::*;

    /// Page faults are counted by the kernel, so they are there when the CPU's counters are hidden.
    #[test]
    #[ignore = "needs perf_event_open"]
    fn only_what_happens_during_the_work_is_counted() {
        let touch_pages = || {
            black_box(vec![1_u8; 128 << 20]);
            Ok(())
        };
        let idle = open(Software::PAGE_FAULTS);
        let [faults, none] = during([open(Software::PAGE_FAULTS), None], touch_pages).unwrap();
        let [faults_when_idle] = during([idle], || Ok(())).unwrap();
        assert!(faults.unwrap() >= 32.0 && faults_when_idle.unwrap() < 32.0);
        assert_eq!(none, None);
    }
}
