//! A row of a benchmark: what was measured, and how it came out.

use std::rc::Rc;

use super::counters::Counts;
use super::gate::Comparison;
use super::paired::Ratio;
use super::schedule::RowFailure;
use super::statistics::Statistics;
use super::task::{BenchKernel, BenchStage, BenchTask, KernelsUsed};
use super::workload::WorkloadLabel;
use crate::puzzle::Kernel;

/// Whose work a row measures.
#[derive(Clone, Debug)]
pub enum RowRunner {
    Shark(BenchTask),
    /// An outside program, by the name that the user gave it.
    External(String),
}

/// A row beside the same work under another kernel or another `shark`.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub other: String,
    /// The row's time over the other side's, or how the other side failed.
    pub ratio: Result<Ratio, RowFailure>,
    /// Whether the whole interval is past `--threshold`.
    pub is_too_slow: bool,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub workload: Rc<WorkloadLabel>,
    pub runner: RowRunner,
    pub threads: usize,
    /// The different puzzles in a sample.
    pub batch: usize,
    /// The cells or ball-steps in one of its puzzles, on average.
    pub work: f64,
    pub kernels_used: KernelsUsed,
    pub figures: Result<Statistics, RowFailure>,
    pub counts: Option<Counts>,
    /// The nanoseconds that an outside program takes to start.
    pub start_cost: Option<f64>,
    pub comparison: Option<Comparison>,
    pub pairing: Option<Pairing>,
    pub working_set_bytes: Option<u64>,
}

impl Row {
    pub fn task(&self) -> Option<BenchTask> {
        match self.runner {
            RowRunner::Shark(task) => Some(task),
            RowRunner::External(_) => None,
        }
    }

    pub fn stage(&self) -> BenchStage {
        self.task().map_or(BenchStage::EndToEnd, |task| task.stage)
    }

    /// The kernel that was asked for.
    pub fn kernel(&self) -> Option<Kernel> {
        self.task()?.kernel()
    }

    /// The name of [`Row::kernel`], or of the outside program. It is empty if nothing is solved.
    pub fn solver_name(&self) -> &str {
        match &self.runner {
            RowRunner::Shark(task) => task.solver.map_or("", BenchKernel::name),
            RowRunner::External(name) => name,
        }
    }

    /// The back end's name, if it makes a difference to this row.
    pub fn backend_used(&self) -> Option<&'static str> {
        self.task().filter(|task| task.uses_backend()).map(|task| task.backend.name())
    }

    pub fn median(&self) -> Option<f64> {
        self.figures.as_ref().ok().map(|figures| figures.median)
    }

    /// The median for one cell or ball-step. Rows are compared by this, as their batches can
    /// differ. A puzzle without any work counts as one unit.
    pub fn unit_time(&self) -> Option<f64> {
        Some(self.median()? / self.work.max(1.0))
    }

    pub fn ratio(&self) -> Option<Ratio> {
        self.pairing.as_ref()?.ratio.clone().ok()
    }

    pub fn is_regression(&self) -> bool {
        self.comparison.is_some_and(|comparison| comparison.is_regression)
    }

    pub fn is_bad(&self) -> bool {
        let is_bad = |pairing: &Pairing| pairing.is_too_slow || pairing.ratio.is_err();
        self.figures.is_err() || self.is_regression() || self.pairing.as_ref().is_some_and(is_bad)
    }

    /// Whether the two differ at most in their workloads and threads.
    pub fn does_the_same_as(&self, other: &Self) -> bool {
        self.stage() == other.stage()
            && self.solver_name() == other.solver_name()
            && self.backend_used() == other.backend_used()
    }
}

/// The rows of each workload in turn.
pub fn by_workload(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|a, b| Rc::ptr_eq(&a.workload, &b.workload))
}
