//! Gathers all the answers to an input, whose cases may be solved on several threads.

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use super::case::Case;
use crate::support::locking::lock;

#[derive(Default)]
pub struct WholeAnswers {
    unfinished: Mutex<HashMap<u64, Gathered>>,
}

#[derive(Default)]
struct Gathered {
    /// By the number of their first case.
    runs: BTreeMap<u64, Vec<u64>>,
    cases_seen: u64,
    /// Known once its last case has been seen.
    cases: Option<u64>,
    has_fault: bool,
}

impl WholeAnswers {
    /// Takes consecutive cases of one input. Returns all of its answers once they are in, unless
    /// the input has a fault.
    pub fn add(&self, cases: &[Case]) -> Option<Vec<u64>> {
        let (first, last) = cases.first().zip(cases.last())?;
        let answers: Option<Vec<u64>> = cases.iter().map(Case::answer).collect();
        let mut unfinished = lock(&self.unfinished);
        let gathered = unfinished.entry(first.item).or_default();
        gathered.has_fault |= answers.is_none();
        gathered.runs.insert(first.number, answers.unwrap_or_default());
        gathered.cases_seen += cases.len() as u64;
        gathered.cases = gathered.cases.or(last.is_last.then_some(last.number + 1));
        if gathered.cases != Some(gathered.cases_seen) {
            return None;
        }
        let whole = unfinished.remove(&first.item).filter(|whole| !whole.has_fault)?;
        Some(whole.runs.into_values().flatten().collect())
    }
}
