use std::time::Duration;

use anyhow::Result;

use super::huntable::Prediction;
use super::*;
use crate::puzzle::fireball::Fireball;
use crate::puzzle::tornado::Tornado;

/// What a pretended program does with a puzzle: an answer, or a crash.
type Behaviour<'a, P> = &'a (dyn Fn(&P) -> Option<u64> + Sync);

fn hunt<P: Huntable>(behaviour: Behaviour<'_, P>) -> Option<(P, Counterexample)> {
    let subject = |input: &str, expected: u64, _| -> Result<Reply> {
        let puzzle = crate::parse(input)?;
        let puzzle = P::inside(&puzzle).unwrap();
        assert!(puzzle.is_official(), "{input}");
        let answer = behaviour(puzzle);
        let verdict = match answer {
            Some(answer) if answer == expected => Verdict::Accepted,
            Some(_) => Verdict::WrongAnswer,
            None => Verdict::RuntimeError,
        };
        let (got, message) = Default::default();
        Ok(Reply { verdict, answer, got, message, error_tail: Vec::new(), wall: Duration::ZERO })
    };
    let minute = Duration::from_secs(60);
    let times = Times { search: minute, limit: minute };
    let hunter = Hunter { subject: &subject, threads: 1, times, on_stage: &|_| {} };
    let random = (1..=100).filter_map(|number| cases::random(0, number));
    let found = hunter.hunt(cases::curated::<P>().into_iter().chain(random)).unwrap().0?;
    Some((P::inside(&found.puzzle)?.clone(), found))
}

fn acting<P: Huntable>(slip: P::Slip, puzzle: &P) -> Option<u64> {
    match puzzle.predict(slip) {
        Prediction::Answer(answer) => Some(answer),
        Prediction::Failure | Prediction::Overrun => None,
        Prediction::Anything => Some(puzzle.right_answer()),
    }
}

fn usual_slip<P: Huntable>(name: &str) -> P::Slip {
    (P::MISTAKES.iter().find(|mistake| mistake.name == name).unwrap().slips)()[0]
}

fn assert_suite_catches_every_slip<P: Huntable>() {
    let mut suite = cases::curated::<P>();
    assert!(suite.iter().all(P::is_official));
    suite.sort_by_key(P::effort);
    for mistake in P::MISTAKES {
        for (index, slip) in (mistake.slips)().into_iter().enumerate() {
            let shows = |case: &P| case.predict(slip).is_wrong(case.right_answer());
            assert!(suite.iter().any(shows), "slip {index} of {}", mistake.name);
        }
    }
}

#[test]
fn the_curated_cases_are_official_and_catch_every_slip_of_every_mistake() {
    assert_suite_catches_every_slip::<Tornado>();
    assert_suite_catches_every_slip::<Fireball>();
}

fn assert_each_mistake_is_named<P: Huntable>() {
    for mistake in P::MISTAKES {
        let slips = (mistake.slips)();
        let mut picks = vec![0, slips.len() / 2];
        picks.dedup();
        for pick in picks {
            let (puzzle, found) = hunt(&|puzzle: &P| acting(slips[pick], puzzle)).unwrap();
            let named = Cause::Known { name: mistake.name, advice: mistake.advice };
            assert_eq!(found.cause, named, "slip {pick}");
            assert!(pick > 0 || puzzle.fits_on_paper(), "{}: {}", mistake.name, found.puzzle);
        }
    }
}

#[test]
fn each_tornado_mistake_is_named_on_a_case_that_fits_on_paper() {
    assert_each_mistake_is_named::<Tornado>();
}

#[test]
fn each_fireball_mistake_is_named_on_a_case_that_fits_on_paper() {
    assert_each_mistake_is_named::<Fireball>();
}

#[test]
fn a_right_program_has_no_counterexample() {
    assert!(hunt(&|puzzle: &Tornado| Some(puzzle.right_answer())).is_none());
    assert!(hunt(&|puzzle: &Fireball| Some(puzzle.right_answer())).is_none());
}

