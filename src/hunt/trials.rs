//! Runs the program on puzzles, in parallel, and remembers what it said.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::huntable::Huntable;
use super::solver::{Reply, Solver};
use crate::batch::{Threads, map_in_order};
use crate::process::Verdict;
use crate::support::locking::lock;

/// The search remembers only this many passing runs, since further ones add little evidence.
const MOST_PASSES_KEPT: usize = 5_000;
/// Few large cases are remembered, because each can take a megabyte.
const MOST_LARGE_CASES_KEPT: usize = 200;

/// One run of the program.
#[derive(Clone, Debug)]
pub struct Trial<P> {
    pub puzzle: P,
    pub expected: u64,
    pub reply: Reply,
    /// It was stopped before the time limit, on suspicion of hanging, so its verdict is unproven.
    pub is_stall: bool,
}

impl<P: Huntable> Trial<P> {
    pub fn has_failed(&self) -> bool {
        self.reply.verdict != Verdict::Accepted
    }

    /// Whether it ran out of time on a case that is not small, so that the program may be slow and
    /// not hanging.
    pub fn is_only_slow(&self) -> bool {
        self.reply.verdict == Verdict::TimeLimit && !self.puzzle.is_small()
    }

    /// Whether it gave no number, or a wrong one. `12.0` for 12 fails, but is not a wrong number.
    pub fn has_wrong_number(&self) -> bool {
        self.reply.number() != Some(self.expected as f64)
    }
}

/// The time that some runs may take.
#[derive(Clone, Copy, Debug)]
pub struct TimeBudget {
    /// No run starts after this, and a run that is still going is cut off.
    pub deadline: Instant,
    /// If set, a small case may run for this long, even past the deadline.
    pub soft_timeout: Option<Duration>,
}

impl TimeBudget {
    pub fn is_spent(self) -> bool {
        Instant::now() >= self.deadline
    }

    /// The same, but ending when `share` of the time that is left now has gone.
    pub fn part(self, share: f64) -> Self {
        let now = Instant::now();
        let time_left = self.deadline.saturating_duration_since(now);
        Self { deadline: now + time_left.mul_f64(share), ..self }
    }
}

/// What is known of all the runs so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunCounts {
    pub finished: u64,
    pub passed: u64,
    /// Runs that ended with a number, but printed other lines before it.
    pub with_debug_text: u64,
    /// Large cases on which debug text used up the time or the room for output. They say nothing
    /// about the solution, and are not among the finished ones.
    pub lost_to_debug_text: u64,
    pub has_read_input: bool,
    /// Whether a deadline cut off a case that had run for most of the time that there was.
    pub may_hang: bool,
}

pub struct Trials<'a, P> {
    solver: &'a dyn Solver,
    threads: usize,
    time_limit: Duration,
    start: Instant,
    hasher: RandomState,
    history: Mutex<History<P>>,
}

struct History<P> {
    /// By the input's hash, so that no case is run twice.
    replies: HashMap<u64, Reply>,
    kept: Vec<Trial<P>>,
    large_cases_kept: usize,
    counts: RunCounts,
}

impl<'a, P: Huntable> Trials<'a, P> {
    pub fn new(solver: &'a dyn Solver, threads: usize, time_limit: Duration) -> Self {
        let history = History {
            replies: HashMap::new(),
            kept: Vec::new(),
            large_cases_kept: 0,
            counts: RunCounts::default(),
        };
        Self {
            solver,
            threads,
            time_limit,
            start: Instant::now(),
            hasher: RandomState::new(),
            history: history.into(),
        }
    }

    pub fn counts(&self) -> RunCounts {
        lock(&self.history).counts
    }

    /// The finished runs in their order. Large cases are left out until the first failure.
    pub fn history(&self) -> Vec<Trial<P>> {
        lock(&self.history).kept.clone()
    }

    pub fn has_run(&self, puzzle: &P) -> bool {
        lock(&self.history).replies.contains_key(&self.key(puzzle))
    }

