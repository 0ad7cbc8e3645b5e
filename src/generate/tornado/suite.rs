//! The curated tornado cases, and random ones in the same vein.

use crate::generate::suite::SuiteGroup;
use crate::puzzle::Workspace;
use crate::puzzle::tornado::Tornado;
use crate::rng::CaseRng;

/// Sets these random streams apart from those of generated cases.
const DOMAIN: u32 = 2;

pub const GROUPS: &[SuiteGroup<Tornado>] = &[
    SuiteGroup {
        name: "one-heap",
        about: "Sand in one cell of the smallest grid, for each cell in the order of the walk: \
                every heading, and both ends of the spiral.",
        make: || {
            (1..9).map(|heap| by_visit(3, |visit| if visit == heap { 987 } else { 0 })).collect()
        },
    },
    SuiteGroup {
        name: "small-dense",
        about: "Small grids full of random sand, where shares pile onto one another and any wrong \
                offset or percentage reaches the edge.",
        make: || {
            [5, 3, 7, 9, 13, 21].map(|size| drawn(size, |draws, _| draws.below(1_001))).to_vec()
        },
    },
    SuiteGroup {
        name: "rounding",
        about: "Amounts at which a share is exactly whole, one grain short of that, or exactly a \
                half, and amounts too small to give any share.",
        make: || {
            let amounts: [fn(&mut CaseRng, usize) -> u64; 5] = [
                |draws, _| 100 * draws.within(1..=10) - 1,
                |draws, _| 100 * draws.below(10) + 50,
                |draws, _| draws.below(10),
                |draws, _| 100 * draws.within(1..=10),
                |draws, _| draws.within(5..=25),
            ];
            amounts.map(|amount| drawn(5, amount)).to_vec()
        },
    },
    SuiteGroup {
        name: "extremes",
        about: "No sand, the most sand, and one grain in every cell.",
        make: || [(3, 0), (5, 1_000), (7, 1), (3, 1_000)].map(level).to_vec(),
    },
    SuiteGroup {
        name: "one-ring",
        about: "Sand in one ring only. The outer two spill directly; an inner one must be carried \
                across empty cells.",
        make: || [(7, 3), (7, 2), (9, 1), (15, 7)].map(one_ring).to_vec(),
    },
    SuiteGroup {
        name: "sparse",
        about: "A few heaps among empty cells, for solutions that stop or skip where there is no sand.",
        make: || [7, 11, 19].map(|size| drawn(size, |draws, _| now_and_then(draws, 8))).to_vec(),
    },
    SuiteGroup {
        name: "medium",
        about: "Sizes just past 50, 100 and 256, for arrays and counters that are too small.",
        make: || [101, 51, 257].map(|size| drawn(size, |draws, _| draws.below(1_001))).to_vec(),
    },
    SuiteGroup {
        name: "largest",
        about: "N = 499, with the most sand and with random sand: the longest walk, the deepest \
                recursion and the largest sums.",
        make: || vec![level((499, 1_000)), drawn(499, |draws, _| draws.below(1_001))],
    },
];

pub fn probe(draws: &mut CaseRng) -> Tornado {
    let size = [3, 3, 5, 5, 5, 7, 9, 11][draws.below(8) as usize];
    let most = [1_000, 1_000, 1_000, 120, 25][draws.below(5) as usize];
    let heaps = [1, 2, 3, size, size * size][draws.below(5) as usize];
    let mut cells = vec![0; size * size];
    for _ in 0..heaps {
        cells[draws.within(1..=(size * size - 1) as u64) as usize] = draws.within(1..=most);
    }
    by_visit(size, |visit| cells[visit])
}

/// `sand` gets each cell's place in the walk. The centre stays empty.
fn by_visit(size: usize, mut sand: impl FnMut(usize) -> u64) -> Tornado {
    let cells = (0..size * size).map(|visit| if visit == 0 { 0 } else { sand(visit) as u32 });
    Tornado::from_spiral(size, cells.collect(), &mut Workspace::default())
}

fn drawn(size: usize, sand: impl Fn(&mut CaseRng, usize) -> u64) -> Tornado {
    let mut draws = CaseRng::new(0, DOMAIN, size as u64);
    by_visit(size, |visit| sand(&mut draws, visit))
}

fn level((size, sand): (usize, u64)) -> Tornado {
    by_visit(size, |_| sand)
}

fn one_ring((size, ring): (usize, usize)) -> Tornado {
    let visits = (2 * ring - 1).pow(2)..(2 * ring + 1).pow(2);
    drawn(size, |draws, visit| if visits.contains(&visit) { draws.within(500..=1_000) } else { 0 })
}

fn now_and_then(draws: &mut CaseRng, one_in: u64) -> u64 {
    match draws.two_below(one_in, 1_000) {
        (0, sand) => sand + 1,
        _ => 0,
    }
}
