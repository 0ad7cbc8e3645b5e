//! From the flags to a benchmark, and from its rows to the screen.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::flags::Bench;
use crate::batch::Threads;
use crate::bench::counters::Counter;
use crate::bench::folder::BenchFolder;
use crate::bench::serve_job;
use crate::bench::{
    Baseline, BatchSize, Benchmark, ExternalSolver, Oracle, ROUNDS, Row, Stage, TaskChoice,
    Workers, WorkloadSource, output,
};
use crate::cli::Outcome;
use crate::cli::console;
use crate::cli::globals::Globals;
use crate::cli::interrupt::Rescuable;
use crate::cli::progress::Progress;
use crate::puzzle::{Kernel, PuzzleKind};
use crate::report::run_info::RunInfo;
use crate::simd::Backend;
use crate::support::printable;

const DEFAULT_FOLDER: &str = "results/latest/bench";
const DEFAULT_TIME: Duration = Duration::from_millis(300);
const DEFAULT_THRESHOLD: f64 = 0.1;

impl Bench {
    pub(in crate::cli) fn run(self, globals: &Globals) -> Result<Outcome> {
        if self.serves_job {
            serve_job(std::io::stdin().lock(), console::print)?;
            return Ok(Outcome::AllWell);
        }
        self.warn_of_idle_flags(globals);
        let rows = match self.profile {
            Some(time) => self.profile(time, globals)?,
            None => self.measure(globals)?,
        };
        Ok(Outcome::from_problems(
            rows.iter().any(Row::is_bad) || console::has_reported_a_problem(),
        ))
    }

    fn measure(&self, globals: &Globals) -> Result<Vec<Row>> {
        let start = Instant::now();
        let sources = self.sources()?;
        let benchmark = self.benchmark(globals, &[1, Threads::EveryCore.count()])?;
        let baseline = benchmark.baseline.as_ref();
        let path = self.out.as_deref().unwrap_or(Path::new(DEFAULT_FOLDER));
        let folder = Rescuable::new(
            || BenchFolder::create(path, baseline),
            |_| Ok("No report was written; earlier reports are unchanged.".into()),
        )?;

        let rows = self.measure_each(&sources, &benchmark, globals)?;
        let most_threads = rows.iter().map(|row| row.threads).max().unwrap_or(1);
        let mut run = RunInfo::of_this_process(most_threads, start.elapsed());
        run.simd = benchmark.tasks.backends.iter().map(|backend| backend.name()).join(",");
        let caveats = baseline.map_or(Ok(Vec::new()), |baseline| baseline.caveats(&rows));
        let has_passed = caveats.is_ok() && !rows.iter().any(Row::is_bad);
        let paths = folder.finish(|folder| folder.commit(&rows, &run, self.bom, has_passed))?;

        self.print(&rows)?;
        if !globals.quiet {
            let [table, run, _] =
                paths.each_ref().map(|path| path.file_name().unwrap_or_default().display());
            let line = format!("Reports: {}, with {table} and {run}", printable::path(&paths[2]));
            match self.format {
                output::Format::Table => console::print(line + "\n")?,
                _ => console::summary(line),
            }
        }
        caveats?.iter().for_each(console::warning);
        Ok(rows)
    }

    /// Holds the puzzles of only one source at a time.
    fn measure_each(
        &self,
        sources: &[WorkloadSource],
        benchmark: &Benchmark,
        globals: &Globals,
    ) -> Result<Vec<Row>> {
        let rounds =
            sources.iter().map(WorkloadSource::most_workloads).sum::<u64>() * u64::from(ROUNDS);
        let progress = Progress::new(rounds, "rounds", globals.quiet);
        let mut rows = Vec::new();
        for source in sources {
            for workload in benchmark.load(source, Oracle::Reference, console::problem)? {
                benchmark.measure(&workload, &mut rows, || progress.advance(1))?;
            }
        }
        if rows.is_empty() {
            return Err(self.nothing_to_measure());
        }
        Ok(rows)
    }

    fn nothing_to_measure(&self) -> anyhow::Error {
        if self.stage == [Stage::Generate] {
            return anyhow::anyhow!("nothing to measure: files have no generate stage");
        }
        let wanted = self.puzzle.map_or("puzzle", PuzzleKind::name);
        anyhow::anyhow!("no inputs found: --inputs holds no {wanted} to measure on")
    }

