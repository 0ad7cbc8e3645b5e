//! The puzzles that a hunt tries, in the order that it tries them.

use super::Huntable;
use crate::generate::Recipe;
use crate::puzzle::{OFFICIAL_MAX_VALUE, Workspace};
use crate::rng::CaseRng;

/// Each family of small cases gets this many turns before the first large case.
const TURNS_BEFORE_LARGE: usize = 3;
/// Random cases grow to the official limits in this many steps, and then start small again.
const GROWTH_STEPS: u64 = 48;
const MAX_VALUES: [u64; 5] = [OFFICIAL_MAX_VALUE, OFFICIAL_MAX_VALUE, 100, OFFICIAL_MAX_VALUE, 12];
/// Sets the probes' random streams apart from those of generated cases.
const PROBE_DOMAIN: u32 = 1;

/// The curated cases. The families take turns, so that a slow program meets every one of them.
pub fn curated<P: Huntable>() -> Vec<P> {
    let families = P::GROUPS.iter().map(|family| (family.make)().into_iter().enumerate());
    let mut cases: Vec<(usize, P)> = families.flatten().collect();
    cases.sort_by_key(|(turn, case)| turn + if case.is_small() { 0 } else { TURNS_BEFORE_LARGE });
    cases.into_iter().map(|(_, case)| case).collect()
}

pub fn probe<P: Huntable>(seed: u64, number: u64) -> P {
    P::probe(&mut CaseRng::new(seed, PROBE_DOMAIN, number))
}

/// Random case `number`: by turns a probe, and one of the generator's shapes in a growing size.
pub fn random<P: Huntable>(seed: u64, number: u64) -> Option<P> {
    if number % 2 == 1 {
        return Some(probe(seed, number));
    }
    let turn = number / 2;
    let mut recipe = Recipe::new(P::KIND);
    recipe.seed = seed;
    for (place, field) in P::HEADER.iter().enumerate() {
        let (least, most) = field.official.clone().into_inner();
        let growth = (most - least) * (turn % GROWTH_STEPS + 1).pow(3);
        recipe.choose(place, (least..=least + growth.div_ceil(GROWTH_STEPS.pow(3))).into()).ok()?;
    }
    recipe.set_max_value(MAX_VALUES[(turn % MAX_VALUES.len() as u64) as usize]).ok()?;
    // The shift keeps a shape from always getting the same sizes.
    let shape = (turn + turn / GROWTH_STEPS) % P::SHAPES.len() as u64;
    recipe.set_shape(P::SHAPES[shape as usize].name).ok()?;
    generated(&recipe, number)
}

/// The case that `shark gen` makes.
pub fn generated<P: Huntable>(recipe: &Recipe, number: u64) -> Option<P> {
    P::inside(&recipe.make(number, &mut Workspace::default())).cloned()
}
