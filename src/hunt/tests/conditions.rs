use super::pretend::{acting, failure, usual_variant};
use crate::hunt::cases::{self, Stream};
use crate::hunt::condition::Facts;
use crate::hunt::diagnosis::Modelled;
use crate::hunt::huntable::Huntable;
use crate::hunt::{Diagnosable, Measurable};
use crate::puzzle::fireball::Fireball;
use crate::puzzle::tornado::Tornado;

/// The condition that is found for a program that is off by one if `fails`.
fn condition<P: Diagnosable + Measurable>(fails: fn(&P) -> bool) -> Option<String> {
    let failure = failure(&|puzzle: &P| Some(puzzle.right_answer() + u64::from(fails(puzzle))));
    failure.condition.map(|condition| condition.condition.to_string())
}

#[test]
fn a_bound_is_found_exactly() {
    assert_eq!(condition::<Tornado>(|it| it.size() > 100).unwrap(), "N is at least 101");
    assert_eq!(condition::<Fireball>(|it| it.size() == 50).unwrap(), "N is 50");
    assert_eq!(condition::<Fireball>(|it| it.steps() > 100).unwrap(), "K is at least 101");
}

#[test]
fn a_condition_is_given_with_its_counts() {
    let found = failure(&|it: &Tornado| (it.size() != 7).then(|| it.right_answer()));
    assert_eq!(
        found.condition.unwrap().to_string(),
        "N is 7 (30 of 30 fresh cases with it fail, 0 of 2000 without)"
    );
}

#[test]
fn an_event_of_the_solution_is_found_with_its_step() {
    let is_over_early = |puzzle: &Fireball| {
        let shorter = Fireball::new(puzzle.size(), puzzle.steps() - 1, puzzle.balls().to_vec());
        puzzle.steps() > 1 && shorter.right_answer() == 0
    };
    assert_eq!(condition(is_over_early).unwrap(), "every ball is gone before the last step");
}

#[test]
fn a_condition_is_found_although_most_cases_with_it_pass() {
    let fails = |it: &Fireball| it.size().is_multiple_of(2) && it.size_key()[3] % 5 < 2;
    assert_eq!(condition(fails).unwrap(), "N is even");
}

#[test]
fn two_clauses_are_joined() {
    let found =
        condition::<Fireball>(|it| it.size().is_multiple_of(2) && it.steps().is_multiple_of(2))
            .unwrap();
    assert!(found.contains("N is even") && found.contains("K is even"), "{found}");
}

#[test]
fn two_mistakes_get_a_clause_each() {
    let found = condition::<Tornado>(|it| it.size() == 7 || it.right_answer() >= 10_000).unwrap();
    assert_eq!(found, "N is 7, or the answer is at least 10000");
}

/// Each mistake must get a condition, which then holds of every failure among other cases.
fn assert_conditions_cover_other_failures<P: Diagnosable + Modelled + Measurable>(names: &[&str]) {
    let varied = (0..1_000).map(|number| P::varied(&mut Stream::ModestCases.rng(1, number)));
    let others: Vec<P> = varied.chain((0..1_000).map(|number| cases::probe(1, number))).collect();
    for name in names {
        let variants = [usual_variant::<P>(name)];
        let behaviour = |case: &P| acting(&variants, case);
        let found = failure(&behaviour).condition.expect(name).condition;
        for case in others.iter().filter(|case| behaviour(case) != Some(case.right_answer())) {
            assert!(found.holds(&case.facts()), "{name}: {found}\n{}", case.input_text());
        }
    }
}

#[test]
fn a_condition_holds_of_failures_that_the_hunt_never_saw() {
    assert_conditions_cover_other_failures::<Tornado>(&["far-spill-lost", "last-cell-missing"]);
    assert_conditions_cover_other_failures::<Fireball>(&[
        "mass-divided-before-adding",
        "wrong-count-for-a-merge",
        "lone-ball-lost",
    ]);
}

#[test]
fn failures_that_have_nothing_in_common_get_no_condition() {
    assert_eq!(condition::<Tornado>(|it| it.size_key()[3] % 3 == 1), None);
    assert_eq!(condition::<Fireball>(|it| it.size_key()[3] % 3 == 1), None);
}

fn assert_every_event_is_had_and_lacked<P: Measurable>() {
    let varied = (0..700).map(|number| P::varied(&mut Stream::FreshCases.rng(0, number)));
    let official = varied.inspect(|case| assert!(case.is_official()));
    let all: Vec<Facts> = official.map(|case| case.facts()).collect();
    for (index, fact) in all[0].of_the_whole.iter().enumerate() {
        assert!(all.iter().any(|it| it.of_the_whole[index].value() != fact.value()), "{fact:?}");
    }
    for (kind, record) in all[0].records.iter().enumerate() {
        for feature in 0..record.feature_count() {
            let having = all.iter().filter(|it| it.records[kind].has(&[feature])).count();
            // Every puzzle has a first and a last step.
            let may_be_everywhere = !record.can_say(&[feature]);
            let is_telling = having > 0 && (having < all.len() || may_be_everywhere);
            assert!(is_telling, "{}", record.sentence(&[feature]));
        }
    }
}

#[test]
fn the_varied_cases_are_official_and_differ_in_every_fact() {
    assert_every_event_is_had_and_lacked::<Tornado>();
    assert_every_event_is_had_and_lacked::<Fireball>();
}

const LINES: u64 = 200;
const GENERATIONS: usize = 100;

/// A relative need not be official, so it must be safe to draw a relative of any relative.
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
