//! Simpler fireballs that may fail in the same way.
//!
//! Most changes to a ball make it miss its meeting. So a changed ball is also tried from the
//! start that takes it to the same cell as before.

use crate::hunt::huntable::{Candidates, Tactic, ever_closer_below, ever_smaller_parts};
use crate::puzzle::fireball::{Ball, Fireball, flown};

pub const CUTS: &[Tactic<Fireball>] = &[with_fewer_steps, with_fewer_balls, on_a_smaller_grid];
pub const SIMPLIFICATIONS: &[Tactic<Fireball>] =
    &[all_at_once, with_slower_balls, with_lighter_balls];

const LEAST_SIZE: u64 = 4;
/// Masses that are easy to divide by 5, once or several times.
const ROUND_MASSES: [u32; 5] = [1, 5, 10, 25, 100];

/// The balls, the steps, the size, and the sum of all masses and speeds.
pub fn size_key(puzzle: &Fireball) -> [u64; 4] {
    let numbers = puzzle.balls().iter().map(|ball| u64::from(ball.mass + ball.speed)).sum();
    [puzzle.balls().len() as u64, puzzle.steps(), puzzle.size().into(), numbers]
}

pub fn fits_on_paper(puzzle: &Fireball) -> bool {
    puzzle.balls().len() <= 4 && puzzle.steps() <= 3
}

pub fn with_each_ball(puzzle: &Fireball, change: impl Fn(Ball) -> Ball) -> Fireball {
    Fireball::new(
        puzzle.size(),
        puzzle.steps(),
        puzzle.balls().iter().copied().map(change).collect(),
    )
}

pub fn with_ball(puzzle: &Fireball, index: usize, ball: Ball) -> Fireball {
    let mut balls = puzzle.balls().to_vec();
    balls[index] = ball;
    Fireball::new(puzzle.size(), puzzle.steps(), balls)
}

/// Drops the last steps, or else the first ones.
fn with_fewer_steps(puzzle: &Fireball) -> Candidates<'_, Fireball> {
    let shortened = move |steps: u64, skipped: u64| {
        let balls = puzzle.balls().iter().map(|&ball| flown(ball, skipped as i64, puzzle.size()));
        Fireball::new(puzzle.size(), steps, balls.collect())
    };
    let fewer = move || ever_closer_below(puzzle.steps(), 1);
    let from_later = fewer().map(move |steps| shortened(steps, puzzle.steps() - steps));
    Box::new(fewer().map(move |steps| shortened(steps, 0)).chain(from_later))
}

/// Balls that meet in the first step are neighbours in the list that is cut, and so go together.
fn with_fewer_balls(puzzle: &Fireball) -> Candidates<'_, Fireball> {
    let balls = puzzle.balls();
    let mut by_meeting: Vec<usize> = (0..balls.len()).collect();
    by_meeting.sort_by_key(|&index| {
        let landed = flown(balls[index], 1, puzzle.size());
        (landed.row, landed.column)
    });
    Box::new(ever_smaller_parts(balls.len()).map(move |part| {
        let mut kept = [&by_meeting[..part.start], &by_meeting[part.end..]].concat();
        kept.sort_unstable();
        Fireball::new(puzzle.size(), puzzle.steps(), kept.iter().map(|&at| balls[at]).collect())
    }))
}

/// Keeps the cells where the balls land in the first step, or else those where they start.
fn on_a_smaller_grid(puzzle: &Fireball) -> Candidates<'_, Fireball> {
    let sizes = ever_closer_below(puzzle.size().into(), LEAST_SIZE).map(|size| size as u16);
    Box::new(sizes.flat_map(|size| [(size, 1), (size, 0)]).map(|(size, steps)| {
        let refit = |&ball: &Ball| flown(flown(ball, steps, puzzle.size()), -steps, size);
        Fireball::new(size, puzzle.steps(), puzzle.balls().iter().map(refit).collect())
    }))
}

/// Changing all the balls together saves many runs when it works.
fn all_at_once(puzzle: &Fireball) -> Candidates<'_, Fireball> {
    let size = u32::from(puzzle.size());
    // Speeds are reduced modulo a multiple of N. With 2, 3, 4 or 12 laps, the mean speed of a merge
    // of two, three or four balls also stays the same modulo N.
    let slower = [1, 2, 3, 4, 12].into_iter().map(move |laps| {
        with_each_ball(puzzle, |ball| Ball { speed: (ball.speed - 1) % (laps * size) + 1, ..ball })
    });
    let lighter = ROUND_MASSES
        .into_iter()
        .map(|most| with_each_ball(puzzle, |ball| Ball { mass: ball.mass.min(most), ..ball }));
    Box::new(slower.chain(lighter))
}

fn with_slower_balls(puzzle: &Fireball) -> Candidates<'_, Fireball> {
    let size = puzzle.size();
    Box::new(puzzle.balls().iter().enumerate().flat_map(move |(index, &ball)| {
        let lap = u32::from(size);
        let fewer_laps = ever_closer_below(((ball.speed - 1) / lap).into(), 0)
            .map(move |laps| (ball.speed - 1) % lap + 1 + laps as u32 * lap);
        let any_lower = ever_closer_below(ball.speed.into(), 1).map(|speed| speed as u32);
        fewer_laps.chain(any_lower).map(move |speed| {
            with_ball(puzzle, index, flown(Ball { speed, ..flown(ball, 1, size) }, -1, size))
        })
    }))
}

fn with_lighter_balls(puzzle: &Fireball) -> Candidates<'_, Fireball> {
    Box::new(puzzle.balls().iter().enumerate().flat_map(move |(index, &ball)| {
        let lower = ever_closer_below(ball.mass.into(), 1).map(|mass| mass as u32);
        let masses = ROUND_MASSES.into_iter().chain(lower);
        masses.map(move |mass| with_ball(puzzle, index, Ball { mass, ..ball }))
    }))
}
