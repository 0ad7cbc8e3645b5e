//! The curated tornado cases, and random ones in the same vein.
//!
//! A stored manifest names a case by its number in this list, so a case never changes and new
//! groups go at the end.

use crate::generate::family::SuiteGroup;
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
        make: one_heap,
    },
    SuiteGroup {
        name: "small-dense",
        about: "Small grids full of random sand, where shares pile onto one another and any wrong \
                offset or percentage reaches the edge.",
        make: small_dense,
    },
    SuiteGroup {
        name: "rounding",
        about: "Amounts at which a share is exactly whole, one grain short of that, or exactly a \
                half, and amounts too small to give any share.",
        make: rounding,
    },
    SuiteGroup {
        name: "extremes",
        about: "No sand, the most sand, and one grain in every cell.",
        make: extremes,
    },
    SuiteGroup {
        name: "one-ring",
        about: "Sand in one ring only. The outer two spill directly; an inner one must be carried \
                across empty cells.",
        make: one_ring,
    },
    SuiteGroup {
        name: "sparse",
        about: "A few heaps among empty cells, for solutions that stop or skip where there is no sand.",
        make: sparse,
    },
    SuiteGroup {
        name: "medium",
        about: "Sizes just past 50, 100 and 256, for arrays and counters that are too small.",
        make: medium,
    },
    SuiteGroup {
        name: "largest",
        about: "N = 499, with the most sand and with random sand: the longest walk, the deepest \
                recursion and the largest sums.",
        make: largest,
    },
];

fn one_heap() -> Vec<Tornado> {
    let with_heap_at = |heap| by_visit(3, |visit| if visit == heap { 987 } else { 0 });
    (1..9).map(with_heap_at).collect()
}

fn small_dense() -> Vec<Tornado> {
    [5, 3, 7, 9, 13, 21].map(full_of_random_sand).to_vec()
}

fn rounding() -> Vec<Tornado> {
    vec![
        // Every share is just short of a whole number.
        drawn(5, |rng, _| 100 * rng.within(1..=10) - 1),
        // The shares of 1%, 5% and 7% end in a half.
        drawn(5, |rng, _| 100 * rng.below(10) + 50),
        // Too little for any share.
        drawn(5, |rng, _| rng.below(10)),
        // Every share is whole.
        drawn(5, |rng, _| 100 * rng.within(1..=10)),
        // Around the amounts at which the first shares appear.
        drawn(5, |rng, _| rng.within(5..=25)),
    ]
}

fn extremes() -> Vec<Tornado> {
    vec![level(3, 0), level(5, 1_000), level(7, 1), level(3, 1_000)]
}

fn one_ring() -> Vec<Tornado> {
    let with_sand_in_ring = |(size, ring): (usize, usize)| {
        // Rings count from the centre, and the walk finishes one before it starts the next.
        let visits = (2 * ring - 1).pow(2)..(2 * ring + 1).pow(2);
        drawn(size, |rng, visit| if visits.contains(&visit) { rng.within(500..=1_000) } else { 0 })
    };
    [(7, 3), (7, 2), (9, 1), (15, 7)].map(with_sand_in_ring).to_vec()
}

fn sparse() -> Vec<Tornado> {
    let sand_in_one_cell_of_8 = |rng: &mut CaseRng, _| match rng.two_below(8, 1_000) {
        (0, sand) => sand + 1,
        _ => 0,
    };
    [7, 11, 19].map(|size| drawn(size, sand_in_one_cell_of_8)).to_vec()
}

fn medium() -> Vec<Tornado> {
    [101, 51, 257].map(full_of_random_sand).to_vec()
}

fn largest() -> Vec<Tornado> {
    vec![level(499, 1_000), full_of_random_sand(499)]
}

pub fn probe(rng: &mut CaseRng) -> Tornado {
    let size = [3, 3, 5, 5, 5, 7, 9, 11][rng.below(8) as usize];
    let most_sand = [1_000, 1_000, 1_000, 120, 25][rng.below(5) as usize];
    let heaps = [1, 2, 3, size, size * size][rng.below(5) as usize];
    let mut cells = vec![0; size * size];
    for _ in 0..heaps {
        let sand = rng.within(1..=most_sand);
        let visit = rng.within(1..=(size * size - 1) as u64);
        cells[visit as usize] = sand;
    }
    by_visit(size, |visit| cells[visit])
}

/// `sand` gets each cell's number in spiral order. The centre stays empty.
fn by_visit(size: usize, mut sand: impl FnMut(usize) -> u64) -> Tornado {
    let cells = (0..size * size).map(|visit| if visit == 0 { 0 } else { sand(visit) as u32 });
    Tornado::from_spiral(size, cells.collect(), &mut Workspace::default())
}

/// As [`by_visit`], with a random stream that depends only on the size.
fn drawn(size: usize, sand: impl Fn(&mut CaseRng, usize) -> u64) -> Tornado {
    let mut rng = CaseRng::new(0, DOMAIN, size as u64);
    by_visit(size, |visit| sand(&mut rng, visit))
}

fn full_of_random_sand(size: usize) -> Tornado {
    drawn(size, |rng, _| rng.below(1_001))
}

fn level(size: usize, sand: u64) -> Tornado {
    by_visit(size, |_| sand)
}
