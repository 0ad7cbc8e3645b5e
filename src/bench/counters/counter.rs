//! The choice between the CPU's counters and Valgrind's.

use anyhow::{Result, anyhow, ensure};

use super::{Counts, valgrind};
use crate::bench::batch_size::{fitting, official_batch};
use crate::bench::task::BenchTask;
use crate::bench::workload::{Batch, footprints, mean_work};
use crate::simd::Backend;

/// Valgrind runs some fifty times slower than the CPU, so the reference kernel is counted on only
/// this part of its largest batch: one largest fireball, or two largest tornadoes.
const REFERENCE_PART: u64 = 16;

pub enum Counter {
    #[cfg(target_os = "linux")]
    Cpu,
    /// With the back ends that its simulated CPU has, slowest first.
    Valgrind(Vec<Backend>),
}

impl Counter {
    /// Prefers the CPU's counters to Valgrind. If neither works, the error says how to get one.
    pub fn find() -> Result<Self> {
        #[cfg(target_os = "linux")]
        if super::cpu::is_available() {
            return Ok(Self::Cpu);
        }
        valgrind::backends().map(Self::Valgrind).map_err(|cause| {
            anyhow!(
                "--counters needs the CPU's counters or Valgrind. The system offers no counters, \
                 and {cause:#}. On Linux, install the package valgrind; or, outside a virtual \
                 machine, allow the counters with: sudo sysctl kernel.perf_event_paranoid=2"
            )
        })
    }

    /// The back end to measure when the user names none: `usual` if it can be counted, or else the
    /// best that can. Times and counts are then of the same code.
    pub fn backend_for(&self, usual: Backend) -> Backend {
        match self {
            Self::Valgrind(backends) if !self.can_run(usual) => {
                backends.last().copied().unwrap_or(Backend::Portable)
            }
            _ => usual,
        }
    }

    /// The compilers' name for the CPU that a kernel of the user's own is built for.
    pub fn cpu_to_build_for(&self) -> Option<&'static str> {
        (matches!(self, Self::Valgrind(_)) && cfg!(target_arch = "x86_64")).then_some("x86-64-v3")
    }

    pub fn can_run(&self, backend: Backend) -> bool {
        match self {
            #[cfg(target_os = "linux")]
            Self::Cpu => true,
            Self::Valgrind(backends) => backends.contains(&backend),
        }
    }

    /// The counts for one puzzle, on one thread, and the mean work of the puzzles that were counted.
    pub(in crate::bench) fn count(
        &self,
        task: BenchTask,
        batch: Batch<'_>,
    ) -> Result<(Counts, f64)> {
        let mut cases = batch.cases;
        let on_one_thread = |cases| Batch { cases, threads: 1, ..batch };
        let total: Counts = match self {
            #[cfg(target_os = "linux")]
            Self::Cpu => {
                use crate::bench::child::{CPU_REQUEST, ChildOptions, FreshProcess};
                FreshProcess::start(task, on_one_thread(cases), ChildOptions::default())?
                    .ask(CPU_REQUEST)??
            }
            Self::Valgrind(_) => {
                if task.is_reference() {
                    let budget = official_batch(cases[0].puzzle.kind()) / REFERENCE_PART;
                    cases = &cases[..fitting(footprints(cases), budget).max(1)];
                }
                valgrind::count(task, on_one_thread(cases))?
            }
        };
        ensure!(total.instructions > 0.0, "no instruction was counted");
        Ok((total.times(1.0 / cases.len() as f64), mean_work(cases)))
    }
}
