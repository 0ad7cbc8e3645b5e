//! Fireballs for the diagnosis, and for testing a condition.

use std::ops::RangeInclusive;

use super::shrink::{with_ball, with_each_ball};
use crate::generate::Curated;
use crate::hunt::cases::Stream;
use crate::puzzle::OFFICIAL_MAX_VALUE;
use crate::puzzle::fireball::format::{OFFICIAL_MAX_SIZE, OFFICIAL_MAX_STEPS, OFFICIAL_MIN_SIZE};
use crate::puzzle::fireball::{Ball, Fireball, flown};
use crate::rng::CaseRng;

/// A varied case has fewer steps if it would need more cell visits and ball moves than this.
const MOST_EFFORT: u64 = 30_000;
const OPENING_PROBES: usize = 16;
const EAST: u8 = 2;
const WEST: u8 = 6;

/// First crowded grids, where every rule affects the answer. Then the two largest sizes, which tell
/// an array that is one too small from a mistake that only needs many balls. Then sparse cases,
/// where few rules apply at a time.
pub fn opening_questions() -> Vec<Fireball> {
    let rng = &mut Stream::OpeningQuestions.rng(0, 0);
    let crowded = [(5, 12, 3), (4, 9, 2), (7, 30, 4), (6, 10, 5)];
    let largest =
        [(50, 300, 2), (49, 300, 2), (49, 2_401, 1), (50, 100, 1), (50, 150, 1), (50, 200, 1)];
    let ranges = BallRanges::of(1..=OFFICIAL_MAX_VALUE, 1..=OFFICIAL_MAX_VALUE);
    let mut questions = Vec::new();
    for (size, count, steps) in crowded.into_iter().chain(largest) {
        questions.push(scattered(size, count, steps, &ranges, rng));
    }
    questions.extend([1, 2, 4, 6].map(|pairs| dying(7, pairs, rng)));
    for _ in 0..OPENING_PROBES {
        questions.push(Fireball::probe(rng));
    }
    questions
}

/// The largest grid, full of balls that all fly east and so never meet, for long enough that a
/// program's time is no longer that of its start.
pub fn full_grid_flying_east(speed: u32) -> Fireball {
    let ball = |cell| Ball {
        row: cell / OFFICIAL_MAX_SIZE,
        column: cell % OFFICIAL_MAX_SIZE,
        mass: 1,
        speed,
        direction: EAST,
    };
    Fireball::new(OFFICIAL_MAX_SIZE, 300, (0..OFFICIAL_MAX_SIZE.pow(2)).map(ball).collect())
}

pub fn varied(rng: &mut CaseRng) -> Fireball {
    if rng.below(3) == 0 {
        return Fireball::probe(rng);
    }
    let size = match rng.below(10) {
        0 => rng.within(48..=OFFICIAL_MAX_SIZE.into()),
        1 => rng.within(10..=OFFICIAL_MAX_SIZE.into()),
        _ => rng.within(OFFICIAL_MIN_SIZE.into()..=9),
    } as u16;
    if rng.below(20) == 0 {
        return dying(size, rng.within(1..=4) as u16, rng);
    }
    let cells = u64::from(size).pow(2);
    let count = match rng.below(10) {
        0 => cells,
        1..=3 => rng.within(0..=6),
        _ => rng.within(cells / 4..=cells),
    };
    let most_steps = *rng.choose(&[1, 3, 3, 5, 5, 10, 30, OFFICIAL_MAX_STEPS]);
    let steps = rng.within(1..=most_steps.min(MOST_EFFORT / (cells + 4 * count)).max(1));
    scattered(size, count as usize, steps, &BallRanges::drawn(size, rng), rng)
}

