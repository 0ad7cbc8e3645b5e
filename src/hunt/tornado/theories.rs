//! Finds up to three mistakes that together give a program's very outputs.
//!
//! There are about 3,000 variants, and so billions of sets of three. But sand moves almost
//! linearly, so the errors of two mistakes nearly add up. The search keeps the sets whose outputs
//! come closest, and extends each with the variants whose own errors best make up the difference.
//! The last member is never guessed: every variant is tried, and one run refutes most of them.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::model::{Model, ModelInput};
use super::variants::Variant;
use crate::hunt::diagnosis::{Agreement, Prediction, SuspectedMistake, Theory};
use crate::hunt::huntable::Huntable;
use crate::hunt::solver::Reply;
use crate::hunt::trials::{TimeBudget, Trial};
use crate::puzzle::tornado::Tornado;

const MOST_MISTAKES: usize = 3;
/// The distance between a model and the program is measured on this many runs, preferring grids up
/// to `MEASURED_SIZE`.
const MEASURED_RUNS: usize = 48;
const MEASURED_SIZE: usize = 7;
/// With less sand than this in a cell, the small shares are too few grains to tell models apart.
const FAINT_HEAP: u64 = 250;
/// How many sets are extended before the search gives up, and how many extensions each gets.
const MOST_EXTENDED: usize = 250;
const FIRST_EXTENSIONS: usize = 50;
const EXTENSIONS: usize = 12;
/// Stands for the output of a crash, so that it is far from any answer.
const CRASH_AS_NUMBER: f32 = -1_000.0;

/// Indices into the catalogue, in rising order.
type Set = Vec<usize>;

pub fn that_fit(evidence: &[Trial<Tornado>], budget: TimeBudget) -> Vec<Theory<Tornado>> {
    let fitter = Fitter::new(evidence);
    let mut sets = fitter.completions(&[], 0..fitter.suspects.len());
    if sets.is_empty() {
        sets = fitter.search(budget).map_or(Vec::new(), |set| fitter.simplest_like(set));
    }
    sets.sort_by_key(|set| set.iter().sum::<usize>());
    // Different edits can make the very same table.
    let mut models = Vec::new();
    sets.retain(|set| {
        let model = fitter.model(set);
        let is_new = !models.contains(&model);
        models.push(model);
        is_new
    });
    let theory = |set: Set| Theory::new(set.iter().map(|&index| fitter.suspects[index]).collect());
    sets.into_iter().map(theory).collect()
}

struct Run<'a> {
    input: ModelInput,
    reply: &'a Reply,
    /// Errors on a full grid are larger, and must not drown those of a single heap.
    weight: f32,
}

struct Fitter<'a> {
    suspects: Vec<SuspectedMistake<Tornado>>,
    /// Nearly all of the thousands of orders of shares are left out of the search, since they give
    /// about the same outputs. They are tried in the place of one that is found.
    searched: Vec<usize>,
    share_orders: Vec<usize>,
    /// Full grids first, as they refute a wrong model soonest.
    runs: Vec<Run<'a>>,
    measured_runs: usize,
}

