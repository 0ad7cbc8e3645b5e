//! Holds the fast kernels to the reference, on both sides of every bound that they have.

use proptest::prelude::*;
use proptest::sample::select;

use super::convoy::Convoy;
use super::crowd::Crowd;
use super::list::BallList;
use super::packed::{LIMB_LIMIT, MAX_COUNT, value_limit};
use super::simd::final_balls;
use super::sums::Sums;
use super::torus::{Torus, launch, pair};
use crate::puzzle::PuzzleType;
use crate::puzzle::fireball::instance::{Ball, Fireball, flown};
use crate::puzzle::fireball::progress::StepCounter;
use crate::puzzle::fireball::reference;
use crate::rng::CaseRng;
use crate::simd::Backend;
use crate::testing::{assert_kernels_agree, seeded};

const VALUE_BOUNDS: &[u32] = &[1, 12, 1_000, 100_000, LIMB_LIMIT - 1, 300_000, 1_000_000_000];

/// Compares every kernel's answer with the reference's, and every ball that the vector one leaves.
fn assert_exact(size: u16, steps: u64, balls: Vec<Ball>) {
    let puzzle = Fireball::new(size, steps, balls);
    let mut expected = reference::final_balls(&puzzle);
    expected.sort_unstable();
    for backend in Backend::available() {
        let mut found = final_balls(&puzzle, backend);
        found.sort_unstable();
        assert!(found == expected, "the final balls differ on {}", backend.name());
    }
    assert_kernels_agree(&[puzzle.into_puzzle()]);
}

/// They may start in the same cell. Half of all values are at their largest.
fn random_balls(size: u16, count: usize, max_mass: u32, max_speed: u32, seed: u64) -> Vec<Ball> {
    let mut rng = CaseRng::new(seed, 0, 0);
    let mut up_to = |most: u32| (rng.within(0..=2 * u64::from(most)) as u32).min(most);
    let values: Vec<_> = (0..count).map(|_| (up_to(max_mass).max(1), up_to(max_speed))).collect();
    let ball = |(mass, speed)| {
        let (row, column) = rng.two_below(size.into(), size.into());
        Ball { row: row as u16, column: column as u16, mass, speed, direction: rng.below(8) as u8 }
    };
    values.into_iter().map(ball).collect()
}

fn in_every_cell(size: u16, ball: Ball) -> impl Iterator<Item = Ball> {
    (0..size).flat_map(move |row| (0..size).map(move |column| Ball { row, column, ..ball }))
}

