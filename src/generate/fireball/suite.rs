//! The curated fireball cases, and random ones in the same vein.

use super::case_builder::CaseBuilder;
use crate::generate::suite::SuiteGroup;
use crate::puzzle::fireball::{Ball, Fireball};
use crate::rng::CaseRng;

/// Sets these random streams apart from those of generated cases.
const DOMAIN: u32 = 3;

pub const GROUPS: &[SuiteGroup<Fireball>] = &[
    SuiteGroup {
        name: "one-merge",
        about: "Two, three or four balls meet in the only step: the new mass, and the number of steps.",
        make: || {
            scenes(1, [2, 3, 4], |draws, balls| {
                CaseBuilder::new(5, draws).speeds(1..=3).meetings(1, balls).lasting(1)
            })
        },
    },
    SuiteGroup {
        name: "witness",
        about: "Balls meet, with each mix of odd and even directions, and another is aimed at one \
                of the pieces. A wrong speed or direction makes it miss.",
        make: || {
            let mixes: [&[u8]; 8] = [
                &[1, 1, 1],
                &[0, 1],
                &[0, 1, 1],
                &[0, 0],
                &[0, 0, 1],
                &[1, 1],
                &[0, 0, 0],
                &[0, 1, 0],
            ];
            scenes(2, mixes, |draws, mix| {
                CaseBuilder::new(7, draws).speeds(1..=40).meeting(mix).witness(2).lasting(2)
            })
        },
    },
    SuiteGroup {
        name: "light",
        about: "Masses so small that merges leave nothing, among heavy balls that cross the cells \
                where the vanished ones would be.",
        make: || {
            scenes(3, [(4, 2, 3), (5, 4, 5), (4, 1, 2), (6, 9, 8)], |draws, (size, most, steps)| {
                let light = CaseBuilder::new(size, draws).masses(1..=most).meetings(3, 2);
                light.masses(500..=1_000).strays(3).lasting(steps)
            })
        },
    },
    SuiteGroup {
        name: "small-dense",
        about: "Small grids that are crowded with heavy balls for a few steps, where almost any \
                wrong rule changes the answer.",
        make: || {
            let sizes = [(4, 16, 2), (5, 20, 4), (7, 49, 5), (6, 18, 3), (9, 60, 10)];
            scenes(4, sizes, |draws, (size, balls, steps)| {
                CaseBuilder::new(size, draws).strays(balls).lasting(steps)
            })
        },
    },
    SuiteGroup {
        name: "extremes",
        about: "No balls; one ball at the limits of every value; masses that add up to just under \
                and just 5; and the greatest speed on the smallest grid.",
        make: || {
            let fastest = |draws: &mut CaseRng, size| {
                let scene = CaseBuilder::new(size, draws).masses(1_000..=1_000).speeds(999..=1_000);
                scene.strays(12).lasting(3)
            };
            let mut cases = vec![
                listed(4, 1, &[]),
                listed(4, 1, &[[1, 1, 2, 1, 2], [1, 3, 2, 1, 6], [3, 1, 2, 1, 2], [3, 3, 3, 1, 6]]),
                listed(4, 2, &[[1, 1, 1_000, 1_000, 7]]),
                listed(4, 3, &[[4, 4, 1, 1, 3]]),
            ];
            cases.extend(scenes(5, [4, 7], fastest));
            cases
        },
    },
    SuiteGroup {
        name: "near-miss",
        about: "Balls that land where others start, swap places or cross paths, and must not merge.",
        make: || {
            let in_turn = [[2, 1, 300, 1, 2], [2, 2, 500, 1, 2], [2, 3, 700, 1, 2]];
            let swapping = [[1, 2, 400, 1, 4], [2, 2, 600, 1, 0]];
            let crossing = [[3, 1, 400, 4, 2], [1, 3, 600, 4, 4], [3, 5, 800, 3, 6]];
            vec![
                listed(6, 1, &in_turn),
                listed(6, 1, &crossing),
                convoy(2),
                listed(6, 1, &swapping),
            ]
        },
    },
    SuiteGroup {
        name: "crowd",
        about: "Many balls in one cell, for sums, counts and room in a cell.",
        make: || {
            scenes(6, [(7, 6), (9, 24), (50, 150)], |draws, (size, balls)| {
                CaseBuilder::new(size, draws).meetings(1, balls).witness(2).lasting(3)
            })
        },
    },
    SuiteGroup {
        name: "growth",
        about: "More balls than cells: full grids that meet in pairs, and four balls that double in \
                each of three steps.",
        make: || {
            let doubling =
                [[3, 2, 900, 2, 7], [3, 3, 800, 5, 2], [4, 1, 700, 1, 7], [1, 4, 600, 4, 2]];
            vec![paired(4, 2), paired(50, 2), listed(4, 3, &doubling), paired(10, 6), paired(40, 1)]
        },
    },
    SuiteGroup {
        name: "long",
        about: "Meetings that come late, and up to 1,000 steps, for solutions that stop early.",
        make: || {
            let sizes = [(13, 12, 12), (4, 3, 1_000), (47, 45, 120), (50, 49, 1_000)];
            scenes(7, sizes, |draws, (size, meeting, steps)| {
                CaseBuilder::new(size, draws).strays(2).witness(meeting).lasting(steps)
            })
        },
    },
    SuiteGroup {
        name: "medium",
        about: "Random balls on grids of middling size, sparse and full.",
        make: || {
            scenes(
                8,
                [(20, 400, 30), (31, 100, 200), (49, 1_200, 20)],
                |draws, (size, balls, steps)| {
                    CaseBuilder::new(size, draws).masses(1..=1_000).strays(balls).lasting(steps)
                },
            )
        },
    },
    SuiteGroup {
        name: "largest",
        about: "N = 50, M = 2,500 and K = 1,000: random balls, and a convoy that never meets and so \
                takes the most moves.",
        make: || {
            let mut cases = scenes(9, [2_500], |draws, balls| {
                CaseBuilder::new(50, draws).strays(balls).lasting(1_000)
            });
            cases.push(convoy(1_000));
            cases
        },
    },
];

