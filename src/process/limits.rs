//! What a program may use, what it has used, and how its run ends.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The most that a program may print to standard output.
pub const OUTPUT_LIMIT_MIB: u64 = 16;
/// How often a running program is measured. It can fill only about 30 MB of new memory in this
/// time, so it cannot get far past its limit.
pub const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// Under an [`address_space_limit`], a thread's stack gets at most one part in this many. Node and
/// Java start about a dozen threads, which then leave over half of the space for everything else.
pub const STACKS_IN_ADDRESS_SPACE: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Limits {
    /// Time spent working or asleep, but not waiting for a core.
    pub time: Duration,
    /// Resident memory, over all of the program's processes.
    pub memory_bytes: u64,
    /// Whether the stack may grow to `memory_bytes`. Otherwise it keeps the limit that `shark` has.
    pub has_large_stack: bool,
}

impl Limits {
    pub const DEFAULT: Self =
        Self { time: Duration::from_secs(10), memory_bytes: 1_024 << 20, has_large_stack: true };
    /// Baekjoon's limits for both puzzles, before any allowance for a language.
    pub const OFFICIAL: Self =
        Self { time: Duration::from_secs(1), memory_bytes: 512 << 20, has_large_stack: true };

    /// The limit that `usage` exceeds, if any. Time is checked last, because a program that floods
    /// memory or its output may run out of time as a side effect.
    pub(super) fn exceeded_by(self, usage: &Usage) -> Option<Ending> {
        if usage.peak_bytes > self.memory_bytes {
            Some(Ending::OutOfMemory)
        } else if usage.output_bytes > OUTPUT_LIMIT_MIB << 20 {
            Some(Ending::TooMuchOutput)
        } else if usage.own_time() > self.time {
            Some(Ending::OutOfTime)
        } else {
            None
        }
    }
}

/// The limit on address space that programs inherit from `shark`, as set by `ulimit -v` or `-d`.
/// Unlike [`Limits::memory_bytes`], it also counts memory that is reserved and never used.
pub fn address_space_limit() -> Option<u64> {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min()
    }
    #[cfg(not(target_os = "linux"))]
    None
}

/// What a program and its descendants have used so far.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Usage {
    pub wall: Duration,
    pub cpu: Duration,
    /// The part of `wall` in which the program was neither on a core nor waiting for one.
    pub asleep: Duration,
    pub peak_bytes: u64,
    pub output_bytes: u64,
}

impl Usage {
    /// How long the run would have taken on an idle machine. Threads that work at the same time
    /// make `cpu` pass `wall`, and are not charged twice.
    pub fn own_time(&self) -> Duration {
        self.wall.min(self.cpu + self.asleep)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

impl Ending {
    pub fn is_by_a_limit(self) -> bool {
        !matches!(self, Self::Exited(_) | Self::Signalled(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ending(wall_ms: u64, cpu_ms: u64, asleep_ms: u64) -> Option<Ending> {
        Limits::OFFICIAL.exceeded_by(&Usage {
            wall: Duration::from_millis(wall_ms),
            cpu: Duration::from_millis(cpu_ms),
            asleep: Duration::from_millis(asleep_ms),
            ..Usage::default()
        })
    }

    #[test]
    fn work_and_sleep_count_but_waiting_for_a_core_does_not() {
        assert_eq!(ending(1_600, 400, 0), None);
        assert_eq!(ending(1_600, 600, 600), Some(Ending::OutOfTime));
    }

    #[test]
    fn threads_that_work_together_are_charged_once() {
        assert_eq!(ending(900, 1_800, 0), None);
    }
}
