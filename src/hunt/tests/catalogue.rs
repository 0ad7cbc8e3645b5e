use super::pretend::{Behaviour, acting, diagnose, names, usual_variant};
use crate::hunt::diagnosis::{Modelled, Prediction, SuspectedMistake};
use crate::hunt::huntable::Huntable;
use crate::hunt::{Diagnosable, cases};
use crate::puzzle::fireball::Fireball;
use crate::puzzle::tornado::Tornado;

fn assert_the_plain_model_is_right<P: Modelled>() {
    for case in cases::modest::<P>() {
        assert_eq!(case.predict(&[]), Prediction::Answer(case.right_answer() as i64));
    }
}

#[test]
fn a_model_without_mistakes_gives_the_right_answers() {
    assert_the_plain_model_is_right::<Tornado>();
    assert_the_plain_model_is_right::<Fireball>();
}

/// Some variants move only sand that never leaves the grid, so that no case at all can show them.
fn assert_suite_catches_every_variant<P: Modelled>() {
    let with_answer = |case: P| (case.right_answer(), case);
    let mut suite: Vec<_> =
        cases::curated::<P>().into_iter().filter(P::is_modest).map(with_answer).collect();
    suite.sort_by_key(|(_, case)| case.effort());
    let probes: Vec<_> = (0..100).map(|number| with_answer(cases::probe(7, number))).collect();
    for suspect in SuspectedMistake::<P>::all() {
        let shows = |(answer, case): &(u64, P)| case.predict(&[suspect.variant]).is_wrong(*answer);
        assert!(suite.iter().any(shows) || !probes.iter().any(shows), "{:?}", suspect.variant);
    }
}

#[test]
fn the_curated_cases_catch_every_variant_that_random_ones_do() {
    assert_suite_catches_every_variant::<Tornado>();
    assert_suite_catches_every_variant::<Fireball>();
}

fn assert_each_mistake_is_named<P: Diagnosable>() {
    let modest_cases = cases::modest::<P>();
    for mistake in P::MISTAKES {
        let variants = (mistake.variants)();
        let is_wrong = |&variant: &P::MistakeVariant| {
            modest_cases.iter().any(|case| case.predict(&[variant]).is_wrong(case.right_answer()))
        };
        let variant = variants.into_iter().find(is_wrong).unwrap();
        let named = diagnose(&modest_cases, &|puzzle| acting(&[variant], puzzle)).unwrap();
        let [only] = &named[..] else { panic!("{variant:?}: {named:?}") };
        let is_a_lookalike = P::detail(variant).is_some_and(|it| only.lookalikes.contains(&it));
        assert!(only.name == mistake.name || is_a_lookalike, "{variant:?}: {only}");
    }
}

#[test]
fn each_tornado_mistake_is_named() {
    assert_each_mistake_is_named::<Tornado>();
}

#[test]
fn each_fireball_mistake_is_named() {
    assert_each_mistake_is_named::<Fireball>();
}

/// Each set is in alphabetical order.
fn assert_named_together<P: Diagnosable>(sets: &[&[&str]]) {
    let modest_cases = cases::modest::<P>();
    for &set in sets {
        let variants: Vec<_> = set.iter().map(|name| usual_variant::<P>(name)).collect();
        let named = diagnose(&modest_cases, &|puzzle| acting(&variants, puzzle)).unwrap();
        assert_eq!(names(&named), set);
    }
}

#[test]
fn tornado_mistakes_that_occur_together_are_each_named() {
    assert_named_together::<Tornado>(&[
        &["far-spill-lost", "remainder-is-55-percent"],
        &["last-cell-missing", "shares-of-what-is-left"],
        &["far-spill-lost", "last-cell-missing", "remainder-is-55-percent"],
    ]);
}

#[test]
fn fireball_mistakes_that_occur_together_are_each_named() {
    assert_named_together::<Fireball>(&[
        &["massless-balls-kept", "parity-of-sum"],
        &["negative-wrap", "parity-of-sum"],
        &["grid-one-too-small", "speed-divided-by-five"],
        &["all-odd-taken-as-mixed", "mass-divided-before-adding", "speed-reduced-on-input"],
    ]);
}