pub fn probe(draws: &mut CaseRng) -> Fireball {
    let lap = draws.within(4..=9);
    // On a roomy grid, slow balls meet without crossing an edge.
    let settings = [(lap, 2), (3 * lap, 2), (lap, lap), (lap, lap), (lap, 4 * lap), (lap, 1_000)];
    let (size, fastest) = settings[draws.below(6) as usize];
    let [kind, balls, steps] = [0..=11, 2..=3, 2..=3].map(|range| draws.within(range));
    let (balls, many) = (balls as usize, draws.within(4..=lap * lap) as usize);
    let scene = CaseBuilder::new(size as u16, draws).speeds(1..=fastest);
    match kind {
        0 => scene.masses(1..=1_000).strays(balls - 1).lasting(steps - 1),
        1 => scene.meetings(1, balls + many % 3).lasting(1),
        2 => scene.strays(1).follower().lasting(steps - 1),
        3..=5 => scene.meetings(1, balls).witness(steps).lasting(steps),
        6 => scene.masses(1..=3).meetings(1, 2).masses(5..=99).strays(2).lasting(steps),
        // The light pairs vanish, so that the later merges never bring the count above M.
        7 => {
            let light = scene.masses(1..=2).meetings(4, 2);
            light.masses(200..=1_000).meetings(1, balls).witness(2).lasting(steps)
        }
        8 => scene.meetings(many / 4, 2).lasting(steps - 1),
        9 => scene.masses(1..=30).strays(many).lasting(steps),
        _ => scene.strays(many).lasting(steps * balls as u64 - 2),
    }
}

/// A case for each of `settings`. Each family has a `seed` of its own.
fn scenes<T>(
    seed: u64,
    settings: impl IntoIterator<Item = T>,
    make: impl Fn(&mut CaseRng, T) -> Fireball,
) -> Vec<Fireball> {
    let case = |(number, setting)| make(&mut CaseRng::new(seed, DOMAIN, number), setting);
    (0..).zip(settings).map(case).collect()
}

/// From a line of input.
fn ball([row, column, mass, speed, direction]: [u16; 5]) -> Ball {
    let (mass, speed, direction) = (mass.into(), speed.into(), direction as u8);
    Ball { row: row - 1, column: column - 1, mass, speed, direction }
}

fn listed(size: u16, steps: u64, lines: &[[u16; 5]]) -> Fireball {
    Fireball::new(size, steps, lines.iter().copied().map(ball).collect())
}

/// `ball_at` gets each row and column, counted from 1.
fn full(size: u16, steps: u64, ball_at: impl Fn(u16, u16) -> Ball) -> Fireball {
    let balls = (0..size * size).map(|cell| ball_at(cell / size + 1, cell % size + 1));
    Fireball::new(size, steps, balls.collect())
}

/// The largest grid, full of balls that all fly alike.
fn convoy(steps: u64) -> Fireball {
    full(50, steps, |row, column| ball([row, column, 1_000, 1, 7]))
}

/// On a grid of even size, each ball in an odd column lands with its neighbour to the right.
fn paired(size: u16, steps: u64) -> Fireball {
    full(size, steps, |row, column| {
        ball([row, column, 1_000 - 7 * row - column, 1 + column % 2, 2])
    })
}