    /// Runs cases until one `is_wanted`, and returns the earliest such, with its place in `cases`.
    pub fn first_where(
        &self,
        cases: impl Iterator<Item = P> + Send,
        budget: TimeBudget,
        is_wanted: impl Fn(&Trial<P>) -> bool + Sync,
    ) -> Result<Option<(usize, Trial<P>)>> {
        let cases = Mutex::new(cases.enumerate());
        let is_over = AtomicBool::new(false);
        let work = |_| {
            while !is_over.load(SeqCst) && !budget.is_spent() {
                let Some((index, puzzle)) = lock(&cases).next() else { break };
                let trial = self.run(puzzle, budget).inspect_err(|_| is_over.store(true, SeqCst));
                if let Some(trial) = trial?.filter(&is_wanted) {
                    is_over.store(true, SeqCst);
                    return Ok(Some((index, trial)));
                }
            }
            anyhow::Ok(None)
        };
        let mut wanted = Vec::new();
        map_in_order(self.threads as u64, Threads::Exactly(self.threads), work, |found| {
            wanted.extend(found?);
            Ok(())
        })?;
        Ok(wanted.into_iter().min_by_key(|(index, _)| *index))
    }

    /// Runs cases up to the first for which `should_stop`, and returns every run that was made.
    pub fn run_until(
        &self,
        cases: Vec<P>,
        budget: TimeBudget,
        should_stop: impl Fn(&Trial<P>) -> bool + Sync,
    ) -> Result<Vec<Trial<P>>> {
        let made = Mutex::new(Vec::new());
        self.first_where(cases.into_iter(), budget, |trial| {
            lock(&made).push(trial.clone());
            should_stop(trial)
        })?;
        Ok(std::mem::take(&mut lock(&made)))
    }

    /// Runs one case, unless it has been run before. Returns `None` if the deadline cuts it off, or
    /// if it is a large case on which debug text used up a limit.
    pub fn run(&self, puzzle: P, budget: TimeBudget) -> Result<Option<Trial<P>>> {
        let expected = puzzle.right_answer();
        let key = self.key(&puzzle);
        if let Some(reply) = lock(&self.history).replies.get(&key).cloned() {
            return Ok(Some(Trial { puzzle, expected, reply, is_stall: false }));
        }
        let soft_timeout = budget.soft_timeout.filter(|_| puzzle.is_small());
        let time_left = budget.deadline.saturating_duration_since(Instant::now());
        let time = soft_timeout.unwrap_or(time_left).min(self.time_limit);
        if time.is_zero() {
            return Ok(None);
        }
        let reply = self.solver.run(&puzzle.clone().into_puzzle(), expected, time)?;
        let is_stall = reply.verdict == Verdict::TimeLimit && time < self.time_limit;
        let trial = Trial { puzzle, expected, reply, is_stall };

        let mut history = lock(&self.history);
        history.counts.has_read_input |= trial.reply.has_read_input;
        if trial.reply.has_debug_text && !trial.reply.has_finished() && !trial.puzzle.is_small() {
            history.counts.lost_to_debug_text += 1;
            return Ok(None);
        }
        if is_stall {
            history.counts.may_hang |= soft_timeout.is_none() && 2 * time > self.start.elapsed();
            return Ok(soft_timeout.map(|_| trial));
        }
        history.add(key, &trial);
        Ok(Some(trial))
    }

    fn key(&self, puzzle: &P) -> u64 {
        self.hasher.hash_one(puzzle.input_text())
    }
}

impl<P: Huntable> History<P> {
    fn add(&mut self, key: u64, trial: &Trial<P>) {
        let counts = &mut self.counts;
        counts.finished += 1;
        counts.passed += u64::from(!trial.has_failed());
        counts.with_debug_text +=
            u64::from(trial.reply.has_debug_text && trial.reply.has_finished());
        let is_search_over = counts.passed < counts.finished;
        if !is_search_over && self.replies.len() >= MOST_PASSES_KEPT {
            return;
        }
        self.replies.insert(key, trial.reply.clone());
        if trial.puzzle.is_modest() {
            self.kept.push(trial.clone());
        } else if is_search_over && self.large_cases_kept < MOST_LARGE_CASES_KEPT {
            self.kept.push(trial.clone());
            self.large_cases_kept += 1;
        }
    }
}
