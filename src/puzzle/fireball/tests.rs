use proptest::prelude::*;

use super::kernel::packed::{MAX_SIZE, MAX_SPEED, MAX_TOTAL_MASS};
use super::{Ball, Fireball, reference};
use crate::puzzle::{Kernel, PuzzleType, Solution};
use crate::rng::CaseRng;
use crate::testing::{assert_kernels_agree, seeded};

fn solved(size: u16, steps: u64, balls: Vec<Ball>) -> Solution {
    assert_kernels_agree(&[Fireball::new(size, steps, balls).into_puzzle()])[0]
}

fn answer(text: &str) -> u64 {
    assert_kernels_agree(&[crate::parse(text).unwrap()])[0].answer
}

/// They may start in the same cell.
fn random_balls(size: u16, count: usize, max_mass: u64, max_speed: u64, seed: u64) -> Vec<Ball> {
    let mut draws = CaseRng::new(seed, 0, 0);
    let mut ball = || {
        let (row, column) = draws.two_below(size.into(), size.into());
        let (mass, speed) = (draws.within(1..=max_mass) as u32, draws.within(0..=max_speed) as u32);
        Ball {
            row: row as u16,
            column: column as u16,
            mass,
            speed,
            direction: draws.below(8) as u8,
        }
    };
    (0..count).map(|_| ball()).collect()
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn kernels_agree_on_small_grids(
        size in 1..14_u16,
        count in 0..90_usize,
        steps in prop_oneof![0..6_u64, 0..80_u64, Just(1_000_000_000_000_000_000)],
        max_mass in prop::sample::select(&[3, 12, 1_000, 150_000, 1_000_000_000][..]),
        max_speed in prop::sample::select(&[1, 9, 1_000, 4_095, 4_200, 1_000_000_000][..]),
        seed: u64,
    ) {
        solved(size, steps, random_balls(size, count, max_mass, max_speed, seed));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn kernels_agree_on_large_grids_from_sparse_to_crowded(
        size in 30..=MAX_SIZE + 3,
        count in prop_oneof![0..60_usize, 400..600_usize, 2_000..5_000_usize],
        steps in prop_oneof![1..12_u64, 1..300_u64],
        start_apart: bool,
        seed: u64,
    ) {
        let mut balls = random_balls(size, count, 1_000, MAX_SPEED.into(), seed);
        if start_apart {
            balls.sort_by_key(|ball| (ball.row, ball.column));
            balls.dedup_by_key(|ball| (ball.row, ball.column));
        }
        solved(size, steps, balls);
    }
}

#[test]
fn packed_cells_take_values_up_to_their_bounds_and_no_further() {
    let still = Ball { row: 0, column: 0, mass: 9, speed: 0, direction: 7 };
    for (past, kernel) in [(0, Kernel::Simd), (1, Kernel::Scalar)] {
        let heavy = Ball { mass: MAX_TOTAL_MASS as u32 - 9 + past, ..still };
        assert_eq!(solved(5, 40, vec![still, heavy]).kernel, kernel);
        let fast = Ball { speed: MAX_SPEED + past, ..still };
        assert_eq!(solved(5, 40, vec![fast; 511]).kernel, kernel);
        assert_eq!(solved(5, 40, vec![still; 511 + past as usize]).kernel, kernel);
        let size = MAX_SIZE + past as u16;
        assert_eq!(solved(size, 9, random_balls(size, 500, 1_000, 1_000, 1)).kernel, kernel);
    }
}

#[test]
fn every_ball_in_line_with_a_cell_can_land_in_it() {
    let size = MAX_SIZE;
    let mut balls = Vec::new();
    for (direction, distance) in [0, 1, 2, 3]
        .into_iter()
        .flat_map(|direction| (1..size).map(move |distance| (direction, distance)))
    {
        let speed = u32::from(distance) + 64 * u32::from(size);
        let start = reference::Flying {
            row: 0,
            column: 0,
            mass: 1,
            speed: speed.into(),
            direction: direction + 4,
        }
        .moved(size.into());
        balls.push(Ball {
            row: start.row as u16,
            column: start.column as u16,
            mass: 33_000,
            speed,
            direction: direction as u8,
        });
    }
    let solution = solved(size, 1, balls.clone());
    assert_eq!((solution.kernel, solution.answer), (Kernel::Simd, 248 * 33_000 / 5 * 4));
    solved(size, 200, balls);
}

#[test]
fn balls_that_pass_each_other_do_not_merge() {
    assert_eq!(answer("5 2 1\n1 1 9 1 2\n1 2 9 1 6"), 18);
}

#[test]
fn balls_that_start_together_move_first() {
    assert_eq!(answer("5 2 1\n1 1 9 1 2\n1 1 9 1 4"), 18);
}

#[test]
fn a_meeting_in_the_last_step_of_a_quiet_lap_is_not_missed() {
    assert_eq!(answer("7 2 6\n1 1 9 1 2\n1 1 9 0 0"), 18);
    assert_eq!(answer("7 2 7\n1 1 9 1 2\n1 1 9 0 0"), 12);
}

#[test]
fn no_steps_leave_every_ball() {
    assert_eq!(answer("1 2 0\n1 1 1 1 1\n1 1 2 1 1"), 3);
}
