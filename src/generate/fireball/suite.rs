//! The curated fireball cases, and random ones built in the same way.
//!
//! A stored manifest names a case by its number in this list, so a case never changes and new
//! groups go at the end.

use super::case_builder::CaseBuilder;
use crate::generate::family::SuiteGroup;
use crate::puzzle::fireball::{Ball, Fireball};
use crate::rng::CaseRng;

/// Sets these random streams apart from those of generated cases.
const DOMAIN: u32 = 3;
const EAST: u16 = 2;
const NORTH_WEST: u16 = 7;

pub const GROUPS: &[SuiteGroup<Fireball>] = &[
    SuiteGroup {
        name: "one-merge",
        about: "Two, three or four balls meet in the only step: the new mass, and the number of steps.",
        make: one_merge,
    },
    SuiteGroup {
        name: "witness",
        about: "Balls meet, with each mix of odd and even directions, and another is aimed at one \
                of the pieces. A wrong speed or direction makes it miss.",
        make: witness,
    },
    SuiteGroup {
        name: "light",
        about: "Masses so small that merges leave nothing, among heavy balls that cross the cells \
                where the vanished ones would be.",
        make: light,
    },
    SuiteGroup {
        name: "small-dense",
        about: "Small grids that are crowded with heavy balls for a few steps, where almost any \
                wrong rule changes the answer.",
        make: small_dense,
    },
    SuiteGroup {
        name: "extremes",
        about: "No balls; one ball at the limits of every value; masses that add up to just under \
                and just 5; and the greatest speed on the smallest grid.",
        make: extremes,
    },
    SuiteGroup {
        name: "near-miss",
        about: "Balls that land where others start, swap places or cross paths, and must not merge.",
        make: near_miss,
    },
    SuiteGroup {
        name: "crowd",
        about: "Many balls in one cell, for sums, counts and room in a cell.",
        make: crowd,
    },
    SuiteGroup {
        name: "growth",
        about: "More balls than cells: full grids that meet in pairs, and four balls that double in \
                each of three steps.",
        make: growth,
    },
    SuiteGroup {
        name: "long",
        about: "Meetings that come late, and up to 1,000 steps, for solutions that stop early.",
        make: long,
    },
    SuiteGroup {
        name: "medium",
        about: "Random balls on grids of middling size, sparse and full.",
        make: medium,
    },
    SuiteGroup {
        name: "largest",
        about: "N = 50, M = 2,500 and K = 1,000: random balls, and a convoy that never meets and so \
                takes the most moves.",
        make: largest,
    },
    SuiteGroup {
        name: "dying",
        about: "Small puzzles in which every ball is gone before the last step, or in it, for \
                solutions that mishandle an empty list.",
        make: dying,
    },
    SuiteGroup {
        name: "fastest",
        about: "A full grid that never meets, at speed 999 for 1,000 steps, for solutions that move \
                a ball one cell at a time.",
        make: fastest,
    },
];

fn one_merge() -> Vec<Fireball> {
    drawn(1, [2, 3, 4], |rng, balls| {
        CaseBuilder::new(5, rng).speeds(1..=3).meetings(1, balls).lasting(1)
    })
}

fn witness() -> Vec<Fireball> {
    // For each ball of the meeting, 1 if its direction is odd.
    let mixes: [&[u8]; 8] =
        [&[1, 1, 1], &[0, 1], &[0, 1, 1], &[0, 0], &[0, 0, 1], &[1, 1], &[0, 0, 0], &[0, 1, 0]];
    drawn(2, mixes, |rng, mix| {
        CaseBuilder::new(7, rng).speeds(1..=40).meeting(mix).witness(2).lasting(2)
    })
}

fn light() -> Vec<Fireball> {
    drawn(3, [(4, 2, 3), (5, 4, 5), (4, 1, 2), (6, 9, 8)], |rng, (size, heaviest, steps)| {
        let light_pairs = CaseBuilder::new(size, rng).masses(1..=heaviest).meetings(3, 2);
        light_pairs.masses(500..=1_000).strays(3).lasting(steps)
    })
}

fn small_dense() -> Vec<Fireball> {
    let headers = [(4, 16, 2), (5, 20, 4), (7, 49, 5), (6, 18, 3), (9, 60, 10)];
    drawn(4, headers, |rng, (size, balls, steps)| {
        CaseBuilder::new(size, rng).strays(balls).lasting(steps)
    })
}

fn extremes() -> Vec<Fireball> {
    let sums_of_4_and_5 = [[1, 1, 2, 1, 2], [1, 3, 2, 1, 6], [3, 1, 2, 1, 2], [3, 3, 3, 1, 6]];
    let mut cases = vec![
        listed(4, 1, &[]),
        listed(4, 1, &sums_of_4_and_5),
        listed(4, 2, &[[1, 1, 1_000, 1_000, 7]]),
        listed(4, 3, &[[4, 4, 1, 1, 3]]),
    ];
    cases.extend(drawn(5, [4, 7], |rng, size| {
        CaseBuilder::new(size, rng).masses(1_000..=1_000).speeds(999..=1_000).strays(12).lasting(3)
    }));
    cases
}

