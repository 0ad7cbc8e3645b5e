//! From the flags to a benchmark, and from its rows to the screen.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::flags::Bench;
use super::kernels::KernelBuilder;
use crate::batch::Threads;
use crate::bench::counters::Counter;
use crate::bench::folder::BenchFolder;
use crate::bench::serve_job;
use crate::bench::{
    Baseline, BatchSize, BenchKernel, BenchStage, Benchmark, ExternalSolver, Oracle, OtherSide,
    ROUNDS, Row, TaskChoice, Workers, WorkloadSource, output,
};
use crate::cli::Outcome;
use crate::cli::console;
use crate::cli::interrupt::Rescuable;
use crate::cli::progress::Progress;
use crate::cli::signals;
use crate::puzzle::{Kernel, PuzzleKind};
use crate::report::run_info::RunInfo;
use crate::simd::Backend;
use crate::support::printable;

const DEFAULT_FOLDER: &str = "results/latest/bench";
const DEFAULT_TIME: Duration = Duration::from_millis(300);
const DEFAULT_THRESHOLD: f64 = 0.1;

impl Bench {
    pub(in crate::cli) fn run(self) -> Result<Outcome> {
        if self.serves_job {
            signals::let_aborts_crash();
            serve_job(console::print)?;
            return Ok(Outcome::AllWell);
        }
        self.warn_of_idle_flags();
        let rows = match self.profile {
            Some(time) => self.profile(time)?,
            None => self.measure()?,
        };
        Ok(Outcome::from_problems(
            rows.iter().any(Row::is_bad) || console::has_reported_a_problem(),
        ))
    }

    fn measure(&self) -> Result<Vec<Row>> {
        let start = Instant::now();
        let every_core = if self.vs.is_some() { 1 } else { Threads::EveryCore.count() };
        let (benchmark, _builds) = self.benchmark(&[1, every_core])?;
        let baseline = benchmark.baseline.as_ref();
        let sources =
            self.sources(baseline.map_or(BatchSize::Budgeted, Baseline::default_batch_size))?;
        let path = self.out.as_deref().unwrap_or(Path::new(DEFAULT_FOLDER));
        let folder = Rescuable::new(
            || BenchFolder::create(path, baseline),
            |_| Ok("No report was written; earlier reports are unchanged.".into()),
        )?;

        let rows = self.measure_each(&sources, &benchmark)?;
        let most_threads = rows.iter().map(|row| row.threads).max().unwrap_or(1);
        let mut run = RunInfo::of_this_process(most_threads, start.elapsed());
        run.simd = benchmark.tasks.backends.iter().map(|backend| backend.name()).join(",");
        run.label = self.label.clone();
        let caveats = baseline.map_or(Ok(Vec::new()), |baseline| baseline.caveats(&rows));
        let has_passed = caveats.is_ok() && !rows.iter().any(Row::is_bad);
        let mut warnings = baseline.map_or(Vec::new(), |baseline| baseline.warnings.clone());
        warnings.extend(caveats.as_ref().map_or_else(|error| vec![error.to_string()], Vec::clone));
        let page = output::page(&rows, &warnings, &run);
        let paths =
            folder.finish(|folder| folder.commit(&rows, &run, page, self.bom, has_passed))?;

        console::print(output::render(&rows, self.format)?)?;
        if !self.quiet.is_set {
            let [table, run, _] =
                paths.each_ref().map(|path| path.file_name().unwrap_or_default().display());
            let line = format!("Reports: {}, with {table} and {run}", printable::path(&paths[2]));
            match self.format {
                output::OutputFormat::Table => console::print(line + "\n")?,
                _ => console::summary(line),
            }
        }
        caveats.iter().flatten().for_each(console::warning);
        self.conclude(&rows)?;
        caveats.map(|_| rows)
    }

    /// Holds the puzzles of only one source at a time.
    fn measure_each(&self, sources: &[WorkloadSource], benchmark: &Benchmark) -> Result<Vec<Row>> {
        let rounds =
            sources.iter().map(WorkloadSource::most_workloads).sum::<u64>() * u64::from(ROUNDS);
        let progress = Progress::new(rounds, "rounds", self.quiet.is_set);
        let mut rows = Vec::new();
        for source in sources {
            for workload in
                source.load(benchmark.most_threads(), Oracle::Reference, console::problem)?
            {
                benchmark.measure(&workload, &mut rows, || progress.advance(1))?;
            }
        }
        if rows.is_empty() {
            return Err(self.nothing_to_measure());
        }
        if self.vs.is_some() && rows.iter().all(|row| row.pairing.is_none() && row.figures.is_ok())
        {
            console::warning("--vs has no effect: its kernel can do the work of no row");
        }
        Ok(rows)
    }

    fn nothing_to_measure(&self) -> anyhow::Error {
        if self.stage == [BenchStage::Generate] {
            return anyhow::anyhow!("nothing to measure: files have no generate stage");
        }
        if self.has_own_kernel()
            && !self.stage.is_empty()
            && !self.stage.contains(&BenchStage::Solve)
        {
            return anyhow::anyhow!(
                "nothing to measure: a kernel of your own has only the solve stage"
            );
        }
        let wanted = self.puzzle.map_or("puzzle", PuzzleKind::name);
        anyhow::anyhow!("no inputs found: --inputs holds no {wanted} to measure on")
    }

