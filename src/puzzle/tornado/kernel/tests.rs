use proptest::prelude::*;

use super::formulas::{Formula, NarrowDirect, NarrowStaged, WideDirect, WideStaged};
use super::group::Member;
use super::lone;
use super::shares::{Sand, Shares, U32_MAX_CELL, most_sand};
use super::simd::{BREAK_EVEN, share_time, smallest_to_include};
use crate::puzzle::tornado::{Tornado, reference};
use crate::puzzle::{Kernel, Puzzle, PuzzleType, Workspace};
use crate::rng::CaseRng;
use crate::simd::{Backend, Element, FixedLanes, Streams, Task, Vectors};
use crate::testing::{assert_kernels_agree, seeded};

const PERCENTAGES: [u64; 5] = [1, 2, 5, 7, 10];
/// Both sides of every bound at which a kernel changes its arithmetic.
const LARGEST_CELLS: [u32; 12] = [
    1,
    30,
    1_000,
    NarrowDirect::MAX_CELL,
    NarrowDirect::MAX_CELL + 1,
    lone::MAX_CELL,
    lone::MAX_CELL + 1,
    NarrowStaged::MAX_CELL,
    NarrowStaged::MAX_CELL + 1,
    WideDirect::MAX_CELL,
    WideDirect::MAX_CELL + 1,
    WideStaged::MAX_CELL,
];

/// Cells from `least` to `most`, the centre too.
fn random(size: usize, least: u32, most: u32, seed: u64) -> Puzzle {
    let mut draws = CaseRng::new(seed, 0, 0);
    let grid: Vec<u32> =
        (0..size * size).map(|_| draws.within(least.into()..=most.into()) as u32).collect();
    Tornado::from_grid(size, &grid, &mut Workspace::default()).into_puzzle()
}

/// Whether this CPU has a back end on which puzzles share vectors. If not, a test of that has
/// checked only the answers, and `simd/tests.rs` names what was skipped.
fn can_group() -> bool {
    Backend::available().into_iter().any(|backend| !backend.is_portable())
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn kernels_agree_on_part_filled_lanes_of_mixed_sizes(
        rings in prop::collection::vec(1..24_usize, 1..70),
        most in prop::sample::select(&LARGEST_CELLS[..]),
        is_near_most: bool,
        seed: u64,
    ) {
        let least = if is_near_most { most.saturating_sub(20) } else { 0 };
        let puzzles = rings.iter().zip(0..).map(|(rings, index)| random(2 * rings + 1, least, most, seed ^ index));
        assert_kernels_agree(&puzzles.collect::<Vec<_>>());
    }

    #[test]
    fn kernels_agree_on_batches_of_mixed_widths(
        puzzles in prop::collection::vec((1..9_usize, prop::sample::select(&LARGEST_CELLS[..]), any::<u64>()), 1..90),
    ) {
        let puzzles = puzzles.into_iter().map(|(rings, most, seed)| random(2 * rings + 1, 0, most, seed));
        assert_kernels_agree(&puzzles.collect::<Vec<_>>());
    }

    #[test]
    fn kernels_agree_on_a_lone_puzzle(
        rings in 1..70_usize,
        most in prop::sample::select(&LARGEST_CELLS[..]),
        least_percent in 0..=100_u64,
        seed: u64,
    ) {
        let least = (u64::from(most) * least_percent / 100) as u32;
        assert_kernels_agree(&[random(2 * rings + 1, least, most, seed)]);
    }

    #[test]
    fn shares_of_a_time_add_up_to_it(
        nanoseconds: u64,
        cell_counts in prop::collection::vec(9..25_000_000_usize, 1..=32),
    ) {
        prop_assert_eq!(share_time(nanoseconds, &cell_counts).sum::<u64>(), nanoseconds);
    }
}

#[test]
fn full_grids_are_exact_on_both_sides_of_each_bound() {
    // Sand gathers ring by ring, so it takes a large grid to come near the most that is possible.
    for sand in LARGEST_CELLS {
        let full = random(151, sand, sand, 0);
        let nearly_full = |seed| random(151, sand - sand / 16, sand, seed as u64);
        let group: Vec<Puzzle> = (1..BREAK_EVEN).map(nearly_full).chain([full.clone()]).collect();
        let in_group = assert_kernels_agree(&group)[0];
        if can_group() {
            assert_eq!((in_group.kernel, in_group.lanes), (Kernel::Simd, BREAK_EVEN), "{sand}");
        }

        let alone = assert_kernels_agree(&[full])[0];
        let kernel = if sand <= lone::MAX_CELL { Kernel::Simd } else { Kernel::Scalar };
        assert_eq!((alone.kernel, alone.lanes), (kernel, 1), "cells of {sand}");
    }
}

#[test]
fn the_smallest_share_a_vector_with_the_largest_only_where_that_costs_little() {
    let included_among = |sizes: Vec<usize>| {
        smallest_to_include(
            &sizes.into_iter().map(|size| Member::<u16> { size, cells: &[] }).collect::<Vec<_>>(),
        )
    };
    assert_eq!(included_among((0..64).map(|index| 499 - 6 * index).collect()), 6);
    assert_eq!(included_among([[499; 32], [31; 32]].concat()), 0);
    assert_eq!(included_among(vec![499; 32]), 0);
}

