//! From a workload to its rows: stages × kernels × back ends × threads.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use super::baseline::Baseline;
use super::batch_size::{BatchSize, fitting, official_batch};
use super::child::FreshProcess;
use super::counters::Counter;
use super::external::{ExternalRuns, ExternalSolver};
use super::gate::{self, Basis};
use super::in_process::InProcess;
use super::row::{Row, Runner};
use super::schedule::{self, Stopwatch};
use super::source::{WorkloadSource, workloads_from_files};
use super::task::{Stage, Task, TaskChoice};
use super::workers::Workers;
use super::workload::{BenchCase, Oracle, Workload, footprints, mean_work};

pub struct Benchmark {
    pub tasks: TaskChoice,
    pub external_solvers: Vec<ExternalSolver>,
    /// One for each thread count, the fewest first.
    pub workers: Vec<Workers>,
    pub batch_size: BatchSize,
    /// For each row.
    pub time: Duration,
    pub counter: Option<Counter>,
    pub baseline: Option<Baseline>,
}

/// A row that has yet to be measured.
struct Entry<'a> {
    runner: Runner,
    cases: &'a [BenchCase],
    threads: usize,
    stopwatch: Stopwatch<'a>,
}

impl Benchmark {
    /// Makes or reads a source's puzzles. Each fault in the user's files goes to `complain`.
    pub fn load(
        &self,
        source: &WorkloadSource,
        oracle: Oracle,
        complain: impl FnMut(String),
    ) -> Result<Vec<Workload>> {
        let most_threads = self.workers.iter().map(Workers::threads).max().unwrap_or(1);
        Ok(match source {
            WorkloadSource::Recipe(recipe) => {
                vec![Workload::generated(recipe, self.batch_size, most_threads, oracle)?]
            }
            WorkloadSource::Files { name, files, kinds } => {
                workloads_from_files(name, files, kinds, self.batch_size, oracle, complain)
            }
        })
    }

    /// How many rows [`Benchmark::measure`] would make.
    pub fn row_count(&self, workload: &Workload) -> Result<usize> {
        Ok(self.entries(workload)?.len())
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
        let mut entries = self.entries(workload)?;
        schedule::measure(
            entries.iter_mut().map(|entry| &mut entry.stopwatch),
            self.time,
            on_round,
        )?;

        let label = Rc::new(workload.label.clone());
        let first = rows.len();
        for entry in &entries {
            let mut row = Row {
                workload: Rc::clone(&label),
                runner: entry.runner.clone(),
                threads: entry.threads,
                batch: entry.stopwatch.sampler.batch(),
                work: mean_work(entry.cases),
                kernels_used: entry.stopwatch.sampler.kernels_used(),
                figures: entry.stopwatch.figures(),
                counts: None,
                start_cost: None,
                comparison: None,
            };
            if row.figures.is_ok() {
                self.add_counts(&mut row, workload, entry.cases, &rows[first..])?;
                self.add_start_cost(&mut row, rows)?;
            }
            rows.push(row);
        }
        if let Some(baseline) = &self.baseline {
            self.compare(&mut rows[first..], &mut entries, baseline)?;
        }
        self.workers.iter().for_each(Workers::release_memory);
        Ok(())
    }

    fn entries<'w>(&'w self, workload: &'w Workload) -> Result<Vec<Entry<'w>>> {
        let mut entries = Vec::new();
        for workers in &self.workers {
            let threads = workers.threads();
            let batch = workload.batch(self.batch_size, threads)?;
            for task in self.tasks.tasks() {
                let Some(cases) = self.cases_for(task, workload, batch, threads) else { continue };
                let recipe = workload.recipe.as_ref();
                let stopwatch = Stopwatch::new(InProcess::new(task, recipe, cases, workers))
                    .renewed_by(move || FreshProcess::start(task, threads, recipe, cases));
                entries.push(Entry { runner: Runner::Shark(task), cases, threads, stopwatch });
            }
            for solver in &self.external_solvers {
                let runner = Runner::External(solver.name.clone());
                let stopwatch = Stopwatch::new(ExternalRuns::new(solver, batch, workers));
                entries.push(Entry { runner, cases: batch, threads, stopwatch });
            }
        }
        Ok(entries)
    }

    /// The part of the batch that a task works through, unless the task is left out.
    fn cases_for<'w>(
        &self,
        task: Task,
        workload: &Workload,
        batch: &'w [BenchCase],
        threads: usize,
    ) -> Option<&'w [BenchCase]> {
        if task.stage == Stage::Generate && workload.recipe.is_none() {
            return None;
        }
        if !task.is_reference() {
            return Some(batch);
        }
        // The reference kernel is so slow that it would take most of the run.
        let was_asked_for = !self.tasks.kernels.is_empty();
        let is_on_more_threads = threads > self.workers[0].threads();
        if !was_asked_for && (is_on_more_threads || workload.label.is_past_reference) {
            return None;
        }
        if self.batch_size != BatchSize::Budgeted {
            return Some(batch);
        }
        let len = fitting(footprints(batch), official_batch(workload.label.kind) * threads as u64);
        Some(&batch[..len.max(threads).min(batch.len())])
    }

    /// Counts are taken on one thread, so a row on more threads has those of the first such row.
    fn add_counts(
        &self,
        row: &mut Row,
        workload: &Workload,
        cases: &[BenchCase],
        earlier: &[Row],
    ) -> Result<()> {
        let (Some(counter), Some(task)) = (&self.counter, row.task()) else { return Ok(()) };
        let mut alike = earlier.iter().filter(|other| other.does_the_same_as(row));
        let (counts, work) = match alike.find_map(|other| Some((other.counts?, other.work))) {
            Some(counted) => counted,
            None => counter.count(task, workload.recipe.as_ref(), cases)?,
        };
        row.counts = Some(counts.times(row.work.max(1.0) / work.max(1.0)));
        Ok(())
    }

    /// What a program costs to start is measured once for each kind of puzzle.
    fn add_start_cost(&self, row: &mut Row, earlier: &[Row]) -> Result<()> {
        let Runner::External(name) = &row.runner else { return Ok(()) };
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
        Ok(())
    }

    fn compare(
        &self,
        rows: &mut [Row],
        entries: &mut [Entry<'_>],
        baseline: &Baseline,
    ) -> Result<()> {
        let allowances: Vec<_> = rows.iter().map(|row| baseline.allowance(row)).collect();
        let timed = entries.iter_mut().zip(&allowances).filter_map(|(entry, allowance)| {
            let allowance =
                allowance.filter(|allowance| allowance.basis == Basis::FastestSample)?;
            Some((&mut entry.stopwatch, allowance))
        });
        gate::measure_suspects_again(timed.collect(), self.time)?;

        for ((row, entry), allowance) in rows.iter_mut().zip(entries).zip(allowances) {
            row.figures = entry.stopwatch.figures();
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
