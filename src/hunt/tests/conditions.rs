use super::pretend::failure;
use crate::hunt::cases::Stream;
use crate::hunt::huntable::Huntable;
use crate::hunt::{Diagnosable, Measurable};
use crate::puzzle::fireball::Fireball;
use crate::puzzle::tornado::Tornado;

/// The condition that is found for a program that is off by one if `fails`.
fn condition<P: Diagnosable + Measurable>(fails: fn(&P) -> bool) -> Option<String> {
    let failure = failure(&|puzzle: &P| Some(puzzle.right_answer() + u64::from(fails(puzzle))));
    failure.condition.map(|condition| condition.text)
}

#[test]
fn a_bound_is_found_exactly() {
    assert_eq!(condition::<Tornado>(|it| it.size() > 100).unwrap(), "N is at least 101");
    assert_eq!(condition::<Fireball>(|it| it.size() == 50).unwrap(), "N is 50");
    assert_eq!(condition::<Fireball>(|it| it.steps() > 100).unwrap(), "K is at least 101");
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
fn two_clauses_are_joined() {
    let found =
        condition::<Fireball>(|it| it.size().is_multiple_of(2) && it.steps().is_multiple_of(2))
            .unwrap();
    assert!(found.contains("N is even") && found.contains("K is even"), "{found}");
}

#[test]
fn failures_that_have_nothing_in_common_get_no_condition() {
    assert_eq!(condition::<Tornado>(|it| it.size_key()[3] % 3 == 1), None);
    assert_eq!(condition::<Fireball>(|it| it.size_key()[3] % 3 == 1), None);
}

fn assert_every_event_is_had_and_lacked<P: Measurable>() {
    let varied = (0..700).map(|number| P::varied(&mut Stream::FreshCases.rng(0, number)));
    let facts: Vec<_> =
        varied.inspect(|case| assert!(case.is_official())).map(|case| case.facts()).collect();
    let is_constant =
        |&index: &usize| facts.iter().all(|case| case[index].value() == facts[0][index].value());
    let constant: Vec<_> =
        (0..facts[0].len()).filter(is_constant).map(|index| facts[0][index]).collect();
    // What needs an earlier merge cannot happen in the first step.
    let possible =
        constant.iter().filter(|fact| !format!("{fact:?}").contains("in the first step"));
    assert_eq!(possible.count(), 0, "{constant:?}");
}

#[test]
fn the_varied_cases_are_official_and_differ_in_every_fact() {
    assert_every_event_is_had_and_lacked::<Tornado>();
    assert_every_event_is_had_and_lacked::<Fireball>();
}
