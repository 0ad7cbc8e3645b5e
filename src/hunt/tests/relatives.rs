//! A relative need not be official, so it must be safe to draw a relative of any relative.

use crate::hunt::cases::Stream;
use crate::hunt::huntable::Huntable;
use crate::puzzle::fireball::Fireball;
use crate::puzzle::tornado::Tornado;

const LINES: u64 = 200;
const GENERATIONS: usize = 100;

fn for_each_descendant<P: Huntable>(check: impl Fn(&P)) {
    for line in 0..LINES {
        let rng = &mut Stream::FreshCases.rng(0, line);
        let mut puzzle = P::probe(rng);
        for _ in 0..GENERATIONS {
            puzzle = puzzle.relative(rng);
            check(&puzzle);
        }
    }
}

#[test]
fn a_fireball_keeps_an_official_size_through_many_generations() {
    for_each_descendant(|puzzle: &Fireball| {
        assert!((4..=50).contains(&puzzle.size()), "{}", puzzle.input_text());
    });
}

#[test]
fn a_tornado_keeps_a_centre_and_a_ring_through_many_generations() {
    for_each_descendant(|puzzle: &Tornado| {
        assert!(puzzle.size() >= 3 && puzzle.size() % 2 == 1, "{}", puzzle.input_text());
    });
}
