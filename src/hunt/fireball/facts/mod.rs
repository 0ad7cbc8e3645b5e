//! What can be said of a fireball and its right solution.

mod flight;
mod meeting;
mod replay;
mod step;

use self::replay::Replay;
use crate::hunt::condition::{Fact, Facts};
use crate::puzzle::fireball::{Ball, Fireball};

pub fn of(puzzle: &Fireball) -> Facts {
    let replay = Replay::of(puzzle);
    let mut of_the_whole = of_the_input(puzzle);
    of_the_whole.extend(replay.facts());
    Facts { of_the_whole, records: replay.records() }
}

/// What can be said without solving it.
fn of_the_input(puzzle: &Fireball) -> Vec<Fact> {
    let balls = puzzle.balls();
    let size = u64::from(puzzle.size());
    let count = balls.len() as u64;
    let steps = puzzle.steps();
    let most = |value: fn(&Ball) -> u32| balls.iter().map(value).max().unwrap_or(0).into();
    let least = |value: fn(&Ball) -> u32| balls.iter().map(value).min().unwrap_or(u32::MAX).into();
    let starts_in = |line: u16| balls.iter().any(|ball| ball.row == line || ball.column == line);
    let is_in_order = balls.is_sorted_by_key(|ball| (ball.row, ball.column));
    vec![
        Fact::amount("N", size),
        Fact::amount("M", count),
        Fact::amount("K", steps),
        Fact::statement("N is even", size % 2 == 0),
        Fact::statement("N is odd", size % 2 == 1),
        Fact::statement("N is not a power of 2", !size.is_power_of_two()),
        Fact::statement("K is even", steps.is_multiple_of(2)),
        Fact::statement("K is odd", steps % 2 == 1),
        Fact::statement("every cell starts with a ball", count == size * size),
        Fact::statement("M is more than N", count > size),
        Fact::statement("M is less than N", count < size),
        Fact::statement("M differs from N", count != size),
        Fact::statement("K is more than N", steps > size),
        Fact::statement("K is at least N", steps >= size),
        Fact::statement("K is more than M", steps > count),
        Fact::statement("K is less than M", steps < count),
        Fact::statement("a ball starts in row or column 1", starts_in(0)),
        Fact::statement("a ball starts in row or column N", starts_in(puzzle.size() - 1)),
        Fact::statement("the balls are not listed row by row", !is_in_order),
        Fact::amount("the largest mass at the start", most(|ball| ball.mass)),
        Fact::amount("the least mass at the start", least(|ball| ball.mass)),
        Fact::amount(
            "the total mass at the start",
            balls.iter().map(|it| u64::from(it.mass)).sum(),
        ),
        Fact::amount("the largest speed", most(|ball| ball.speed)),
        Fact::amount("the least speed", least(|ball| ball.speed)),
    ]
}
