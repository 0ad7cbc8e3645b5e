//! The rules, on puzzles small enough to work out by hand, and the limits of the text's numbers.

use super::format::{WIDTH, are_supported, column};
use crate::testing::assert_kernels_agree;

fn answer(text: &str) -> u64 {
    assert_kernels_agree(&[crate::parse(text).unwrap()])[0].answer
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

#[test]
fn a_short_value_is_refused_in_any_row_exactly_when_its_column_does_not_support_it() {
    const ROWS: usize = 19;
    for index in 0..ROWS * WIDTH {
        for value in [0, 1, 7, 8, 9, 10, u16::MAX] {
            let mut values = [1; ROWS * WIDTH];
            values[index] = value;
            let is_supported = column(9, index % WIDTH).supports(value.into());
            assert_eq!(are_supported(9, &values), is_supported, "{value} at {index}");
        }
        for value in [0, 1, 7, 8, 9, 10, 1 << 16, 1_000_000_000, 1_000_000_001, u32::MAX] {
            let mut values = [1; ROWS * WIDTH];
            values[index] = value;
            let is_supported = column(9, index % WIDTH).supports(value.into());
            assert_eq!(are_supported(9, &values), is_supported, "{value} at {index}");
        }
    }
}
