//! The puzzles that a hunt tries, in the order that it tries them.

use super::huntable::Huntable;
use crate::generate::{Dimension, Recipe};
use crate::puzzle::{OFFICIAL_MAX_VALUE, Workspace};
use crate::rng::CaseRng;

/// Large curated cases are put off until each group has supplied this many small ones.
const TURNS_BEFORE_LARGE: usize = 3;
/// Random cases grow to the official limits in this many steps, and then start small again.
const GROWTH_STEPS: u64 = 48;
const MAX_VALUES: [u64; 5] = [OFFICIAL_MAX_VALUE, OFFICIAL_MAX_VALUE, 100, OFFICIAL_MAX_VALUE, 12];
const MODEST_PROBES: u64 = 300;
const MODEST_VARIED: u64 = 100;

/// A separate stream of random numbers for each use, distinct from those of generated and curated
/// cases.
#[derive(Clone, Copy)]
pub enum Stream {
    Probes = 1,
    OpeningQuestions = 4,
    FreshCases = 5,
    ModestCases = 6,
}

impl Stream {
    pub fn rng(self, seed: u64, number: u64) -> CaseRng {
        CaseRng::new(seed, self as u32, number)
    }
}

/// The curated cases, interleaved by group, so that even a slow program is tried on every group.
pub fn curated<P: Huntable>() -> Vec<P> {
    let groups = P::GROUPS.iter().map(|group| (group.make)().into_iter().enumerate());
    let mut cases: Vec<(usize, P)> = groups.flatten().collect();
    cases.sort_by_key(|(turn, case)| turn + if case.is_small() { 0 } else { TURNS_BEFORE_LARGE });
    cases.into_iter().map(|(_, case)| case).collect()
}

/// A probe: a small random puzzle that is crowded enough to exercise most of the rules.
pub fn probe<P: Huntable>(seed: u64, number: u64) -> P {
    P::probe(&mut Stream::Probes.rng(seed, number))
}

/// Modest cases of every kind, for the stages after the search to choose from.
pub fn modest<P: Huntable>() -> Vec<P> {
    let probes = (0..MODEST_PROBES).map(|number| probe(0, number));
    let varied =
        (0..MODEST_VARIED).map(|number| P::varied(&mut Stream::ModestCases.rng(0, number)));
    curated().into_iter().chain(probes).chain(varied).filter(P::is_modest).collect()
}

/// Random case `number`. Odd numbers are probes, and even ones are the generator's shapes in
/// growing sizes.
pub fn random<P: Huntable>(seed: u64, number: u64) -> Option<P> {
    if number % 2 == 1 {
        return Some(probe(seed, number));
    }
    let turn = number / 2;
    let mut recipe = Recipe::new(P::KIND).with_seed(seed);
    for (dimension, field) in Dimension::ALL.into_iter().zip(P::HEADER) {
        let (least, most) = field.official.clone().into_inner();
        // Sizes grow with the cube of the turn, so most cases are small.
        let growth = (most - least) * (turn % GROWTH_STEPS + 1).pow(3);
        let sizes = least..=least + growth.div_ceil(GROWTH_STEPS.pow(3));
        recipe = recipe.with_range(dimension, sizes).ok()?;
    }
    let max_value = MAX_VALUES[(turn % MAX_VALUES.len() as u64) as usize];
    // The shift keeps a shape from always getting the same sizes.
    let shape = &P::SHAPES[((turn + turn / GROWTH_STEPS) % P::SHAPES.len() as u64) as usize];
    generated(&recipe.with_max_value(max_value).ok()?.with_shapes(shape.name).ok()?, number)
}

/// The case that `shark gen` makes.
pub fn generated<P: Huntable>(recipe: &Recipe, number: u64) -> Option<P> {
    P::inside(&recipe.make(number, &mut Workspace::default())).cloned()
}