fn near_miss() -> Vec<Fireball> {
    let in_single_file = [[2, 1, 300, 1, 2], [2, 2, 500, 1, 2], [2, 3, 700, 1, 2]];
    let crossing = [[3, 1, 400, 4, 2], [1, 3, 600, 4, 4], [3, 5, 800, 3, 6]];
    let swapping = [[1, 2, 400, 1, 4], [2, 2, 600, 1, 0]];
    vec![
        listed(6, 1, &in_single_file),
        listed(6, 1, &crossing),
        convoy(1, NORTH_WEST, 2),
        listed(6, 1, &swapping),
    ]
}

fn crowd() -> Vec<Fireball> {
    drawn(6, [(7, 6), (9, 24), (50, 150)], |rng, (size, balls)| {
        CaseBuilder::new(size, rng).meetings(1, balls).witness(2).lasting(3)
    })
}

fn growth() -> Vec<Fireball> {
    let doubling = [[3, 2, 900, 2, 7], [3, 3, 800, 5, 2], [4, 1, 700, 1, 7], [1, 4, 600, 4, 2]];
    vec![paired(4, 2), paired(50, 2), listed(4, 3, &doubling), paired(10, 6), paired(40, 1)]
}

fn long() -> Vec<Fireball> {
    let settings = [(13, 12, 12), (4, 3, 1_000), (47, 45, 120), (50, 49, 1_000)];
    drawn(7, settings, |rng, (size, step_of_the_meeting, steps)| {
        CaseBuilder::new(size, rng).strays(2).witness(step_of_the_meeting).lasting(steps)
    })
}

fn medium() -> Vec<Fireball> {
    drawn(8, [(20, 400, 30), (31, 100, 200), (49, 1_200, 20)], |rng, (size, balls, steps)| {
        CaseBuilder::new(size, rng).masses(1..=1_000).strays(balls).lasting(steps)
    })
}

fn largest() -> Vec<Fireball> {
    let mut cases =
        drawn(9, [2_500], |rng, balls| CaseBuilder::new(50, rng).strays(balls).lasting(1_000));
    cases.push(convoy(1, NORTH_WEST, 1_000));
    cases
}

fn dying() -> Vec<Fireball> {
    let light_pair = [[1, 1, 2, 1, 2], [1, 3, 2, 1, 6]];
    let pair_that_meets_in_step_2 = [[2, 1, 1, 1, 2], [2, 5, 3, 1, 6]];
    // They become four balls of mass 1, which meet in pairs across the edges in step 2.
    let pair_whose_pieces_die = [[2, 1, 4, 2, 2], [4, 3, 5, 2, 0]];
    let mut cases = vec![
        listed(4, 2, &light_pair),
        listed(7, 4, &pair_that_meets_in_step_2),
        listed(4, 3, &pair_whose_pieces_die),
        listed(4, 1, &light_pair),
    ];
    cases.extend(drawn(10, [(6, 3, 5), (9, 8, 1_000)], |rng, (size, pairs, steps)| {
        CaseBuilder::new(size, rng).masses(1..=1).meetings(pairs, 2).lasting(steps)
    }));
    cases
}

fn fastest() -> Vec<Fireball> {
    vec![convoy(999, EAST, 1_000)]
}

/// A case for each of `settings`. Each group has a `seed` of its own.
fn drawn<T>(
    seed: u64,
    settings: impl IntoIterator<Item = T>,
    make: impl Fn(&mut CaseRng, T) -> Fireball,
) -> Vec<Fireball> {
    let case = |(number, setting)| make(&mut CaseRng::new(seed, DOMAIN, number), setting);
    (0..).zip(settings).map(case).collect()
}

/// A ball's line of input: row and column from 1, mass, speed and direction.
type BallLine = [u16; 5];

fn listed(size: u16, steps: u64, lines: &[BallLine]) -> Fireball {
    Fireball::new(size, steps, lines.iter().copied().map(ball).collect())
}

/// The largest grid, full of balls that all fly alike and so never meet.
fn convoy(speed: u16, direction: u16, steps: u64) -> Fireball {
    full(50, steps, |row, column| [row, column, 1_000, speed, direction])
}

/// A full grid of even size. All fly east, those in odd columns at speed 2 and the others at
/// speed 1, so that each lands with a neighbour.
fn paired(size: u16, steps: u64) -> Fireball {
    full(size, steps, |row, column| [row, column, 1_000 - 7 * row - column, 1 + column % 2, 2])
}

/// `line_for` gets each row and column, counted from 1.
fn full(size: u16, steps: u64, line_for: impl Fn(u16, u16) -> BallLine) -> Fireball {
    let lines = (0..size * size).map(|cell| line_for(cell / size + 1, cell % size + 1));
    Fireball::new(size, steps, lines.map(ball).collect())
}

fn ball([row, column, mass, speed, direction]: BallLine) -> Ball {
    Ball {
        row: row - 1,
        column: column - 1,
        mass: mass.into(),
        speed: speed.into(),
        direction: direction as u8,
    }
}

/// A small random puzzle, built like the curated ones.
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
        // The light pairs vanish first, so later merges never raise the number of balls above M.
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