impl<'a> Fitter<'a> {
    fn new(evidence: &'a [Trial<Tornado>]) -> Self {
        let suspects = SuspectedMistake::<Tornado>::all();
        let is_share_order =
            |&index: &usize| matches!(suspects[index].variant, Variant::SharesOfWhatIsLeft(_));
        let share_orders = (0..suspects.len()).filter(is_share_order).collect();
        let searched = (0..suspects.len())
            .filter(|index| !is_share_order(index) || suspects[*index].rarity == 0)
            .collect();

        let heaps = |trial: &Trial<Tornado>| trial.puzzle.size_key()[1];
        let by_usefulness = evidence.iter().sorted_by_cached_key(|trial| {
            let [size, heaps, _, sand] = trial.puzzle.size_key();
            let is_faint = sand < FAINT_HEAP * heaps.max(1);
            (size as usize > MEASURED_SIZE, is_faint, heaps < size, size)
        });
        let run = |trial: &'a Trial<Tornado>| Run {
            input: ModelInput::of(&trial.puzzle),
            reply: &trial.reply,
            weight: 1.0 / (heaps(trial).max(1) as f32).sqrt(),
        };
        let runs: Vec<Run<'a>> = by_usefulness.map(run).collect();
        let measured_runs = runs.len().min(MEASURED_RUNS);
        Self { suspects, searched, share_orders, runs, measured_runs }
    }

    fn model(&self, set: &[usize]) -> Model {
        Model::with(set.iter().map(|&index| self.suspects[index].variant))
    }

    fn fits(&self, set: &[usize]) -> bool {
        let model = self.model(set);
        let agreement = |run: &Run<'_>| model.predict(&run.input).compare(run.reply);
        self.runs.iter().all(|run| agreement(run) != Agreement::Contradicts)
    }

    /// The sets that fit every run, of `base` and one of `candidates`.
    fn completions(&self, base: &[usize], candidates: impl Iterator<Item = usize>) -> Vec<Set> {
        candidates.map(|candidate| with(base, candidate)).filter(|set| self.fits(set)).collect()
    }

    /// The sets that fit, of `base` and any variant that is worth trying in place of `replaced`.
    fn replacements(&self, base: &[usize], replaced: Option<usize>) -> Vec<Set> {
        let is_share_order = replaced.is_some_and(|index| self.share_orders.contains(&index));
        let candidates = if is_share_order { &self.share_orders } else { &self.searched };
        self.completions(base, candidates.iter().copied())
    }

    /// How much the program's output exceeds the model's, weighted, for each measured run.
    fn errors(&self, set: &[usize]) -> Vec<f32> {
        let model = self.model(set);
        let error = |run: &Run<'_>| {
            let printed = run.reply.number().map_or(CRASH_AS_NUMBER, |number| number as f32);
            let predicted = match model.predict(&run.input) {
                Prediction::Answer(answer) => answer as f32,
                Prediction::Unrounded(answer) => answer as f32,
                _ => CRASH_AS_NUMBER,
            };
            (printed - predicted) * run.weight
        };
        self.runs[..self.measured_runs].iter().map(error).collect()
    }

    /// Returns the first set that fits. Gives up at once if all measured runs are right, since
    /// there is then no error to guide it.
    fn search(&self, budget: TimeBudget) -> Option<Set> {
        let unexplained = self.errors(&[]);
        if unexplained.iter().all(|&error| error == 0.0) {
            return None;
        }
        let effect_of = |&index: &usize| {
            let errors = self.errors(&[index]);
            (index, unexplained.iter().zip(errors).map(|(before, after)| before - after).collect())
        };
        let effects: Vec<(usize, Vec<f32>)> = self.searched.iter().map(effect_of).collect();

        // A typo can mimic the sum of two errors better than either of them does. So the likely
        // single mistakes all get their turn before the closest sets of any size do.
        let is_usual = |&index: &usize| {
            let suspect = self.suspects[index];
            suspect.rarity == 0 && !matches!(suspect.variant, Variant::Table(_))
        };
        let usual = self.searched.iter().copied().filter(is_usual).map(|index| vec![index]);
        let mut singles = self.promising_extensions(&[], &effects).into_iter().interleave(usual);

        // By distance. Sets that are equally far are most likely the same fault, so one is kept.
        let mut closest: BTreeMap<u32, Set> = BTreeMap::new();
        let mut distances_seen = HashSet::new();
        let mut extended = HashSet::from([Set::new()]);
        while extended.len() < MOST_EXTENDED && !budget.is_spent() {
            let set = singles.next().or_else(|| closest.pop_first().map(|(_, set)| set))?;
            for (base, replaced) in bases_of(&set) {
                if !extended.insert(base.clone()) {
                    continue;
                }
                if let Some(found) = self.replacements(&base, replaced).into_iter().next() {
                    return Some(found);
                }
                for extension in self.promising_extensions(&base, &effects) {
                    // The bits of positive floats sort as the floats do.
                    let key = distance(self.errors(&extension).into_iter()).to_bits();
                    if distances_seen.insert(key) {
                        closest.insert(key, extension);
                    }
                }
            }
        }
        None
    }

    /// `base` with each of the variants whose effects would leave the least error.
    fn promising_extensions(&self, base: &[usize], effects: &[(usize, Vec<f32>)]) -> Vec<Set> {
        let errors = self.errors(base);
        let left_after = |(index, effect): &(usize, Vec<f32>)| {
            let left = errors.iter().zip(effect).map(|(error, effect)| error - effect);
            (distance(left).to_bits(), *index)
        };
        let ranked = effects.iter().map(left_after).sorted_unstable();
        let different = ranked.dedup_by(|ours, theirs| ours.0 == theirs.0);
        let count = if base.is_empty() { FIRST_EXTENSIONS } else { EXTENSIONS };
        different.take(count).map(|(_, index)| with(base, index)).collect()
    }

    /// Sets that fit as `set` does: smaller ones if there are any, else it with a member replaced.
    fn simplest_like(&self, set: Set) -> Vec<Set> {
        if set.len() == MOST_MISTAKES {
            let mut pairs = set.iter().flat_map(|&kept| self.replacements(&[kept], None));
            if let Some(pair) = pairs.next() {
                return self.simplest_like(pair);
            }
        }
        let bases = bases_of(&set).filter(|(base, _)| base.len() < set.len());
        bases
            .flat_map(|(base, replaced)| self.replacements(&base, replaced))
            .chain([set.clone()])
            .collect()
    }
}

fn with(base: &[usize], index: usize) -> Set {
    base.iter().copied().chain([index]).sorted_unstable().collect()
}

/// The sets to extend if `set` is close: itself if it has room for another mistake, and itself with
/// each member removed. The removed member is returned beside each.
fn bases_of(set: &[usize]) -> impl Iterator<Item = (Set, Option<usize>)> {
    let itself = (set.len() < MOST_MISTAKES).then(|| (set.to_vec(), None));
    let without = |at: usize| ([&set[..at], &set[at + 1..]].concat(), Some(set[at]));
    itself.into_iter().chain((0..set.len()).map(without))
}

/// The square root favours a set that gets many runs exactly right over one that gets all nearly.
fn distance(errors: impl Iterator<Item = f32>) -> f32 {
    errors.map(|error| error.abs().sqrt()).sum()
}
