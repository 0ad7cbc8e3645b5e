//! From a workload to its rows: stages × kernels × back ends × threads.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use super::baseline::Baseline;
use super::batch_size::{BatchSize, fitting, official_batch};
use super::child::{ChildOptions, FreshProcess};
use super::counters::Counter;
use super::external::{ExternalRuns, ExternalSolver};
use super::gate::{self, Basis};
use super::in_process::InProcess;
use super::row::{Pairing, Row, RowRunner};
use super::schedule::{self, SampleCollector};
use super::task::{BenchKernel, BenchStage, BenchTask, TaskChoice};
use super::workers::Workers;
use super::workload::{Batch, Workload, footprints, mean_work};
use super::{paired, working_set};

pub struct Benchmark {
    pub tasks: TaskChoice,
    pub external_solvers: Vec<ExternalSolver>,
    /// One for each thread count, the fewest first.
    pub workers: Vec<Workers>,
    /// The time to spend on each row.
    pub time: Duration,
    pub counter: Option<Counter>,
    pub baseline: Option<Baseline>,
    pub other: Option<OtherSide>,
    /// How much slower than `other` a row may be: 0.1 for 10%.
    pub threshold: Option<f64>,
}

/// What `--vs` pairs each row with.
pub enum OtherSide {
    Kernel(BenchKernel),
    Shark(PathBuf),
}

impl OtherSide {
    /// Fails unless `binary` is a `shark` that can be paired.
    pub fn shark(binary: PathBuf) -> Result<Self> {
        FreshProcess::check_binary(&binary).map(|()| Self::Shark(binary))
    }
}

/// A row that has yet to be measured.
struct PendingRow<'a> {
    runner: RowRunner,
    batch: Batch<'a>,
    collector: SampleCollector<'a>,
}

impl Benchmark {
    pub fn most_threads(&self) -> usize {
        self.workers.iter().map(Workers::threads).max().unwrap_or(1)
    }

    /// How many rows [`Benchmark::measure`] would make.
    pub fn row_count(&self, workload: &Workload) -> Result<usize> {
        Ok(self.pending_rows(workload)?.len())
    }

    /// Adds the workload's rows to `rows`. `on_round` is called [`schedule::ROUNDS`] times.
    pub fn measure(
        &self,
        workload: &Workload,
        rows: &mut Vec<Row>,
        on_round: impl Fn(),
    ) -> Result<()> {
        // The cap on `M` can make two workloads the same, as it does of `-n 4 -m 50,99`.
        if rows.iter().any(|row| row.workload.names_the_same_as(&workload.label)) {
            return Ok(());
        }
        let mut pending_rows = self.pending_rows(workload)?;
        schedule::measure(
            pending_rows.iter_mut().map(|pending| &mut pending.collector),
            self.time,
            on_round,
        )?;

        let label = Rc::new(workload.label.clone());
        let first = rows.len();
        for pending in &mut pending_rows {
            let pairing = self.pair(pending, workload)?;
            let mut row = Row {
                workload: Rc::clone(&label),
                runner: pending.runner.clone(),
                threads: pending.batch.threads,
                batch: pending.collector.sampler.batch(),
                work: mean_work(pending.batch.cases),
                kernels_used: pending.collector.sampler.kernels_used(),
                figures: pending.collector.figures(),
                counts: None,
                start_cost: None,
                comparison: None,
                pairing,
                working_set_bytes: None,
            };
            row.working_set_bytes = row.task().map(|task| working_set::bytes(task, pending.batch));
            if row.figures.is_ok() {
                self.add_counts(&mut row, pending.batch, &rows[first..])?;
                self.add_start_cost(&mut row, rows)?;
            }
            rows.push(row);
        }
        if let Some(baseline) = &self.baseline {
            self.compare(&mut rows[first..], &mut pending_rows, baseline)?;
        }
        self.workers.iter().for_each(Workers::release_memory);
        Ok(())
    }

    fn pending_rows<'w>(&'w self, workload: &'w Workload) -> Result<Vec<PendingRow<'w>>> {
        let mut pending_rows = Vec::new();
        for workers in &self.workers {
            let whole = workload.batch(workers.threads())?;
            for task in self.tasks.tasks(workload.label.kind) {
                if self.leaves_out(task, workload, whole.threads) {
                    continue;
                }
                let batch = part_for(task, workload, whole);
                let fresh_process =
                    move || FreshProcess::start(task, batch, ChildOptions::default());
                let collector = match task.own() {
                    Some(_) => SampleCollector::new(fresh_process()?),
                    None => SampleCollector::new(InProcess::new(
                        task,
                        batch.recipe,
                        batch.cases,
                        workers,
                    )),
                };
                let collector = collector.renewed_by(fresh_process);
                pending_rows.push(PendingRow { runner: RowRunner::Shark(task), batch, collector });
            }
            for solver in &self.external_solvers {
                let runner = RowRunner::External(solver.name.clone());
                let collector =
                    SampleCollector::new(ExternalRuns::new(solver, whole.cases, workers));
                pending_rows.push(PendingRow { runner, batch: whole, collector });
            }
        }
        Ok(pending_rows)
    }