#[test]
fn a_vector_holds_32_narrow_puzzles_or_16_wide_ones() {
    for (sand, lanes) in [(NarrowStaged::MAX_CELL, 32), (NarrowStaged::MAX_CELL + 1, 16)] {
        let solutions = assert_kernels_agree(&vec![random(5, sand, sand, 0); 64]);
        let lanes = if can_group() { lanes } else { 1 };
        assert!(solutions.iter().all(|solution| solution.lanes == lanes), "cells of {sand}");
    }
}

#[test]
fn a_time_is_shared_in_proportion_to_the_cells() {
    let shares = |nanoseconds, cells: &[usize]| share_time(nanoseconds, cells).collect::<Vec<_>>();
    assert_eq!(shares(8_300, &[49, 25, 9]), [4_900, 2_500, 900]);
    assert_eq!(shares(100, &[9, 9, 9]), [33, 33, 34]);
    assert_eq!(shares(1, &[25, 25]), [0, 1]);
}

#[test]
fn each_puzzle_of_a_group_gets_the_share_of_its_own_size() {
    let sizes = [&[11, 99, 33][..], &[99; BREAK_EVEN]].concat();
    let puzzles: Vec<Puzzle> = sizes.iter().map(|&size| random(size, 0, 1_000, 0)).collect();
    let solutions = assert_kernels_agree(&puzzles);
    if !can_group() {
        return;
    }
    let all_time: u64 = solutions.iter().map(|solution| solution.nanoseconds).sum();
    let all_cells: usize = sizes.iter().map(|size| size * size).sum();
    for (size, solution) in sizes.iter().zip(solutions) {
        let share = all_time * (size * size) as u64 / all_cells as u64;
        assert!(solution.nanoseconds.abs_diff(share) <= 1, "N = {size}: {solution:?}");
    }
}

#[test]
fn no_cell_receives_more_than_eighty_percent_or_two_remainders() {
    let size = 41;
    let mut received = std::collections::HashMap::new();
    for step in reference::moves(size) {
        let (percent, remainders) = received.remove(&step.to).unwrap_or((0, 0));
        assert!(
            percent <= 80 && remainders <= 1,
            "{step:?} gets {percent}% and {remainders} remainders"
        );
        for (index, (place, share)) in step.landings(100).into_iter().enumerate() {
            let (percent, remainders) = received.entry(place).or_insert((0, 0));
            *percent += share;
            *remainders += u32::from(index == 9);
        }
    }
}

/// Checks a formula's shares of these amounts of sand, one to a lane.
struct CheckShares<'a, F>(&'a [u64], std::marker::PhantomData<F>);

impl<F: Formula> Task for CheckShares<'_, F> {
    type Output = ();

    fn run<V: Vectors>(self, vectors: V) {
        let to_lanes = |value: fn(u64) -> u64| {
            let lane = |&sand| [F::Cell::truncate(value(sand) as u32); 8];
            let cells: Vec<[F::Cell; 8]> = self.0.iter().map(lane).collect();
            F::Cell::transpose(vectors, &Streams::new(cells.len(), |lane| &cells[lane][..]), 0)[0]
        };
        // The least that a cell with so much sand can have begun with.
        let start = to_lanes(|sand| sand.saturating_sub(45).div_ceil(5));
        let Shares { one, two, five, seven, ten } = F::shares(to_lanes(|sand| sand), start);
        for (lane, sand) in self.0.iter().enumerate() {
            let found = [one, two, five, seven, ten].map(|share| share.as_slice()[lane].into());
            let expected = PERCENTAGES.map(|percent| (sand * percent / 100) as u32);
            assert_eq!(found, expected, "{sand} grains");
        }
    }
}

/// All the amounts up to `most` where there are few. Else those at both ends, as a fraction's
/// error grows with the amount, and those where 32 bits wrap.
fn amounts_up_to(most: u64) -> Vec<u64> {
    if most < 1 << 16 {
        return (0..=most).collect();
    }
    let around_the_wrap = (1 << 32) - 500..(1 << 32) + 500;
    let amounts = (0..1_000).chain(around_the_wrap).chain(most - 1_000..=most);
    amounts.filter(|&sand| sand <= most).collect()
}

#[test]
fn each_formula_is_exact_for_all_the_sand_that_can_gather() {
    fn check<F: Formula>(backend: Backend) {
        for amounts in amounts_up_to(F::MOST_SAND).chunks(F::Cell::LANES) {
            backend.run(CheckShares::<F>(amounts, std::marker::PhantomData));
        }
    }

    for backend in Backend::available() {
        check::<NarrowDirect>(backend);
        check::<NarrowStaged>(backend);
        check::<WideDirect>(backend);
        check::<WideStaged>(backend);
    }
    for sand in amounts_up_to(most_sand(U32_MAX_CELL)) {
        let Shares { one, two, five, seven, ten } = (sand as u32).shares(0);
        let expected = PERCENTAGES.map(|percent| sand * percent / 100);
        assert_eq!([one, two, five, seven, ten].map(u64::from), expected);
    }
}

#[test]
fn sand_in_the_centre_stays_there() {
    assert_eq!(
        assert_kernels_agree(&[crate::parse("3\n0 0 0\n0 900 0\n0 0 0").unwrap()])[0].answer,
        0
    );
}
