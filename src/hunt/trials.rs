//! Runs the program on puzzles, in parallel, and remembers what it said.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Huntable;
use crate::batch::map_in_order;
use crate::process::Verdict;
use crate::support::locking::lock;

/// A long search passes this many cases and more, and the later ones add little as evidence.
const MOST_PASSES_KEPT: usize = 5_000;

/// The program under test. It gets an input, the right answer and the time that it may take.
pub type Subject<'a> = dyn Fn(&str, u64, Duration) -> Result<Reply> + Sync + 'a;

/// How one run ended.
#[derive(Clone, Debug)]
pub struct Reply {
    pub verdict: Verdict,
    pub answer: Option<u64>,
    /// The start of the output. This and the texts below are printable.
    pub got: String,
    pub message: String,
    pub error_tail: Vec<String>,
    pub wall: Duration,
}

#[derive(Clone, Debug)]
pub struct Trial<P> {
    pub puzzle: P,
    pub expected: u64,
    pub reply: Reply,
    /// It was stopped before the time limit, on suspicion of hanging, so its verdict is unproven.
    pub is_stall: bool,
}

impl<P> Trial<P> {
    pub fn has_failed(&self) -> bool {
        self.reply.verdict != Verdict::Accepted
    }
}

/// The time that some runs may take.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// No run starts later, and one that is still going is cut off.
    pub deadline: Instant,
    /// If given, a small case gets this long, whatever the deadline.
    pub patience: Option<Duration>,
}

impl Allowance {
    pub fn is_spent(self) -> bool {
        Instant::now() >= self.deadline
    }
}

/// The runs so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub finished: u64,
    /// Whether a deadline cut off a case that had run for most of the time that there was.
    pub may_hang: bool,
}

pub struct Trials<'a, P> {
    subject: &'a Subject<'a>,
    threads: usize,
    time_limit: Duration,
    start: Instant,
    hasher: RandomState,
    record: Mutex<Record<P>>,
}

struct Record<P> {
    /// By the input's hash, so that no case is run twice.
    replies: HashMap<u64, Reply>,
    evidence: Vec<Trial<P>>,
    tally: Tally,
}

impl<'a, P: Huntable> Trials<'a, P> {
    pub fn new(subject: &'a Subject<'a>, threads: usize, time_limit: Duration) -> Self {
        let record =
            Record { replies: HashMap::new(), evidence: Vec::new(), tally: Tally::default() };
        let (start, hasher) = (Instant::now(), RandomState::new());
        Self { subject, threads, time_limit, start, hasher, record: record.into() }
    }

    pub fn tally(&self) -> Tally {
        lock(&self.record).tally
    }

    /// The finished runs on modest cases.
    pub fn evidence(&self) -> Vec<Trial<P>> {
        lock(&self.record).evidence.clone()
    }

    /// Runs cases until one `is_wanted`, and returns the earliest such.
    pub fn first_where(
        &self,
        cases: impl Iterator<Item = P> + Send,
        allowance: Allowance,
        is_wanted: impl Fn(&Trial<P>) -> bool + Sync,
    ) -> Result<Option<(usize, Trial<P>)>> {
        let (cases, is_over) = (Mutex::new(cases.enumerate()), AtomicBool::new(false));
        let work = |_| {
            while !is_over.load(SeqCst) && !allowance.is_spent() {
                let Some((index, puzzle)) = lock(&cases).next() else { break };
                let trial =
                    self.run(puzzle, allowance).inspect_err(|_| is_over.store(true, SeqCst));
                if let Some(trial) = trial?.filter(&is_wanted) {
                    is_over.store(true, SeqCst);
                    return Ok(Some((index, trial)));
                }
            }
            anyhow::Ok(None)
        };
        let mut wanted = Vec::new();
        map_in_order(self.threads as u64, self.threads, work, |found| {
            wanted.extend(found?);
            Ok(())
        })?;
        Ok(wanted.into_iter().min_by_key(|(index, _)| *index))
    }

    /// Returns nothing if the deadline cuts the case off.
    pub fn run(&self, puzzle: P, allowance: Allowance) -> Result<Option<Trial<P>>> {
        let (input, expected) = (puzzle.clone().into_puzzle().text(), puzzle.right_answer());
        let key = self.hasher.hash_one(&input);
        if let Some(reply) = lock(&self.record).replies.get(&key).cloned() {
            return Ok(Some(Trial { puzzle, expected, reply, is_stall: false }));
        }
        let patience = allowance.patience.filter(|_| puzzle.is_small());
        let time_left = allowance.deadline.saturating_duration_since(Instant::now());
        let time = patience.unwrap_or(time_left).min(self.time_limit);
        if time.is_zero() {
            return Ok(None);
        }
        let reply = (self.subject)(&input, expected, time)?;
        let is_stall = reply.verdict == Verdict::TimeLimit && time < self.time_limit;
        let trial = Trial { puzzle, expected, reply, is_stall };

        let mut record = lock(&self.record);
        if is_stall {
            record.tally.may_hang |= patience.is_none() && 2 * time > self.start.elapsed();
            return Ok(patience.map(|_| trial));
        }
        record.tally.finished += 1;
        if trial.has_failed() || record.replies.len() < MOST_PASSES_KEPT {
            record.replies.insert(key, trial.reply.clone());
            record.evidence.extend(trial.puzzle.is_modest().then(|| trial.clone()));
        }
        Ok(Some(trial))
    }
}
