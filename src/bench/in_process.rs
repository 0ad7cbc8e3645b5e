//! Runs one of our own stages, with the batch shared evenly between threads.

use std::hint::black_box;
use std::time::Duration;

use anyhow::Result;

use super::clock;
use super::schedule::{RowFailure, Sampler};
use super::task::{BenchStage, BenchTask, KernelsUsed};
use super::workers::{WorkerState, Workers};
use super::workload::BenchCase;
use crate::generate::Recipe;
use crate::process::Verdict;
use crate::puzzle::{Puzzle, solve_together};
use crate::text;

/// A stage gave another puzzle, text or answer than it should.
pub struct WrongResult;

impl From<WrongResult> for RowFailure {
    fn from(_: WrongResult) -> Self {
        Self { verdict: Verdict::WrongAnswer, message: "it differs from the reference".into() }
    }
}

/// How much of a pass's work is compared with what it should be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ResultCheck {
    /// Only the answers. Comparing them costs almost nothing, so every timed pass does it.
    Answers,
    PuzzlesAndTexts,
}

struct TimedPasses {
    time: Duration,
    kernels_used: KernelsUsed,
}

pub struct InProcess<'a> {
    task: BenchTask,
    recipe: Option<&'a Recipe>,
    cases: &'a [BenchCase],
    workers: &'a Workers,
    is_checked: bool,
    kernels_used: KernelsUsed,
}

impl<'a> InProcess<'a> {
    /// The `generate` stage needs the recipe of which these are the first cases.
    pub fn new(
        task: BenchTask,
        recipe: Option<&'a Recipe>,
        cases: &'a [BenchCase],
        workers: &'a Workers,
    ) -> Self {
        if matches!(task.stage, BenchStage::Parse | BenchStage::EndToEnd) {
            // Makes the texts now, before any clock runs.
            cases.iter().for_each(|case| _ = case.text());
        }
        // A stage that solves is checked by its answers, in every pass.
        let is_checked = task.stage.has_kernel();
        Self { task, recipe, cases, workers, is_checked, kernels_used: KernelsUsed::default() }
    }

    /// Works through the batch so many times, and returns how long that took.
    pub fn run(&self, passes: u32) -> Result<Duration, RowFailure> {
        Ok(self.passes(passes, ResultCheck::Answers)?.time)
    }

    fn passes(&self, passes: u32, check: ResultCheck) -> Result<TimedPasses, WrongResult> {
        let on_thread = |thread: usize, state: &mut WorkerState| {
            state.workspace.backend = self.task.backend;
            let mut kernels_used = KernelsUsed::default();
            for _ in 0..passes {
                for (first, group) in self.groups(thread) {
                    kernels_used.add_all(self.work_through(first, group, state, check)?);
                }
            }
            Ok(kernels_used)
        };
        let mut kernels_used = KernelsUsed::default();
        let (outcomes, time) = clock::time_each(self.workers, on_thread);
        for outcome in outcomes {
            kernels_used.add_all(outcome?);
        }
        Ok(TimedPasses { time, kernels_used })
    }

    /// A thread's share of the batch, in groups, each with the index of its first case. Like a real
    /// job, a stage builds as many puzzles as are solved together, and then drops them.
    fn groups(&self, thread: usize) -> impl Iterator<Item = (usize, &'a [BenchCase])> {
        let share = self.workers.share(thread, self.cases.len());
        let group_len = match self.task.stage {
            BenchStage::Solve => self.cases.len(),
            _ => self.cases[0].puzzle.lanes(),
        };
        share.clone().step_by(group_len).zip(self.cases[share].chunks(group_len))
    }

