//! Times an outside program: a process for each puzzle.

use std::time::Duration;

use anyhow::Result;

use super::schedule::{RowFailure, Sampler};
use super::statistics::Statistics;
use super::workers::Workers;
use super::workload::BenchCase;
use crate::process::{Execution, Program, Verdict};
use crate::puzzle::PuzzleKind;

/// How often a program is run to find what it costs to start.
const START_SAMPLES: usize = 5;

pub struct ExternalSolver {
    pub name: String,
    pub program: Program,
}

impl ExternalSolver {
    fn run(&self, input: &[u8]) -> Result<Execution> {
        self.program.run(input, self.program.limits())
    }

    /// The fewest nanoseconds for a puzzle that is no work at all. That is what it costs to start
    /// this program, with its interpreter or virtual machine. There is none if it crashes on that.
    pub fn start_cost(&self, kind: PuzzleKind) -> Result<Option<f64>> {
        let smallest = match kind {
            PuzzleKind::Tornado => "3\n0 0 0\n0 0 0\n0 0 0\n",
            PuzzleKind::Fireball => "4 1 1\n1 1 1 1 0\n",
        };
        let mut samples = Vec::new();
        for _ in 0..START_SAMPLES {
            let execution = self.run(smallest.as_bytes())?;
            // Only its time matters here, so any answer will do.
            if !matches!(execution.verdict(0), Verdict::Accepted | Verdict::WrongAnswer) {
                return Ok(None);
            }
            samples.push(execution.wall.as_nanos() as f64);
        }
        Ok(Statistics::of(&samples).map(|figures| figures.min))
    }
}

/// Samples an outside program. A pass runs one process on each thread, on the next cases in order,
/// and wraps around after the last case.
pub struct ExternalRuns<'a> {
    solver: &'a ExternalSolver,
    cases: &'a [BenchCase],
    workers: &'a Workers,
    started: usize,
}

impl<'a> ExternalRuns<'a> {
    pub fn new(solver: &'a ExternalSolver, cases: &'a [BenchCase], workers: &'a Workers) -> Self {
        Self { solver, cases, workers, started: 0 }
    }
}

impl Sampler for ExternalRuns<'_> {
    fn batch(&self) -> usize {
        self.workers.threads()
    }

    /// The time is from each process's start to its end, without what it takes to supervise it.
    fn sample(&mut self, passes: u32) -> Result<Result<Duration, RowFailure>> {
        let mut total = Duration::ZERO;
        for _ in 0..passes {
            let runs = self.workers.each(|thread, _| {
                let case = &self.cases[(self.started + thread) % self.cases.len()];
                (self.solver.run(case.text()), case.answer)
            });
            self.started += runs.len();
            let mut slowest = Duration::ZERO;
            for (execution, expected) in runs {
                let execution = execution?;
                if let Some(failure) = failure_of(&execution, expected) {
                    return Ok(Err(failure));
                }
                slowest = slowest.max(execution.wall);
            }
            total += slowest;
        }
        Ok(Ok(total))
    }
}

fn failure_of(execution: &Execution, expected: u64) -> Option<RowFailure> {
    let verdict = execution.verdict(expected);
    let message = match verdict {
        Verdict::Accepted => return None,
        Verdict::WrongAnswer => format!("expected {expected}, got \"{}\"", execution.got()),
        _ => [&[execution.message()], execution.error_excerpt()].concat().join("; "),
    };
    Some(RowFailure { verdict, message })
}