fn assert_blunt_faults_get_no_name<P: Huntable>() {
    let behaviours: [Behaviour<'_, P>; 4] =
        [&|_| Some(0), &|_| None, &|puzzle| Some(puzzle.right_answer() + 1), &|puzzle| {
            (puzzle.dimensions().n < 40).then(|| puzzle.right_answer())
        }];
    for (index, behaviour) in behaviours.into_iter().enumerate() {
        assert_eq!(hunt(behaviour).unwrap().1.cause, Cause::Unknown, "behaviour {index}");
    }
}

#[test]
fn constant_output_constant_crashes_and_failures_on_large_grids_get_no_name() {
    assert_blunt_faults_get_no_name::<Tornado>();
    assert_blunt_faults_get_no_name::<Fireball>();
}

#[test]
fn crashes_that_only_resemble_a_catalogued_one_get_no_name() {
    let triggers: [fn(&Fireball) -> bool; 8] = [
        |puzzle| (3..=4).contains(&puzzle.balls().len()) && puzzle.steps() == 1,
        |puzzle| puzzle.balls().len() > 1_000,
        |puzzle| puzzle.balls().len() > 10,
        |puzzle| puzzle.steps() > 1,
        |puzzle| puzzle.balls().iter().any(|ball| ball.speed > puzzle.size().into()),
        |puzzle| puzzle.balls().iter().any(|ball| ball.speed > 500),
        |puzzle| puzzle.balls().iter().any(|ball| ball.direction == 7),
        |puzzle| {
            puzzle.right_answer() < puzzle.balls().iter().map(|ball| u64::from(ball.mass)).sum()
        },
    ];
    for (index, crashes) in triggers.into_iter().enumerate() {
        let (_, found) = hunt(&|puzzle| (!crashes(puzzle)).then(|| puzzle.right_answer())).unwrap();
        assert_eq!(found.cause, Cause::Unknown, "trigger {index}");
    }
}

#[test]
fn a_crash_with_a_second_mistake_behind_it_gets_no_name() {
    for crash in ["negative-wrap", "room-for-too-few"].map(usual_slip::<Fireball>) {
        for name in ["parity-of-sum", "massless-balls-kept", "speed-reduced-on-input"] {
            let second = usual_slip::<Fireball>(name);
            let both = |puzzle: &Fireball| acting(crash, puzzle).and(acting(second, puzzle));
            assert_eq!(hunt(&both).unwrap().1.cause, Cause::Unknown, "{crash:?} and {name}");
        }
    }
}

#[test]
fn a_failure_on_large_grids_shrinks_to_the_least_size_that_fails() {
    let (puzzle, _) =
        hunt(&|puzzle: &Tornado| (puzzle.size() <= 100).then(|| puzzle.right_answer())).unwrap();
    assert_eq!(puzzle.bulk(), [101, 0, 0, 0]);
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    let wrong_if_large = |puzzle: &Tornado| match puzzle.bulk() {
        [5, 1..=3, ..] => None,
        [size, ..] if size >= 5 => Some(puzzle.right_answer() + 1),
        _ => Some(puzzle.right_answer()),
    };
    let (puzzle, found) = hunt(&wrong_if_large).unwrap();
    assert_eq!((puzzle.size(), found.reply.verdict), (5, Verdict::WrongAnswer));
}

#[test]
fn the_docs_describe_every_mistake_and_give_a_measured_hunt_for_it() {
    let page = include_str!("../../docs/finding-a-bug.md");
    let tornado = Tornado::MISTAKES.iter().map(|mistake| mistake.name);
    for name in tornado.chain(Fireball::MISTAKES.iter().map(|mistake| mistake.name)) {
        assert_eq!(page.matches(&format!("\n| `{name}` |")).count(), 2, "{name}");
    }
}
