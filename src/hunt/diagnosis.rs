//! Names a mistake only if one of its slips accounts for everything that the program did.
//!
//! Every slip starts as a suspect, and each run rules out those that predicted otherwise. The
//! first suspect that is left is then tested on cases chosen to refute it.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use anyhow::Result;

use super::huntable::{Mistake, Prediction};
use super::questions::Pool;
use super::trials::{Allowance, Trial, Trials};
use super::{Huntable, cases};
use crate::process::Verdict;

/// The failures that a slip must have predicted, and the different outputs among exact ones.
const LEAST_FAILURES: usize = 4;
const LEAST_OUTPUTS: usize = 3;
/// A wrong run can end on the right answer by chance, but no more often than this.
const FAILURES_PER_ESCAPE: usize = 6;
const SPARE_PROBES: u64 = 100;

struct Suspect<P: Huntable> {
    mistake: &'static Mistake<P::Slip>,
    slip: P::Slip,
}

/// How a slip's predictions compare with some runs, none of which contradicts it.
#[derive(Default)]
struct Fit {
    /// The wrong answers that it predicted exactly.
    outputs: Vec<u64>,
    /// Where it predicted some failure: the runs that failed, and those that passed.
    failures: usize,
    escapes: usize,
    /// Whether a predicted overrun ended in a crash, which excuses more escapes.
    has_overrun: bool,
}

impl Fit {
    fn of<P: Huntable>(slip: P::Slip, evidence: &[Trial<P>]) -> Option<Self> {
        let mut fit = Self::default();
        for trial in evidence {
            let prediction = trial.puzzle.predict(slip);
            match prediction {
                _ if contradicts(trial, prediction) => return None,
                Prediction::Answer(output) if trial.has_failed() => fit.outputs.push(output),
                Prediction::Answer(_) | Prediction::Anything => {}
                _ if trial.has_failed() => fit.failures += 1,
                _ => fit.escapes += 1,
            }
            fit.has_overrun |=
                prediction == Prediction::Overrun && trial.reply.verdict == Verdict::RuntimeError;
        }
        Some(fit)
    }

    fn escapes_allowed(&self) -> usize {
        if self.has_overrun { self.failures } else { self.failures / FAILURES_PER_ESCAPE }
    }

    fn is_hopeless(&self) -> bool {
        self.escapes > self.escapes_allowed() + if self.has_overrun { 3 } else { 1 }
    }

    fn is_exact(&self) -> bool {
        self.failures == 0 && !self.outputs.is_empty()
    }

    /// Lower is better.
    fn rank(&self) -> (bool, usize) {
        (!self.is_exact(), self.escapes)
    }

    fn is_convincing(&self) -> bool {
        let different = self.outputs.iter().collect::<HashSet<_>>().len();
        self.outputs.len() + self.failures >= LEAST_FAILURES
            && self.escapes <= self.escapes_allowed()
            && (!self.is_exact() || different >= LEAST_OUTPUTS)
    }
}

fn contradicts<P>(trial: &Trial<P>, prediction: Prediction) -> bool {
    let has_answered = matches!(trial.reply.verdict, Verdict::Accepted | Verdict::WrongAnswer);
    matches!(prediction, Prediction::Answer(output) if !has_answered || trial.reply.answer != Some(output))
}

/// To be slow on a larger case says nothing about a mistake.
fn is_telling<P: Huntable>(trial: &Trial<P>) -> bool {
    !trial.is_stall && (trial.reply.verdict != Verdict::TimeLimit || trial.puzzle.is_small())
}

/// The runs to judge by, the cheapest to predict first.
fn evidence<P: Huntable>(trials: &Trials<'_, P>, failure: &Trial<P>) -> Vec<Trial<P>> {
    let mut evidence = trials.evidence();
    evidence.retain(|trial| is_telling(trial) && trial.puzzle != failure.puzzle);
    evidence.push(failure.clone());
    evidence.sort_by_key(|trial| trial.puzzle.effort());
    evidence
}

pub struct Diagnosis<P: Huntable> {
    /// Those not ruled out, the likeliest first.
    suspects: Vec<Suspect<P>>,
    is_confirmed: bool,
}