    fn work_through(
        &self,
        first: usize,
        group: &[BenchCase],
        state: &mut WorkerState,
        check: ResultCheck,
    ) -> Result<KernelsUsed, WrongResult> {
        let given = || group.iter().map(|case| &case.puzzle);
        state.built.clear();
        match self.task.stage {
            BenchStage::Generate => {
                let recipe = self.recipe.ok_or(WrongResult)?;
                for number in (first as u64 + 1..).take(group.len()) {
                    state.built.push(recipe.make(number, &mut state.workspace));
                }
            }
            BenchStage::Write => {
                for puzzle in given() {
                    let mut written = std::mem::take(&mut state.written);
                    written.clear();
                    text::write(puzzle, &mut written);
                    if check == ResultCheck::PuzzlesAndTexts {
                        parse(&written, state)?;
                    }
                    state.written = black_box(written);
                }
            }
            BenchStage::Parse => group.iter().try_for_each(|case| parse(case.text(), state))?,
            BenchStage::Solve => return self.solve(given(), group),
            BenchStage::EndToEnd => {
                group.iter().try_for_each(|case| parse(case.text(), state))?;
                return self.solve(state.built.iter(), group);
            }
        }
        let is_right = check == ResultCheck::Answers || state.built.iter().eq(given());
        if is_right { Ok(KernelsUsed::default()) } else { Err(WrongResult) }
    }

    fn solve<'p>(
        &self,
        puzzles: impl Iterator<Item = &'p Puzzle>,
        group: &[BenchCase],
    ) -> Result<KernelsUsed, WrongResult> {
        let puzzles: Vec<&Puzzle> = puzzles.collect();
        let kernel = self.task.kernel().unwrap_or_default();
        let mut kernels_used = KernelsUsed::default();
        for (solution, case) in
            solve_together(&puzzles, kernel, self.task.backend).iter().zip(group)
        {
            if solution.answer != case.answer {
                return Err(WrongResult);
            }
            kernels_used.add(solution.kernel);
        }
        Ok(kernels_used)
    }
}

/// Adds the text's one puzzle to those that the thread has built.
pub fn parse(text: &[u8], state: &mut WorkerState) -> Result<(), WrongResult> {
    let puzzle = state.reader.only_puzzle(text, &mut state.workspace);
    state.built.push(puzzle.map_err(|_| WrongResult)?);
    Ok(())
}

impl Sampler for InProcess<'_> {
    fn batch(&self) -> usize {
        self.cases.len()
    }

    fn sample(&mut self, passes: u32) -> Result<Result<Duration, RowFailure>> {
        let mut timed = || {
            if !self.is_checked {
                self.passes(1, ResultCheck::PuzzlesAndTexts)?;
                self.is_checked = true;
            }
            let sample = self.passes(passes, ResultCheck::Answers)?;
            self.kernels_used = sample.kernels_used;
            Ok(sample.time)
        };
        Ok(timed())
    }

    fn kernels_used(&self) -> KernelsUsed {
        self.kernels_used
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::workload::Workload;
    use crate::bench::{BatchSize, BenchKernel, Oracle};
    use crate::puzzle::{Kernel, PuzzleKind};
    use crate::simd::Backend;

    #[test]
    fn every_stage_notices_a_wrong_result() {
        let recipe = Recipe::new(PuzzleKind::Tornado);
        let mut workload =
            Workload::generated(&recipe, BatchSize::Exactly(5), 2, Oracle::Scalar).unwrap();
        let workers = Workers::new(2).unwrap();
        // What is written is parsed back, so no change to a case can make that stage wrong.
        let stages =
            [BenchStage::Generate, BenchStage::Parse, BenchStage::Solve, BenchStage::EndToEnd];
        let passing = |cases: &[BenchCase]| {
            stages.map(|stage| {
                let task = BenchTask {
                    stage,
                    solver: Some(BenchKernel::BuiltIn(Kernel::Simd)),
                    backend: Backend::chosen(),
                };
                InProcess::new(task, Some(&recipe), cases, &workers).sample(1).unwrap().is_ok()
            })
        };
        assert_eq!(passing(&workload.cases), [true; 4]);
        workload.cases[4].answer += 1;
        workload.cases[4].puzzle = workload.cases[0].puzzle.clone();
        assert_eq!(passing(&workload.cases), [false; 4]);
    }
}