    fn profile(&self, time: Duration, globals: &Globals) -> Result<Vec<Row>> {
        const ADVICE: &str = "name one puzzle, size, stage, kernel and back end";
        let mut benchmark = self.benchmark(globals, &[1])?;
        benchmark.time = time;
        if self.stage.is_empty() {
            benchmark.tasks.stages = vec![Stage::Solve];
        }
        if globals.kernel.is_empty() {
            benchmark.tasks.kernels = vec![Kernel::Auto];
        }
        let sources = self.sources()?;
        let [source] = &sources[..] else { bail!("--profile runs one row; {ADVICE}") };
        let workloads = benchmark.load(source, Oracle::Scalar, console::problem)?;
        let counts = workloads.iter().map(|workload| benchmark.row_count(workload));
        let mut rows = Vec::new();
        match counts.sum::<Result<usize>>()? {
            0 => return Err(self.nothing_to_measure()),
            1 => benchmark.measure(&workloads[0], &mut rows, || ())?,
            count => bail!("--profile runs one row, but these flags make {count}; {ADVICE}"),
        }
        self.print(&rows)?;
        Ok(rows)
    }

    /// CSV and JSON have no room for sentences, so those that matter go to standard error.
    fn print(&self, rows: &[Row]) -> Result<()> {
        console::print(output::render(rows, self.format)?)?;
        if self.format.is_data() {
            output::failures(rows).into_iter().for_each(console::problem);
            output::gate_summary(rows).into_iter().for_each(console::summary);
        }
        Ok(())
    }

    fn benchmark(&self, globals: &Globals, default_threads: &[usize]) -> Result<Benchmark> {
        let asked = globals.threads.iter().map(|&threads| usize::from(threads)).collect_vec();
        let threads = if asked.is_empty() { default_threads } else { &asked };
        let counter = self.counters.then(Counter::find).transpose()?;
        let is_wanted = |stage: &Stage| self.stage.is_empty() || self.stage.contains(stage);
        let tasks = TaskChoice {
            stages: Stage::ALL.into_iter().filter(is_wanted).collect(),
            kernels: globals.kernel.iter().copied().unique().collect(),
            backends: self.backends(counter.as_ref())?,
        };
        if !self.simd.is_empty() && self.profile.is_none() && !tasks.uses_backends() {
            console::warning(
                "--simd has no effect on writing, or on the scalar and reference kernels",
            );
        }
        let threshold = self.threshold.unwrap_or(DEFAULT_THRESHOLD);
        let read_baseline = |path| Baseline::read(path, &tasks.backends, threshold);
        let baseline = self.baseline.as_deref().map(read_baseline).transpose()?;
        baseline.iter().flat_map(|baseline| &baseline.warnings).for_each(console::warning);
        let batch_size = match (self.batch, &baseline) {
            (Some(len), _) => BatchSize::Exactly(len.try_into()?),
            (None, Some(baseline)) => baseline.default_batch_size(),
            (None, None) => BatchSize::Budgeted,
        };
        Ok(Benchmark {
            tasks,
            external_solvers: self.external_solvers()?,
            workers: threads.iter().copied().sorted().dedup().map(Workers::new).try_collect()?,
            batch_size,
            time: self.time.unwrap_or(DEFAULT_TIME),
            counter,
            baseline,
        })
    }

    fn backends(&self, counter: Option<&Counter>) -> Result<Vec<Backend>> {
        if self.simd.is_empty() {
            let usual = Backend::chosen();
            let backend = counter.map_or(usual, |counter| counter.backend_for(usual));
            if backend != usual {
                console::warning(format_args!(
                    "Valgrind cannot run {}, so both times and counts are of {}",
                    usual.name(),
                    backend.name()
                ));
            }
            return Ok(vec![backend]);
        }
        for &backend in &self.simd {
            ensure!(
                counter.is_none_or(|counter| counter.can_run(backend)),
                "--counters: the system offers no counters, and Valgrind cannot run {}",
                backend.name()
            );
        }
        Ok(self.simd.iter().copied().unique_by(|backend| backend.name()).collect())
    }

    fn external_solvers(&self) -> Result<Vec<ExternalSolver>> {
        if let Some(name) = self.against.iter().map(|(name, _)| name).duplicates().next() {
            bail!("--against: two programs are named {name}");
        }
        let prepare = |(name, words): &(String, Vec<String>)| {
            let program = self.limits.prepare(words.iter().map(Into::into).collect())?;
            Ok(ExternalSolver { name: name.clone(), program })
        };
        self.against.iter().map(prepare).collect()
    }
}