/// Balls that never meet: every second row is full, and moves east at one of `speeds`
/// speeds.
fn rows_at_their_own_speeds(size: u16, speeds: u16) -> impl Iterator<Item = Ball> {
    let east = Ball { row: 0, column: 0, mass: 7, speed: 0, direction: 2 };
    let in_odd_rows = in_every_cell(size, east).filter(|ball| ball.row % 2 == 1);
    in_odd_rows.map(move |ball| Ball { speed: (ball.row / 2 % speeds).into(), ..ball })
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn kernels_agree_on_small_grids(
        size in 1..14_u16,
        count in prop_oneof![4 => 0..90_usize, 1 => 0..2_500_usize],
        steps in prop_oneof![0..6_u64, 0..120_u64],
        max_mass in select(VALUE_BOUNDS),
        max_speed in select(VALUE_BOUNDS),
        seed: u64,
    ) {
        assert_exact(size, steps, random_balls(size, count, max_mass, max_speed, seed));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn kernels_agree_on_the_most_steps(size in 1..14_u16, count in 0..90_usize, seed: u64) {
        let balls = random_balls(size, count, 1_000_000_000, 1_000, seed);
        assert_exact(size, 10_u64.pow(18), balls);
    }

    #[test]
    fn kernels_agree_when_most_balls_share_a_velocity(
        size in 2..20_u16,
        speed in prop_oneof![Just(0), 0..40_u32],
        direction in 0..8_u8,
        mass in select(&[1, 1_000][..]),
        gap_every in 2..9_usize,
        others in 0..12_usize,
        steps in 0..90_u64,
        seed: u64,
    ) {
        let member = Ball { row: 0, column: 0, mass, speed, direction };
        let members = in_every_cell(size, member).step_by(gap_every - 1);
        let others = random_balls(size, others, 12, 40, seed);
        assert_exact(size, steps, members.chain(others).collect());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn kernels_agree_on_large_grids_from_sparse_to_crowded(
        size in prop_oneof![30..70_u16, Just(100)],
        percent_full in prop_oneof![0..10_usize, 40..60_usize, 90..150_usize],
        steps in prop_oneof![1..12_u64, 1..150_u64],
        max_mass in select(&[30, 1_000, 300_000][..]),
        max_speed in select(VALUE_BOUNDS),
        seed: u64,
    ) {
        let count = usize::from(size).pow(2) * percent_full / 100;
        assert_exact(size, steps, random_balls(size, count, max_mass, max_speed, seed));
    }
}

#[test]
fn kernels_agree_when_pieces_hit_balls_that_have_lasted_for_a_lap() {
    let size = 66;
    let lap = u32::from(size);
    for (speeds, late_speed) in [(2, 2), (7, 2 + 2 * lap), (33, 2)] {
        // The pair meets in the first cell after one lap, and its pieces stay there. Five steps
        // later a ball from above scatters them, by an odd distance and so into the full rows.
        let fast = Ball { row: 0, column: 0, mass: 500, speed: lap + 3, direction: 2 };
        let pair = [fast, Ball { speed: lap - 2, ..fast }];
        let late = Ball { row: size - 10, speed: late_speed, direction: 4, ..fast };
        let balls: Vec<_> =
            rows_at_their_own_speeds(size, speeds).chain(pair).chain([late]).collect();
        for steps in [lap + 6, lap + 9, 3 * lap] {
            assert_exact(size, steps.into(), balls.clone());
        }
    }
}

#[test]
fn kernels_agree_on_the_largest_grids() {
    // With N = 993, the weight of a speed's second limb is 991, about the most that it can be.
    assert_exact(993, 2, random_balls(993, 500_000, 1_000_000_000, 1_000_000_000, 1));
    assert_exact(1_000, 40, random_balls(1_000, 5_000, 1_000, 1_000_000_000, 2));
}

#[test]
fn kernels_agree_when_a_count_overflows_in_the_middle_of_a_crowd() {
    let size = 37;
    let still = Ball { row: 0, column: 0, mass: 900, speed: 0, direction: 0 };
    // Pairs at rest meet in every step. They keep off the four lines through the first cell.
    let is_off_the_lines = |ball: &Ball| {
        ball.row.min(ball.column) > 0 && ball.row != ball.column && ball.row + ball.column != size
    };
    let pairs = in_every_cell(size, still).filter(is_off_the_lines).flat_map(|ball| [ball; 2]);
    let pairs: Vec<Ball> = pairs.collect();
    for laps in [0, 7_000, 27_000_000] {
        for count in [MAX_COUNT, MAX_COUNT + 1, MAX_COUNT + 2, 2 * MAX_COUNT + 2] {
            for (arrival, steps) in [(1, 3), (3, 3), (4, 5), (4, 9)] {
                let arriving = (0..count).map(|index| {
                    let speed = 1 + index / 4 + laps * u32::from(size);
                    flown(Ball { speed, direction: index as u8 % 4, ..still }, -arrival, size)
                });
                assert_exact(size, steps, arriving.chain(pairs.clone()).collect());
            }
        }
    }
}

#[test]
fn a_pair_that_meets_every_lap_among_a_million_balls_at_rest_is_followed_to_its_end() {
    let size = 999;
    let still = Ball { row: 0, column: 0, mass: 1, speed: 0, direction: 0 };
    let mut balls: Vec<_> =
        in_every_cell(size, still).filter(|ball| ball.row.min(ball.column) > 0).collect();
    let at_rest = balls.len() as u64;
    let heavy = Ball { mass: 1_000_000_000, speed: 1, ..still };
    balls.extend([heavy, Ball { direction: 2, ..heavy }]);
    // The pair meets after one lap, and its four pieces after each of the 49 that follow.
    let piece = (1..50).fold(2_000_000_000 / 5, |mass, _| 4 * mass / 5);
    let puzzle = Fireball::new(size, 50 * u64::from(size), balls);
    assert_eq!(super::simd::solve(&puzzle, Backend::chosen()), at_rest + 4 * piece);
}

/// The steps that a crowd makes of these balls on a grid of one cell, up to six.
fn crowd_steps(count: u32, mass: u64) -> u64 {
    let balls = vec![(pair(0, 0), Sums::ball(mass, 1_000, 7)); count as usize];
    let counter = &mut StepCounter::new(&Fireball::new(1, 6, Vec::new()));
    Crowd::default().run(Backend::chosen(), Torus::new(1), balls.into_iter(), counter);
    counter.steps_done
}

#[test]
fn a_crowd_takes_sums_up_to_its_bounds_and_no_further() {
    assert_eq!(crowd_steps(MAX_COUNT, 1_000), 6);
    assert_eq!(crowd_steps(MAX_COUNT + 1, 1_000), 0);
    for limbs in [1, 2] {
        let heaviest = value_limit(limbs) - 1;
        assert_eq!(crowd_steps(4, heaviest), 6);
        // Six split into pieces that are heavier still, so it stops before it moves them.
        assert_eq!(crowd_steps(6, heaviest), 1);
    }
    assert_eq!(crowd_steps(2, value_limit(1)), 6);
    assert_eq!(crowd_steps(2, value_limit(2)), 0);
}

/// An empty convoy, and a list of these balls.
fn convoy_and_list(size: u16, balls: impl Iterator<Item = (u32, Sums)>) -> (Convoy, BallList) {
    let mut convoy = Convoy::default();
    let mut list = BallList::default();
    convoy.reset(Torus::new(size));
    list.reset(Torus::new(size));
    balls.for_each(|(place, ball)| list.push(place, ball));
    (convoy, list)
}

#[test]
fn a_convoy_takes_one_ball_of_a_cell() {
    // Two cells up and three cells down are the same move.
    let balls = [Sums::ball(1, 2, 0), Sums::ball(1, 3, 4)].repeat(4);
    let (mut convoy, mut list) =
        convoy_and_list(5, balls.into_iter().map(|ball| (pair(0, 0), ball)));
    convoy.form_by_velocity(&mut list);
    assert_eq!((convoy.len(), list.len()), (1, 7));
}

#[test]
fn a_convoy_takes_the_marked_balls_of_any_velocities_once_the_marks_are_a_lap_old() {
    let size = 70;
    let in_rows = Fireball::new(size, 0, rows_at_their_own_speeds(size, 9).collect());
    let marked = launch(&in_rows).map(|(place, ball)| (place, ball.marked()));
    let (mut convoy, mut list) =
        convoy_and_list(size, marked.chain([(pair(0, 0), Sums::ball(1, 1, 1))]));
    convoy.review(&mut list, u64::from(size) - 1);
    assert_eq!(convoy.len(), 0);
    convoy.review(&mut list, size.into());
    assert_eq!((convoy.len(), list.len()), (in_rows.balls().len(), 1));
}