#[test]
fn an_unknown_crash_does_not_hide_a_known_mistake() {
    let variant = usual_variant::<Fireball>("parity-of-sum");
    let program = |puzzle: &Fireball| acting(&[variant], puzzle).filter(|_| puzzle.size() != 6);
    assert_eq!(names(&diagnose(&cases::modest(), &program).unwrap()), ["parity-of-sum"]);
}

fn assert_blunt_faults_get_no_name<P: Diagnosable>() {
    let modest_cases = cases::modest::<P>();
    let behaviours: [Behaviour<'_, P>; 3] =
        [&|_| Some(0), &|puzzle| Some(puzzle.right_answer() + 1), &|puzzle| {
            (puzzle.dimensions().n < 40).then(|| puzzle.right_answer())
        }];
    for (index, behaviour) in behaviours.into_iter().enumerate() {
        assert_eq!(diagnose(&modest_cases, behaviour).unwrap(), [], "behaviour {index}");
    }
}

#[test]
fn constant_output_and_failures_on_large_grids_get_no_name() {
    assert_blunt_faults_get_no_name::<Tornado>();
    assert_blunt_faults_get_no_name::<Fireball>();
}

#[test]
fn crashes_that_only_resemble_a_catalogued_one_get_no_name() {
    let modest_cases = cases::modest::<Fireball>();
    let triggers: [fn(&Fireball) -> bool; 9] = [
        |puzzle| (3..=4).contains(&puzzle.balls().len()) && puzzle.steps() == 1,
        |puzzle| puzzle.balls().len() > 1_000,
        |puzzle| puzzle.balls().len() > 10,
        |puzzle| puzzle.size() >= 49,
        |puzzle| puzzle.steps() > 1,
        |puzzle| puzzle.balls().iter().any(|ball| ball.speed > puzzle.size().into()),
        |puzzle| puzzle.balls().iter().any(|ball| ball.speed > 500),
        |puzzle| puzzle.balls().iter().any(|ball| ball.direction == 7),
        |puzzle| {
            puzzle.right_answer() < puzzle.balls().iter().map(|ball| u64::from(ball.mass)).sum()
        },
    ];
    for (index, crashes) in triggers.into_iter().enumerate() {
        let named =
            diagnose(&modest_cases, &|puzzle| (!crashes(puzzle)).then(|| puzzle.right_answer()));
        assert_eq!(named.unwrap(), [], "trigger {index}");
    }
}

#[test]
fn the_docs_describe_every_mistake() {
    let page = include_str!("../../../docs/finding-a-bug.md");
    let tornado = Tornado::MISTAKES.iter().map(|mistake| mistake.name);
    let fireball = Fireball::MISTAKES.iter().map(|mistake| mistake.name);
    for name in tornado.chain(fireball).chain(Fireball::SPEED_TEST.map(|test| test.name)) {
        assert!(page.contains(&format!("\n| `{name}` |")), "{name}");
    }
}

const WRONG_WALKS: [&str; 6] = [
    "spiral-mirrored",
    "walk-ends-early",
    "walk-starts-off-centre",
    "wrong-first-heading",
    "wrong-leg-lengths",
    "cells-not-scattered",
];

#[test]
fn every_wrong_walk_is_told_from_the_others() {
    let modest_cases = cases::modest::<Tornado>();
    let mut suspects = SuspectedMistake::<Tornado>::all();
    suspects.retain(|suspect| WRONG_WALKS.contains(&suspect.mistake.name));
    assert!(suspects.len() > WRONG_WALKS.len());
    for suspect in suspects {
        let variant = suspect.variant;
        let named = diagnose(&modest_cases, &|puzzle| acting(&[variant], puzzle)).unwrap();
        let [only] = &named[..] else { panic!("{variant:?}: {named:?}") };
        let truth = suspect.named().in_brief();
        assert!(
            only.in_brief() == truth || only.lookalikes.contains(&truth),
            "{variant:?}: {only}"
        );
    }
}
