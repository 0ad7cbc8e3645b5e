//! The one way from a source of cases to their answers: load, group, solve, and put in order.

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;

use super::budget::{Budget, Permit};
use super::case::{Case, ExpectedAnswer};
use super::ordered::{self, Worker};
use crate::puzzle::{Kernel, Puzzle, Workspace, solve_together};
use crate::text::Scanner;

/// A batch is solved once its footprint for each lane passes this and its vectors are full, or
/// at twice this: 32 of the largest official tornadoes, or about 100 of mixed sizes to sort.
const BATCH_FOOTPRINT: u64 = 2 << 20;
const BATCH_CASES: usize = 512;

/// Numbered items, each of which loads as any number of cases.
pub trait Source: Sync {
    fn items(&self) -> u64;
    fn load(&self, item: u64, loader: &mut Loader<'_>);

    /// One item's cases, for a caller that solves them in its own way.
    fn load_unsolved(&self, item: u64) -> Vec<Case> {
        let budget = Budget::default();
        let mut loader = Loader::new(&budget);
        self.load(item, &mut loader);
        loader.cases
    }
}

/// One thread's tools for loading, and the cases that it holds.
pub struct Loader<'a> {
    pub workspace: Workspace,
    pub scanner: Scanner,
    pub cases: Vec<Case>,
    budget: &'a Budget,
    permit: Option<Permit<'a>>,
}

impl<'a> Loader<'a> {
    fn new(budget: &'a Budget) -> Self {
        let (workspace, scanner) = (Workspace::reusing(), Scanner::default());
        Self { workspace, scanner, cases: Vec::new(), budget, permit: None }
    }

    /// Waits until this much memory may be used, and returns the wait. At most once for each item.
    pub fn reserve(&mut self, bytes: u64) -> Duration {
        self.permit = self.budget.admit(bytes);
        self.permit.as_ref().map_or(Duration::ZERO, |permit| permit.waited)
    }
}

#[derive(Clone, Copy)]
pub struct Pipeline {
    pub threads: usize,
    pub kernel: Kernel,
    /// Also solve each case with the reference kernel, and compare.
    pub verify: bool,
    /// Whether to hold items back and solve them together. Without it, `digest` gets one at a time.
    pub groups_items: bool,
}

impl Pipeline {
    /// `digest` gets some consecutive items and their solved cases, on any thread. `deliver` gets
    /// what it returns, in the items' order.
    pub fn run<T: Send>(
        self,
        source: &impl Source,
        digest: impl Fn(Range<u64>, &[Case]) -> Result<T> + Sync,
        deliver: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let budget = Budget::default();
        let new_batch = || {
            let loader = Loader::new(&budget);
            Batch { pipeline: self, source, digest: &digest, loader, footprint: 0, lanes_open: 0 }
        };
        ordered::run(source.items(), self.threads, new_batch, deliver)
    }
}

struct Batch<'a, S, D> {
    pipeline: Pipeline,
    source: &'a S,
    digest: &'a D,
    loader: Loader<'a>,
    footprint: u64,
    /// The lanes that are still empty in the last vector.
    lanes_open: usize,
}

impl<S: Source, T: Send, D: Fn(Range<u64>, &[Case]) -> Result<T>> Worker for Batch<'_, S, D> {
    type Output = T;

    fn take(&mut self, item: u64) {
        let held = self.loader.cases.len();
        self.source.load(item, &mut self.loader);
        for puzzle in self.loader.cases[held..].iter().filter_map(|case| case.puzzle.as_ref()) {
            let lanes = puzzle.kind().lanes();
            self.footprint += puzzle.footprint() / lanes as u64;
            if lanes > 1 {
                self.lanes_open = self.lanes_open.checked_sub(1).unwrap_or(lanes - 1);
            }
        }
    }

    fn is_full(&self) -> bool {
        let enough = if self.lanes_open == 0 { BATCH_FOOTPRINT } else { 2 * BATCH_FOOTPRINT };
        !self.pipeline.groups_items
            || self.footprint >= enough
            || self.loader.cases.len() >= BATCH_CASES
            || self.loader.permit.is_some()
    }

    fn finish(&mut self, runs: &[Range<u64>]) -> Result<Vec<T>> {
        self.solve();
        let mut rest = &self.loader.cases[..];
        let digest_run = |run: &Range<u64>| {
            let cases;
            (cases, rest) = rest.split_at(rest.partition_point(|case| case.item < run.end));
            (self.digest)(run.clone(), cases)
        };
        let outputs = runs.iter().map(digest_run).collect();
        self.loader.cases.clear();
        (self.loader.permit, self.footprint, self.lanes_open) = (None, 0, 0);
        outputs
    }
}

impl<S, D> Batch<'_, S, D> {
    fn solve(&mut self) {
        let (cases, backend) = (&mut self.loader.cases, self.loader.workspace.backend);
        let puzzles: Vec<&Puzzle> = cases.iter().filter_map(|case| case.puzzle.as_ref()).collect();
        let solutions = solve_together(&puzzles, self.pipeline.kernel, backend);
        let mut references = self
            .pipeline
            .verify
            .then(|| solve_together(&puzzles, Kernel::Reference, backend).into_iter());
        for (case, solution) in cases.iter_mut().filter(|case| case.puzzle.is_some()).zip(solutions)
        {
            if let Some(reference) = references.as_mut().and_then(Iterator::next) {
                case.claims.push(ExpectedAnswer {
                    answer: reference.answer,
                    origin: "the reference kernel's answer".into(),
                });
            }
            case.settle(solution);
        }
    }
}
