//! Small random fireball puzzles, in the vein of the curated ones.

use super::case_builder::CaseBuilder;
use crate::puzzle::fireball::Fireball;
use crate::rng::CaseRng;

pub fn probe(rng: &mut CaseRng) -> Fireball {
    let side = rng.within(4..=9);
    let (size, fastest) = match rng.below(6) {
        0 => (side, 2),
        // On a roomy grid, slow balls meet without crossing an edge.
        1 => (3 * side, 2),
        2 | 3 => (side, side),
        4 => (side, 4 * side),
        _ => (side, 1_000),
    };
    let kind = rng.below(12);
    let few = rng.within(2..=3) as usize;
    let steps = rng.within(2..=3);
    let many = rng.within(4..=side * side) as usize;
    let case = CaseBuilder::new(size as u16, rng).speeds(1..=fastest);
    match kind {
        // One or two balls that most likely just fly.
        0 => case.masses(1..=1_000).strays(few - 1).lasting(steps - 1),
        // One merge, and nothing after it.
        1 => case.meetings(1, few + many % 3).lasting(1),
        2 => case.strays(1).follower().lasting(steps - 1),
        3..=5 => case.meetings(1, few).witness(steps).lasting(steps),
        // A pair that most likely vanishes, beside balls that stay.
        6 => case.masses(1..=3).meetings(1, 2).masses(5..=99).strays(2).lasting(steps),
        // The light pairs vanish, so that the later merges never bring the count above M.
        7 => {
            let light_pairs = case.masses(1..=2).meetings(4, 2);
            light_pairs.masses(200..=1_000).meetings(1, few).witness(2).lasting(steps)
        }
        // Several merges in one step.
        8 => case.meetings(many / 4, 2).lasting(steps - 1),
        9 => case.masses(1..=30).strays(many).lasting(steps),
        _ => case.strays(many).lasting(steps * few as u64 - 2),
    }
}