    fn profile(&self, time: Duration) -> Result<Vec<Row>> {
        const ADVICE: &str = "name one puzzle, size, stage, kernel and back end";
        let (mut benchmark, builds) = self.benchmark(&[1])?;
        benchmark.time = time;
        if self.stage.is_empty() {
            benchmark.tasks.stages = vec![BenchStage::Solve];
        }
        if self.kernel.is_empty() {
            benchmark.tasks.solvers = vec![BenchKernel::BuiltIn(Kernel::Auto)];
        }
        let sources = self.sources(BatchSize::Budgeted)?;
        let [source] = &sources[..] else { bail!("--profile runs one row; {ADVICE}") };
        let workloads = source.load(benchmark.most_threads(), Oracle::Scalar, console::problem)?;
        let counts = workloads.iter().map(|workload| benchmark.row_count(workload));
        let mut rows = Vec::new();
        match counts.sum::<Result<usize>>()? {
            0 => return Err(self.nothing_to_measure()),
            1 => benchmark.measure(&workloads[0], &mut rows, || ())?,
            count => bail!("--profile runs one row, but these flags make {count}; {ADVICE}"),
        }
        console::print(output::render(&rows, self.format)?)?;
        if let Some(BenchKernel::Own(own)) = benchmark.tasks.solvers.first() {
            std::mem::forget(builds);
            console::note(format_args!(
                "Kept {}, whose symbols a profiler needs.",
                printable::path(&own.libraries[0])
            ));
        }
        self.conclude(&rows)?;
        Ok(rows)
    }

    /// The findings come last, so that they do not scroll away. CSV and JSON have no room for them.
    fn conclude(&self, rows: &[Row]) -> Result<()> {
        match self.format {
            output::OutputFormat::Table => console::print(output::conclusion(rows))?,
            output::OutputFormat::Markdown => {}
            output::OutputFormat::Csv | output::OutputFormat::Json => {
                output::failures(rows).into_iter().for_each(console::problem);
                output::verdicts(rows).into_iter().for_each(console::summary);
            }
        }
        Ok(())
    }

    /// Builds the benchmark from the flags. The builder that is returned with it owns the compiled
    /// kernels, and must be kept while they are used.
    fn benchmark(&self, default_threads: &[usize]) -> Result<(Benchmark, KernelBuilder)> {
        let asked = self.threads.iter().map(|&threads| usize::from(threads)).collect_vec();
        let threads = if asked.is_empty() { default_threads } else { &asked };
        let counter = self.counters.then(Counter::find).transpose()?;
        let mut builder = KernelBuilder {
            words: self.kernel.iter().chain(&self.vs).cloned().collect(),
            cpu: counter.as_ref().and_then(Counter::cpu_to_build_for).unwrap_or("native"),
            threads: threads.iter().copied().max().unwrap_or(1),
            time_limit: self.limits.settings().limits(None).time,
            puzzle: self.puzzle,
            built: Vec::new(),
        };
        let solvers = self.kernel.iter().unique().map(|word| builder.solver(word)).try_collect()?;
        let other = self.vs.as_ref().map(|word| builder.other(word)).transpose()?;
        ensure!(
            !(matches!(other, Some(OtherSide::Shark(_))) && self.has_own_kernel()),
            "--vs: another shark has no row for a kernel of your own; name a kernel, such as simd"
        );
        let is_about_kernels = self.has_own_kernel() || matches!(other, Some(OtherSide::Kernel(_)));
        let is_wanted = |stage: &BenchStage| match &self.stage[..] {
            [] if is_about_kernels => *stage == BenchStage::Solve,
            stages => stages.is_empty() || stages.contains(stage),
        };
        let stages = BenchStage::ALL.into_iter().filter(is_wanted).collect();
        let tasks = TaskChoice { stages, solvers, backends: self.backends(counter.as_ref())? };
        if !self.simd.is_empty()
            && self.profile.is_none()
            && !tasks.uses_backends()
            && other.is_none()
        {
            console::warning("--simd has no effect on these kernels");
        }
        let threshold = self.threshold.unwrap_or(DEFAULT_THRESHOLD);
        let read_baseline = |path| Baseline::read(path, &tasks.backends, threshold);
        let baseline = self.baseline.as_deref().map(read_baseline).transpose()?;
        baseline.iter().flat_map(|baseline| &baseline.warnings).for_each(console::warning);
        let benchmark = Benchmark {
            tasks,
            external_solvers: self.external_solvers()?,
            workers: threads.iter().copied().sorted().dedup().map(Workers::new).try_collect()?,
            time: self.time.unwrap_or(DEFAULT_TIME),
            counter,
            baseline,
            other,
            threshold: self.threshold,
        };
        Ok((benchmark, builder))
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