    fn leaves_out(&self, task: BenchTask, workload: &Workload, threads: usize) -> bool {
        // The reference kernel would take most of the run, so unless `--kernel` names it, it is
        // skipped on all but the fewest threads and on very large puzzles.
        let is_long = threads > self.workers[0].threads() || workload.label.is_past_reference;
        task.stage == BenchStage::Generate && workload.recipe.is_none()
            || task.is_reference() && self.tasks.solvers.is_empty() && is_long
    }

    /// Times the row against the other side of `--vs`, if that side can do the same work.
    fn pair(&self, pending: &mut PendingRow<'_>, workload: &Workload) -> Result<Option<Pairing>> {
        let (RowRunner::Shark(task), Some(other), Ok(_)) =
            (&pending.runner, &self.other, pending.collector.figures())
        else {
            return Ok(None);
        };
        let (name, their_task, their_binary) = match other {
            OtherSide::Shark(binary) => {
                (binary.display().to_string(), *task, Some(binary.as_path()))
            }
            OtherSide::Kernel(solver) if solver.can_do(task.stage, workload.label.kind) => {
                (solver.name().into(), BenchTask { solver: Some(*solver), ..*task }, None)
            }
            OtherSide::Kernel(_) => return Ok(None),
        };
        let batch = part_for(their_task, workload, pending.batch);
        let sides = [(*task, None), (their_task, their_binary)];
        let start = |side: usize, pair: usize| {
            let (task, binary) = sides[side];
            // Pairs alternate which side starts first, so two consecutive pairs share a core.
            FreshProcess::start(task, batch, ChildOptions { binary, core: Some(pair / 2) })
        };
        let ratio = match paired::compare(start, self.time)? {
            Err((0, failure)) => {
                pending.collector.fail(failure);
                return Ok(None);
            }
            outcome => outcome.map_err(|(_, failure)| failure),
        };
        let is_too_slow = ratio
            .as_ref()
            .ok()
            .zip(self.threshold)
            .is_some_and(|(ratio, threshold)| ratio.low > 1.0 + threshold);
        Ok(Some(Pairing { other: name, ratio, is_too_slow }))
    }

    /// Counts are always taken on one thread, so rows that differ only in their threads reuse the
    /// first one's counts, scaled to their own work.
    fn add_counts(&self, row: &mut Row, batch: Batch<'_>, earlier: &[Row]) -> Result<()> {
        let (Some(counter), Some(task)) = (&self.counter, row.task()) else { return Ok(()) };
        let mut alike = earlier.iter().filter(|other| other.does_the_same_as(row));
        let (counts, work) = match alike.find_map(|other| Some((other.counts?, other.work))) {
            Some(counted) => counted,
            None => counter.count(task, batch)?,
        };
        row.counts = Some(counts.times(row.work.max(1.0) / work.max(1.0)));
        Ok(())
    }

    /// What a program costs to start is measured once for each kind of puzzle.
    fn add_start_cost(&self, row: &mut Row, earlier: &[Row]) -> Result<()> {
        let RowRunner::External(name) = &row.runner else { return Ok(()) };
        let kind = row.workload.kind;
        let is_alike = |other: &&Row| {
            other.workload.kind == kind && other.does_the_same_as(row) && other.figures.is_ok()
        };
        let solver = self.external_solvers.iter().find(|solver| solver.name == *name);
        row.start_cost = match (earlier.iter().find(is_alike), solver) {
            (Some(other), _) => other.start_cost,
            (None, Some(solver)) => solver.start_cost(kind)?,
            (None, None) => None,
        };
        // A start can be no slower than a whole run. If it seems so, the machine was busy meanwhile.
        let fastest_run = row.figures.as_ref().map_or(f64::INFINITY, |figures| figures.min);
        row.start_cost = row.start_cost.map(|start| start.min(fastest_run * row.threads as f64));
        Ok(())
    }

    fn compare(
        &self,
        rows: &mut [Row],
        pending_rows: &mut [PendingRow<'_>],
        baseline: &Baseline,
    ) -> Result<()> {
        let allowances: Vec<_> = rows.iter().map(|row| baseline.allowance(row)).collect();
        let timed = pending_rows.iter_mut().zip(&allowances).filter_map(|(pending, allowance)| {
            let allowance =
                allowance.filter(|allowance| allowance.basis == Basis::FastestSample)?;
            Some((&mut pending.collector, allowance))
        });
        gate::measure_slow_rows_again(timed.collect(), self.time)?;

        for ((row, pending), allowance) in rows.iter_mut().zip(pending_rows).zip(allowances) {
            row.figures = pending.collector.figures();
            let (Ok(figures), Some(allowance)) = (&row.figures, allowance) else { continue };
            let now = match allowance.basis {
                Basis::FastestSample => Some(figures.min),
                Basis::Instructions => row.counts.map(|counts| counts.instructions),
            };
            // The baseline's figure was rounded when it was written.
            row.comparison = now.map(|now| allowance.compare(now.round()));
        }
        Ok(())
    }
}

/// The reference kernel is so slow that it takes only the first of a default batch's puzzles.
fn part_for<'a>(task: BenchTask, workload: &Workload, batch: Batch<'a>) -> Batch<'a> {
    if !task.is_reference() || workload.batch_size != BatchSize::Budgeted {
        return batch;
    }
    let len = fitting(
        footprints(batch.cases),
        official_batch(workload.label.kind) * batch.threads as u64,
    );
    Batch { cases: &batch.cases[..len.max(batch.threads).min(batch.cases.len())], ..batch }
}
