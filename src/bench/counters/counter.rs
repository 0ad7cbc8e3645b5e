//! The choice between the CPU's counters and Valgrind's.

use anyhow::{Result, anyhow, ensure};

use super::counts::Counts;
use super::valgrind;
use crate::bench::batch_size::{fitting, official_batch};
use crate::bench::task::Task;
use crate::bench::workload::{BenchCase, footprints, mean_work};
use crate::generate::Recipe;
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
    /// Fails with advice if there is neither.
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
        task: Task,
        recipe: Option<&Recipe>,
        mut cases: &[BenchCase],
    ) -> Result<(Counts, f64)> {
        let total = match self {
            #[cfg(target_os = "linux")]
            Self::Cpu => super::cpu::count(task, recipe, cases)?,
            Self::Valgrind(_) => {
                if task.is_reference() {
                    let budget = official_batch(cases[0].puzzle.kind()) / REFERENCE_PART;
                    cases = &cases[..fitting(footprints(cases), budget).max(1)];
                }
                valgrind::count(task, recipe, cases)?
            }
        };
        ensure!(total.instructions > 0.0, "no instruction was counted");
        Ok((total.times(1.0 / cases.len() as f64), mean_work(cases)))
    }
}
