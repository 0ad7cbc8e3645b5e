//! The stages of a hunt, and how they share its time.

use std::time::Instant;

use anyhow::Result;

use super::cases;
use super::condition::{self, Measurable};
use super::diagnosis::{Diagnosable, Diagnosis};
use super::outcome::{Failure, HuntOutcome, Stage};
use super::search::{self, FirstFailure, TimeLimits};
use super::setup::SetupProblem;
use super::shrink::Shrinker;
use super::solver::Solver;
use super::trials::{TimeBudget, Trial, Trials};
use crate::process::Verdict;

// Each stage may use this share of the time that is left when it starts. The last gets the rest.
const SETUP_SHARE: f64 = 0.3;
const FIRST_CUT_SHARE: f64 = 0.4;
const DIAGNOSIS_SHARE: f64 = 0.55;
const SHRINKING_SHARE: f64 = 0.5;

pub struct Hunter<'a> {
    pub solver: &'a dyn Solver,
    pub threads: usize,
    pub limits: TimeLimits,
    /// Called as each stage begins, with a word for the progress line.
    pub on_stage: &'a dyn Fn(&'static str),
}

impl Hunter<'_> {
    /// Tries every `curated` case, and `random` ones until they or the time run out.
    pub fn hunt<P: Diagnosable + Measurable>(
        &self,
        curated: Vec<P>,
        random: impl Iterator<Item = P> + Send,
    ) -> Result<HuntOutcome> {
        let trials = Trials::new(self.solver, self.threads, self.limits.each_run);
        let deadline = Instant::now() + 2 * self.limits.search;
        (self.on_stage)(Stage::Search.activity());
        let cases = curated.iter().cloned().chain(random);
        let mut outcome = match search::first_failure(&trials, cases, self.limits)? {
            Some(failure) => self.explain(&trials, failure, deadline)?,
            None => {
                let untried = curated.iter().filter(|case| !trials.has_run(case)).count();
                let is_unfinished = untried as u64 > trials.counts().lost_to_debug_text;
                let unfinished = Vec::from_iter(is_unfinished.then_some(Stage::Search));
                HuntOutcome { unfinished, ..HuntOutcome::default() }
            }
        };
        outcome.counts = trials.counts();
        if outcome.counts.with_debug_text > 0 {
            outcome.setup_problem.get_or_insert(SetupProblem::DebugText);
        }
        Ok(outcome)
    }

    fn explain<P: Diagnosable + Measurable>(
        &self,
        trials: &Trials<'_, P>,
        FirstFailure { mut trial, usual }: FirstFailure<P>,
        deadline: Instant,
    ) -> Result<HuntOutcome> {
        let soft_timeout = usual.soft_timeout().min(self.limits.search);
        let all = TimeBudget { deadline, soft_timeout: Some(soft_timeout) };
        // A `TLE` is reported only after the full time limit, so shrinking one cannot stop runs
        // early.
        let is_time_out = trial.reply.verdict == Verdict::TimeLimit;
        let for_shrinking =
            if is_time_out { TimeBudget { soft_timeout: None, ..all } } else { all };

        let modest_cases = cases::modest();
        let setup_problem =
            SetupProblem::behind(&trial, trials, &modest_cases, all.part(SETUP_SHARE))?;
        if setup_problem.is_some() {
            let failure = Failure { is_counterexample: false, ..unexplained(trial) };
            return Ok(HuntOutcome { setup_problem, failure: Some(failure), ..Default::default() });
        }
        let mut unfinished = Vec::new();

        // Models are compared with the program on small cases, so a large failure is cut first.
        if !trial.puzzle.is_small() && !is_time_out {
            (self.on_stage)(Stage::Shrinking.activity());
            let mut shrinker = Shrinker::new(trials, trial, all.part(FIRST_CUT_SHARE));
            shrinker.cut()?;
            trial = shrinker.simplest;
        }

        (self.on_stage)(Stage::Diagnosis.activity());
        let diagnosis = Diagnosis::make(trials, &trial, &modest_cases, all.part(DIAGNOSIS_SHARE))?;
        unfinished.extend(diagnosis.is_unfinished().then_some(Stage::Diagnosis));
        let foresees_failure = |case: &P| diagnosis.foresees_failure(case);

        (self.on_stage)(Stage::Shrinking.activity());
        let budget = for_shrinking.part(SHRINKING_SHARE);
        let has_time_to_fail_again =
            !is_time_out || Instant::now() + self.limits.each_run < budget.deadline;
        let mut shrinker = Shrinker::new(trials, trial, budget);
        if has_time_to_fail_again {
            shrinker.follow(&modest_cases, foresees_failure)?;
            shrinker.shrink()?;
        }
        let trial = shrinker.simplest;
        let is_cut_short = budget.is_spent() || !has_time_to_fail_again;
        unfinished.extend(is_cut_short.then_some(Stage::Shrinking));

        // Where a program is only slow, each failing run would cost a whole time limit.
        let mut condition = None;
        if !trial.is_only_slow() {
            (self.on_stage)(Stage::Condition.activity());
            let timeout = if is_time_out { usual.short_timeout() } else { soft_timeout };
            let budget = TimeBudget { soft_timeout: Some(timeout.min(soft_timeout)), ..all };
            condition = condition::find(trials, &trial, foresees_failure, budget)?;
            unfinished.extend((condition.is_none() && all.is_spent()).then_some(Stage::Condition));
        }

        let mistakes = diagnosis.conclude(trials);
        let setup_problem =
            SetupProblem::of_no_pass(trials.counts()).filter(|_| mistakes.is_empty());
        let failure = Failure {
            is_counterexample: setup_problem.is_none(),
            mistakes,
            condition,
            ..unexplained(trial)
        };
        Ok(HuntOutcome { setup_problem, failure: Some(failure), unfinished, ..Default::default() })
    }
}

fn unexplained<P: Diagnosable>(trial: Trial<P>) -> Failure {
    Failure {
        puzzle: trial.puzzle.into_puzzle(),
        expected: trial.expected,
        reply: trial.reply,
        is_counterexample: true,
        mistakes: Vec::new(),
        condition: None,
    }
}
