use proptest::prelude::*;

use super::kernel::shares::{
    NARROW_MAX_CELL, NARROW_MAX_SAND, NarrowLanes, Sand, Shares, WIDE_MAX_CELL,
};
use super::reference::{self, Grid};
use super::{Tornado, spiral};
use crate::puzzle::{Kernel, Puzzle, PuzzleType, Workspace};
use crate::rng::CaseRng;
use crate::simd::{Backend, Streams, Task, U16_LANES, U16Lanes, Vectors};
use crate::testing::{assert_kernels_agree, seeded};

const NARROW: u32 = NARROW_MAX_CELL as u32;
const LARGEST_CELLS: [u32; 8] =
    [1, 30, 1_000, NARROW, NARROW + 1, WIDE_MAX_CELL, WIDE_MAX_CELL + 1, 1_000_000_000];

/// Cells from `least` to `most`, the centre too.
fn random(size: usize, least: u32, most: u32, seed: u64) -> Puzzle {
    let mut draws = CaseRng::new(seed, 0, 0);
    let grid: Vec<u32> =
        (0..size * size).map(|_| draws.within(least.into()..=most.into()) as u32).collect();
    Tornado::from_grid(size, &grid, &mut Workspace::default()).into_puzzle()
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
    fn kernels_agree_on_a_lone_puzzle(rings in 1..70_usize, least in 0..=NARROW, seed: u64) {
        assert_kernels_agree(&[random(2 * rings + 1, least, NARROW, seed)]);
    }
}

#[test]
fn each_lane_width_takes_cells_up_to_its_bound_and_no_further() {
    let outcomes = [
        (NARROW, 4, Kernel::Simd, 4),
        (NARROW + 1, 4, Kernel::Scalar, 1),
        (NARROW + 1, 32, Kernel::Simd, 32),
        (WIDE_MAX_CELL, 32, Kernel::Simd, 32),
        (WIDE_MAX_CELL + 1, 32, Kernel::Scalar, 1),
    ];
    for (sand, count, kernel, lanes) in outcomes {
        let solution = assert_kernels_agree(&vec![random(101, sand, sand, 0); count])[0];
        assert_eq!((solution.kernel, solution.lanes), (kernel, lanes), "cells of {sand}");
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
            (*percent, *remainders) = (*percent + share, *remainders + u32::from(index == 9));
        }
    }
}

#[test]
fn narrow_shares_are_exact_for_all_the_sand_that_can_gather() {
    struct SharesOf([u16; 8]);

    impl Task for SharesOf {
        type Output = [u16; 5];

        fn run<V: Vectors>(self, vectors: V) -> [u16; 5] {
            let sand = vectors.transpose(&Streams::new([&self.0[..]; U16_LANES]), 0)[0];
            let Shares { one, two, five, seven, ten } = NarrowLanes(sand).shares();
            [one, two, five, seven, ten].map(|share| share.0.to_array()[U16_LANES - 1])
        }
    }

    for backend in Backend::available() {
        for sand in 0..=NARROW_MAX_SAND {
            assert_eq!(
                backend.run(SharesOf([sand; 8])),
                [1, 2, 5, 7, 10].map(|percent| sand * percent / 100)
            );
        }
    }
}

#[test]
fn the_spiral_order_is_the_order_of_the_moves() {
    for size in [3, 5, 7, 21] {
        let moves =
            reference::moves(size).map(|step| (step.to.0 * size as i64 + step.to.1) as usize);
        assert!(spiral::places(size).skip(1).eq(moves));
    }
}

#[test]
fn every_back_end_unwinds_a_grid_into_the_same_spiral() {
    for size in (3..150).step_by(2) {
        let grid: Vec<u16> = (0..size * size).map(|place| (place * 7 % 1_201) as u16).collect();
        let expected = Tornado::from_grid(size, &grid, &mut Workspace::default());
        for backend in Backend::available() {
            let unwound = Tornado::from_short_grid(
                size,
                &grid,
                &mut Workspace { backend, ..Workspace::default() },
            );
            assert!(unwound == expected, "N = {size} on {}", backend.name());
        }
    }
}

#[test]
fn the_first_move_scatters_as_the_statement_draws_it() {
    let mut grid = [0_u32; 25];
    grid[11] = 100;
    let mut after = Grid::new(&Tornado::from_grid(5, &grid, &mut Workspace::default()));
    after.scatter(reference::moves(5).next().unwrap());
    let expected =
        [[0, 2, 0, 0, 0], [10, 7, 1, 0, 0], [55, 0, 0, 0, 0], [10, 7, 1, 0, 0], [0, 2, 0, 0, 0]];
    assert_eq!((after.sand, after.outside), (expected.concat(), 5));
}

#[test]
fn sand_in_the_centre_stays_there() {
    assert_eq!(
        assert_kernels_agree(&[crate::parse("3\n0 0 0\n0 900 0\n0 0 0").unwrap()])[0].answer,
        0
    );
}
