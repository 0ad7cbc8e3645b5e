//! Finds up to three mistakes that together account for a program's runs.
//!
//! One missed meeting changes a fireball's answer completely, so a nearly right output is no guide,
//! as it is for the tornado. Sets are therefore tried one by one: the first tiny case refutes
//! nearly all.

use itertools::{Itertools, iproduct};

use super::model::Model;
use super::variants::Variant;
use crate::hunt::diagnosis::{Agreement, SuspectedMistake, Theory};
use crate::hunt::huntable::Huntable;
use crate::hunt::trials::{TimeBudget, Trial};
use crate::puzzle::fireball::Fireball;

/// Only each mistake's first few variants are tried in sets of three, or beside an unpredictable
/// mistake.
const USUAL_VARIANTS: usize = 2;

type Set = Vec<SuspectedMistake<Fireball>>;

/// The theories that fit, with those that predict exact outputs first. The others have only one
/// unpredictable mistake, because two together would explain nearly any failure.
pub fn that_fit(evidence: &[Trial<Fireball>], budget: TimeBudget) -> Vec<Theory<Fireball>> {
    let (unpredictable, exact): (Set, Set) = SuspectedMistake::all()
        .into_iter()
        .filter(|suspect| is_plausible(suspect.variant, evidence))
        .partition(|suspect| matches!(suspect.variant, Variant::Unpredictable(_)));
    let usual: Set =
        exact.iter().copied().filter(|suspect| suspect.rarity < USUAL_VARIANTS).collect();
    let mut filter = SetFilter::new(evidence, budget);
    let mut theories = Vec::new();

    // Only an unpredictable mistake can explain a crash.
    let has_crashed = evidence.iter().any(|trial| !trial.reply.has_finished());
    if !has_crashed {
        let sets_of = |size| {
            let members = if size < 3 { &exact } else { &usual };
            members.iter().copied().combinations(size)
        };
        theories.extend(filter.smallest((1..=3).map(sets_of)));
    }

    // Without a crash to point to an unpredictable mistake, a set of three is too much to believe.
    let most_companions = if has_crashed { 2 } else { 1 };
    let sets_with = |companions: usize| {
        let companions = usual.iter().copied().combinations(companions);
        iproduct!(companions, &unpredictable).map(|(set, &last)| [set, vec![last]].concat())
    };
    theories.extend(filter.smallest((0..=most_companions).map(sets_with)));
    theories
}

/// Whether a variant is worth trying in sets. Mistakes seldom cancel out, so one that would spoil
/// many of the runs that passed is not. Nor is an unpredictable one that foresees few of the crashes.
fn is_plausible(variant: Variant, evidence: &[Trial<Fireball>]) -> bool {
    let model = Model::with(&[variant]);
    let is_contradicted_often = |runs: Vec<&Trial<Fireball>>, one_in: usize| {
        let contradicts = |trial: &&&Trial<Fireball>| {
            model.predict(&trial.puzzle).compare(&trial.reply) == Agreement::Contradicts
        };
        runs.iter().filter(contradicts).nth(runs.len().div_ceil(one_in).max(1)).is_some()
    };
    let passes =
        evidence.iter().filter(|trial| trial.puzzle.is_small() && !trial.has_wrong_number());
    let crashes = evidence.iter().filter(|trial| !trial.reply.has_finished());
    let is_unpredictable = matches!(variant, Variant::Unpredictable(_));
    let misses_crashes = is_unpredictable && is_contradicted_often(crashes.collect(), 3);
    !misses_crashes && !is_contradicted_often(passes.collect(), 8)
}

struct SetFilter<'a> {
    evidence: &'a [Trial<Fireball>],
    /// The order in which runs are compared. One that refutes a set moves forward.
    order: Vec<&'a Trial<Fireball>>,
    /// Even the most lenient theory allows no more predicted failures than this to pass.
    most_escapes: usize,
    budget: TimeBudget,
}

impl<'a> SetFilter<'a> {
    /// `evidence` has the cheapest runs first.
    fn new(evidence: &'a [Trial<Fireball>], budget: TimeBudget) -> Self {
        let (wrong, right): (Vec<_>, Vec<_>) =
            evidence.iter().partition(|trial| trial.has_wrong_number());
        let has_crashed = wrong.iter().any(|trial| !trial.reply.has_finished());
        let most_escapes = Theory::<Fireball>::most_escapes(wrong.len(), has_crashed);
        let by_turns = wrong.into_iter().interleave(right);
        let order = by_turns.sorted_by_key(|trial| !trial.puzzle.is_small()).collect();
        Self { evidence, order, most_escapes, budget }
    }

    /// The theories that fit, of the first size that has any, the best fit first.
    fn smallest(
        &mut self,
        sizes: impl Iterator<Item = impl Iterator<Item = Set>>,
    ) -> Vec<Theory<Fireball>> {
        for sets in sizes {
            let mut fitting = Vec::new();
            for set in sets {
                if self.budget.is_spent() {
                    break;
                }
                if self.passes(&set) {
                    let theory = Theory::new(set);
                    fitting.extend(theory.fit(self.evidence).map(|fit| (fit.rank(), theory)));
                }
            }
            if !fitting.is_empty() {
                fitting.sort_by_key(|&(rank, _)| rank);
                return fitting.into_iter().map(|(_, theory)| theory).collect();
            }
        }
        Vec::new()
    }

    /// A quick test that every fitting set passes.
    fn passes(&mut self, set: &Set) -> bool {
        let model = Model::with(&set.iter().map(|suspect| suspect.variant).collect::<Vec<_>>());
        let mut escapes = 0;
        for (place, trial) in self.order.iter().enumerate() {
            let agreement = model.predict(&trial.puzzle).compare(&trial.reply);
            escapes += usize::from(agreement == Agreement::FailureDidNotCome);
            if agreement == Agreement::Contradicts || escapes > self.most_escapes {
                if trial.puzzle.is_small() {
                    // The run moves only halfway to the front, so that one lucky refutation does
                    // not put it first.
                    self.order[place / 2..=place].rotate_right(1);
                }
                return false;
            }
        }
        true
    }
}
