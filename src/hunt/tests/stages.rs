use std::time::Duration;

use super::pretend::{AMPLE_TIME, acting, failure, hunt, hunt_slow, names, usual_variant};
use crate::hunt::huntable::Huntable;
use crate::hunt::report::warnings;
use crate::hunt::setup::SetupProblem;
use crate::process::Verdict;
use crate::puzzle::PuzzleType;
use crate::puzzle::fireball::Fireball;
use crate::puzzle::tornado::Tornado;

#[test]
fn a_right_program_has_no_finding() {
    let tornado = hunt(&|puzzle: &Tornado| Some(puzzle.right_answer()));
    let fireball = hunt(&|puzzle: &Fireball| Some(puzzle.right_answer()));
    for outcome in [tornado, fireball] {
        assert!(outcome.failure.is_none() && outcome.setup_problem.is_none());
        assert_eq!(outcome.unfinished, []);
    }
}

#[test]
fn a_program_that_always_fails_has_a_setup_problem_and_no_counterexample() {
    let crashing = hunt(&|_: &Fireball| None);
    let off_by_one = hunt(&|puzzle: &Tornado| Some(puzzle.right_answer() + 1));
    for outcome in [crashing, off_by_one] {
        assert!(matches!(outcome.setup_problem, Some(SetupProblem::AlwaysFails { .. })));
        assert!(!outcome.failure.unwrap().is_counterexample);
    }
}

#[test]
fn a_rare_mistake_is_shown_on_a_case_that_fits_on_paper() {
    let variant = usual_variant::<Fireball>("massless-balls-kept");
    let found = failure(&|puzzle: &Fireball| acting(&[variant], puzzle));
    assert_eq!(names(&found.mistakes), ["massless-balls-kept"]);
    assert!(Fireball::inside(&found.puzzle).unwrap().fits_on_paper(), "{}", found.puzzle);
}

#[test]
fn a_failure_on_large_grids_shrinks_to_the_least_size_that_fails() {
    let found = failure(&|puzzle: &Tornado| (puzzle.size() <= 50).then(|| puzzle.right_answer()));
    assert_eq!(Tornado::inside(&found.puzzle).unwrap().size_key(), [51, 0, 0, 0]);
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    let found = failure(&|puzzle: &Tornado| match puzzle.size_key() {
        [5, 1..=3, ..] => None,
        [size, ..] if size >= 5 => Some(puzzle.right_answer() + 1),
        _ => Some(puzzle.right_answer()),
    });
    assert_eq!(found.puzzle.dimensions().n, 5);
    assert_eq!(found.reply.verdict, Verdict::WrongAnswer);
}

fn forever_if(hangs: bool) -> Duration {
    if hangs { Duration::MAX } else { Duration::ZERO }
}

#[test]
fn a_hang_on_a_small_case_is_found_though_the_time_limit_is_as_long_as_the_search() {
    let outcome = hunt_slow(|puzzle: &Tornado| forever_if(puzzle.size() == 5), AMPLE_TIME);
    // There is no room for a second run of that length.
    assert!(warnings(&outcome)[0].contains("time ran out while shrinking"));
    let found = outcome.failure.unwrap();
    assert_eq!(found.puzzle.dimensions().n, 5);
    assert_eq!((found.reply.verdict, found.reply.wall), (Verdict::TimeLimit, AMPLE_TIME));
}

#[test]
fn a_slow_small_case_within_the_time_limit_is_no_finding() {
    let duration = |puzzle: &Tornado| Duration::from_secs(if puzzle.size() == 5 { 9 } else { 0 });
    let outcome = hunt_slow(duration, AMPLE_TIME);
    assert!(outcome.failure.is_none() && warnings(&outcome).is_empty());
}

#[test]
fn a_curated_case_that_the_search_cuts_off_is_a_warning_and_no_finding() {
    let outcome = hunt_slow(|puzzle: &Tornado| forever_if(puzzle.size() > 50), 2 * AMPLE_TIME);
    assert!(outcome.failure.is_none());
    assert!(warnings(&outcome)[0].contains("before the curated cases were done"));
}
