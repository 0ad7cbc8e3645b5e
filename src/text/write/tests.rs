use proptest::prelude::*;

use super::rows::Rows;
use super::write_on;
use crate::puzzle::{Puzzle, PuzzleKind, Workspace};
use crate::simd::{Backend, Element};
use crate::testing::seeded;

fn plain_line<T: ToString>(numbers: &[T]) -> String {
    numbers.iter().map(T::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

/// Writes the puzzle after some earlier text, and compares that with plain formatting.
fn assert_written_plainly(kind: PuzzleKind, header: &[u64], width: usize, values: &[u32]) {
    let puzzle = Puzzle::from_values(kind, header, values, &mut Workspace::default());
    let body: String = values.chunks(width).map(plain_line).collect();
    let expected = format!("before\n{}{body}", plain_line(header));
    for backend in Backend::available() {
        let mut text = b"before\n".to_vec();
        write_on(backend, &puzzle, &mut text);
        assert_eq!(String::from_utf8_lossy(&text), expected, "on {}", backend.name());
    }
}

/// Numbers up to `most`, with every count of digits about as likely.
fn numbers_up_to(most: u32) -> impl Strategy<Value = u32> {
    (0..=most, 0..=most.ilog10()).prop_map(|(number, dropped)| number / 10_u32.pow(dropped))
}

fn grids() -> impl Strategy<Value = Vec<u32>> {
    let mosts = &[9, 999, 1_000, 1_020, 9_000, 9_999, 10_000, 70_000, 99_999_999, 1_000_000_000];
    (1..36_usize, prop::sample::select(mosts)).prop_flat_map(|(rings, most)| {
        prop::collection::vec(numbers_up_to(most), (2 * rings + 1).pow(2))
    })
}

fn ball() -> impl Strategy<Value = [u32; 5]> {
    let mass = numbers_up_to(1_000_000_000).prop_map(|mass| mass.max(1));
    (1..=1_000_u32, 1..=1_000_u32, mass, numbers_up_to(1_000_000_000), 0..8_u32)
        .prop_map(<[u32; 5]>::from)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_tornado_is_written_as_plain_formatting_would(grid in grids()) {
        let size = grid.len().isqrt();
        assert_written_plainly(PuzzleKind::Tornado, &[size as u64], size, &grid);
    }

    #[test]
    fn a_fireball_is_written_as_plain_formatting_would(
        balls in prop::collection::vec(ball(), 0..40),
        steps in 0..=10_u64.pow(18),
    ) {
        let header = [1_000, balls.len() as u64, steps];
        assert_written_plainly(PuzzleKind::Fireball, &header, 5, balls.as_flattened());
    }
}

fn assert_line_written_plainly<T: Element + ToString>(numbers: &[T]) {
    for backend in Backend::available() {
        let mut text = Vec::new();
        Rows::new(numbers.len(), 1_000_000_000, backend).push(&mut text, numbers);
        assert!(text == plain_line(numbers).as_bytes(), "on {}", backend.name());
    }
}

#[test]
fn every_group_of_digits_and_both_ends_of_every_length_are_written_plainly() {
    for factor in [1, 1_000, 1_001, 100_000, 100_001] {
        assert_line_written_plainly(&Vec::from_iter((0..10_000_u32).map(|group| group * factor)));
    }
    for unit in [1_000, 10_000_000] {
        let ends =
            (1..=10_000.min(1_000_000_000 / unit)).flat_map(|n: u32| [n * unit - 1, n * unit]);
        assert_line_written_plainly(&Vec::from_iter(ends));
    }
}

#[test]
fn every_short_number_is_written_plainly_in_every_part_of_a_vector() {
    // Each start moves the step from 999 to 1,000, and the end of the line, to another lane.
    for start in 0..=32_u16 {
        assert_line_written_plainly(&Vec::from_iter(
            start..if start == 0 { 10_000 } else { 1_100 },
        ));
    }
}