/// The same puzzle with one thing changed, or other balls under the same header.
pub fn relative(puzzle: &Fireball, rng: &mut CaseRng) -> Fireball {
    let size = puzzle.size();
    let steps = puzzle.steps();
    let balls = puzzle.balls();
    let ranges = BallRanges::drawn(size, rng);
    let other = ranges.ball_in(rng.below(u64::from(size).pow(2)) as u16, size, rng);
    let chosen = rng.below(balls.len() as u64) as usize;
    let by_one = if rng.below(2) == 0 { 1 } else { -1 };
    match rng.below(12) {
        0 => Fireball::new(size, steps.saturating_add_signed(by_one), balls.to_vec()),
        1 => resized(puzzle, size.saturating_add_signed(by_one as i16)),
        2 | 3 => scattered(size, balls.len(), steps, &ranges, rng),
        4 => Fireball::new(size, steps, [balls, &[other]].concat()),
        // Every ball meets the same others, in other cells.
        5 => with_each_ball(puzzle, |ball| Ball {
            row: (ball.row + other.row) % size,
            column: (ball.column + other.column) % size,
            ..ball
        }),
        6 => with_each_ball(puzzle, |ball| turned_right(ball, size)),
        _ if balls.is_empty() => {
            scattered(other.row.max(OFFICIAL_MIN_SIZE), 0, other.mass.into(), &ranges, rng)
        }
        7 => Fireball::new(size, steps, [&balls[..chosen], &balls[chosen + 1..]].concat()),
        8 | 9 => with_ball(puzzle, chosen, Ball { mass: other.mass, ..balls[chosen] }),
        // The changed ball starts wherever it must to land where it did.
        change => {
            let landed = flown(balls[chosen], 1, size);
            let changed = match change {
                10 => Ball { speed: other.speed, ..landed },
                _ => Ball { direction: other.direction, ..landed },
            };
            with_ball(puzzle, chosen, flown(changed, -1, size))
        }
    }
}

/// Keeps the cells where the balls land in the first step.
fn resized(puzzle: &Fireball, size: u16) -> Fireball {
    // Relatives have relatives of their own, so the grid could otherwise shrink to nothing.
    let size = size.clamp(OFFICIAL_MIN_SIZE, OFFICIAL_MAX_SIZE);
    let refit = |&ball: &Ball| flown(flown(ball, 1, puzzle.size()), -1, size);
    Fireball::new(size, puzzle.steps(), puzzle.balls().iter().map(refit).collect())
}

/// The ball after the whole grid has made a quarter turn.
fn turned_right(ball: Ball, size: u16) -> Ball {
    Ball {
        row: ball.column,
        column: size - 1 - ball.row,
        direction: (ball.direction + 2) % 8,
        ..ball
    }
}

struct BallRanges {
    masses: RangeInclusive<u64>,
    speeds: RangeInclusive<u64>,
    directions: &'static [u8],
}

impl BallRanges {
    fn of(masses: RangeInclusive<u64>, speeds: RangeInclusive<u64>) -> Self {
        Self { masses, speeds, directions: &[0, 1, 2, 3, 4, 5, 6, 7] }
    }

    fn drawn(size: u16, rng: &mut CaseRng) -> Self {
        let size = u64::from(size);
        let masses =
            rng.choose(&[1..=1_000, 1..=1_000, 200..=1_000, 900..=1_000, 1..=30, 1..=4]).clone();
        let fastest = *rng.choose(&[1, 2, size - 1, size, 3 * size, 1_000, 1_000]);
        let any = Self::of(masses, 1..=fastest);
        match rng.below(14) {
            0 => Self { directions: &[0, 2, 4, 6], ..any },
            1 => Self { directions: &[1, 3, 5, 7], ..any },
            // These never go up or left.
            2 => Self { directions: &[2, 3, 4], ..any },
            // These fly side by side, and never meet.
            3 => {
                let direction = rng.below(8) as usize;
                let speed = rng.within(any.speeds.clone());
                Self {
                    directions: &any.directions[direction..=direction],
                    speeds: speed..=speed,
                    ..any
                }
            }
            _ => any,
        }
    }

    /// `cell` is counted row after row.
    fn ball_in(&self, cell: u16, size: u16, rng: &mut CaseRng) -> Ball {
        Ball {
            row: cell / size,
            column: cell % size,
            mass: rng.within(self.masses.clone()) as u32,
            speed: rng.within(self.speeds.clone()) as u32,
            direction: *rng.choose(self.directions),
        }
    }
}

/// Light balls that meet in pairs and vanish in the first step, each pair in a row of its own.
fn dying(size: u16, pairs: u16, rng: &mut CaseRng) -> Fireball {
    let mut balls = Vec::new();
    for row in 0..pairs {
        let column = rng.below(size.into()) as u16;
        for direction in [EAST, WEST] {
            let met = Ball { row, column, mass: rng.within(1..=2) as u32, speed: 1, direction };
            balls.push(flown(met, -1, size));
        }
    }
    Fireball::new(size, rng.within(1..=3), balls)
}

/// `count` balls in different cells, or as many as there is room for.
fn scattered(
    size: u16,
    count: usize,
    steps: u64,
    ranges: &BallRanges,
    rng: &mut CaseRng,
) -> Fireball {
    let mut free: Vec<u16> = (0..size * size).collect();
    let mut balls = Vec::new();
    while balls.len() < count && !free.is_empty() {
        let cell = free.swap_remove(rng.below(free.len() as u64) as usize);
        balls.push(ranges.ball_in(cell, size, rng));
    }
    Fireball::new(size, steps, balls)
}
