//! Times an outside program: a process for each puzzle.

use std::time::Duration;

use anyhow::Result;

use super::in_process::Crew;
use super::schedule::{Failure, Sampler};
use super::subject::Specimen;
use crate::process::{Limits, Program, Verdict};

pub struct Contender {
    pub name: String,
    pub program: Program,
    pub limits: Limits,
}

/// A pass is one process on each thread. Passes go on through the specimens, and round again.
pub struct Race<'a> {
    pub contender: &'a Contender,
    pub specimens: &'a [Specimen],
    pub crew: &'a Crew,
    pub started: usize,
}

impl Sampler for Race<'_> {
    fn batch(&self) -> usize {
        self.crew.threads()
    }

    /// The time is from each process's start to its end, without what it takes to supervise it.
    fn sample(&mut self, passes: u32) -> Result<Result<Duration, Failure>> {
        let mut total = Duration::ZERO;
        for _ in 0..passes {
            let runs = self.crew.each(|thread| {
                let specimen = &self.specimens[(self.started + thread) % self.specimens.len()];
                let execution = self
                    .contender
                    .program
                    .run(specimen.puzzle.text().as_bytes(), self.contender.limits);
                execution.map(|execution| (execution, specimen.answer))
            });
            self.started += runs.len();
            let mut slowest = Duration::ZERO;
            for run in runs {
                let (execution, expected) = run?;
                let message = match execution.verdict(expected) {
                    Verdict::Accepted => {
                        slowest = slowest.max(execution.wall);
                        continue;
                    }
                    Verdict::WrongAnswer => {
                        format!("expected {expected}, got \"{}\"", execution.got())
                    }
                    _ => execution.message(),
                };
                return Ok(Err(Failure { verdict: execution.verdict(expected), message }));
            }
            total += slowest;
        }
        Ok(Ok(total))
    }
}