impl<P: Huntable> Diagnosis<P> {
    pub fn make(trials: &Trials<'_, P>, failure: &Trial<P>, allowance: Allowance) -> Result<Self> {
        let suspects = P::MISTAKES.iter().flat_map(|mistake| {
            (mistake.slips)().into_iter().map(move |slip| Suspect { mistake, slip })
        });
        let mut diagnosis = Self { suspects: suspects.collect(), is_confirmed: false };
        let mut pool = None;
        diagnosis.rule_out(&evidence(trials, failure));
        while let Some(slip) = diagnosis.likeliest_slip().filter(|_| !allowance.is_spent()) {
            let pool = pool.get_or_insert_with(|| Pool::around(&failure.puzzle));
            let questions = pool.questions(slip, &diagnosis.rivals());
            let unanswered = AtomicUsize::new(questions.len());
            let refutes = |trial: &Trial<P>| {
                unanswered.fetch_sub(usize::from(!trial.is_stall), SeqCst);
                Fit::of(slip, &evidence(trials, failure)).is_none_or(|fit| fit.is_hopeless())
            };
            let is_refuted =
                trials.first_where(questions.into_iter(), allowance, refutes)?.is_some();
            if !is_refuted && unanswered.into_inner() > 0 {
                break;
            }
            let evidence = evidence(trials, failure);
            let fit = Fit::of(slip, &evidence).filter(|fit| !is_refuted && fit.is_convincing());
            let rival_fits =
                diagnosis.rivals().into_iter().filter_map(|rival| Fit::of(rival, &evidence));
            let best_rival = rival_fits.filter(Fit::is_convincing).map(|fit| fit.rank()).min();
            match fit.map(|fit| fit.rank()) {
                Some(rank) if best_rival.is_none_or(|rival| rank < rival) => {
                    let name = diagnosis.suspects[0].mistake.name;
                    diagnosis.suspects.retain(|suspect| {
                        suspect.mistake.name == name
                            && Fit::of(suspect.slip, &evidence)
                                .is_some_and(|fit| fit.is_convincing() && fit.rank() <= rank)
                    });
                    diagnosis.is_confirmed = true;
                    break;
                }
                // Two mistakes that fit equally well cannot both be the cause.
                Some(rank) if best_rival == Some(rank) => diagnosis.suspects.clear(),
                _ => drop(diagnosis.suspects.remove(0)),
            }
            diagnosis.rule_out(&evidence);
        }
        Ok(diagnosis)
    }

    fn rule_out(&mut self, evidence: &[Trial<P>]) {
        let mut left = Vec::new();
        for suspect in self.suspects.drain(..) {
            let fit = Fit::of(suspect.slip, evidence).filter(|fit| !fit.is_hopeless());
            left.extend(fit.map(|fit| (fit.rank(), suspect)));
        }
        left.sort_by_key(|&(rank, _)| rank);
        self.suspects = left.into_iter().map(|(_, suspect)| suspect).collect();
    }

    /// The slips of other mistakes than the likeliest.
    fn rivals(&self) -> Vec<P::Slip> {
        let is_rival = |other: &&Suspect<P>| other.mistake.name != self.suspects[0].mistake.name;
        self.suspects.iter().filter(is_rival).map(|rival| rival.slip).collect()
    }

    pub fn likeliest_slip(&self) -> Option<P::Slip> {
        self.suspects.first().map(|suspect| suspect.slip)
    }

    /// Whether time ran out with a suspect still to be tested.
    pub fn is_unfinished(&self) -> bool {
        !self.is_confirmed && !self.suspects.is_empty()
    }

    /// Spends spare time on more cases, in which a second, rarer fault could show.
    pub fn cross_check(&self, trials: &Trials<'_, P>, allowance: Allowance) -> Result<()> {
        let Some(slip) = self.likeliest_slip().filter(|_| self.is_confirmed) else { return Ok(()) };
        let probes = (0..SPARE_PROBES).map(|number| cases::probe(1, number));
        let cases = cases::curated::<P>().into_iter().chain(probes).filter(P::is_modest);
        let telling = cases.filter(|case| case.predict(slip).is_exact());
        let refutes =
            |trial: &Trial<P>| is_telling(trial) && contradicts(trial, trial.puzzle.predict(slip));
        trials.first_where(telling, allowance, refutes).map(drop)
    }

    /// The confirmed mistake, if the runs made since then bear it out.
    pub fn conclude(
        &self,
        trials: &Trials<'_, P>,
        counterexample: &Trial<P>,
    ) -> Option<&'static Mistake<P::Slip>> {
        let evidence = evidence(trials, counterexample);
        let fits = |suspect: &&Suspect<P>| Fit::of(suspect.slip, &evidence).is_some();
        self.suspects.iter().filter(|_| self.is_confirmed).find(fits).map(|suspect| suspect.mistake)
    }
}
