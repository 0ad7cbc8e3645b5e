use super::{Dimension, RangeList, Recipe, RecipeError};
use crate::puzzle::{Puzzle, PuzzleKind, Workspace, answer};
use crate::simd::Backend;
use crate::testing::assert_kernels_agree;
use crate::text::strict;

fn recipe(kind: PuzzleKind, shapes: &str, sizes: &[&str]) -> Recipe {
    let mut recipe = Recipe::new(kind).with_shapes(shapes).unwrap();
    for (dimension, ranges) in Dimension::ALL.into_iter().zip(sizes) {
        recipe = recipe.with_range(dimension, ranges.parse::<RangeList>().unwrap()).unwrap();
    }
    recipe
}

fn cases(recipe: &Recipe, count: u64) -> Vec<Puzzle> {
    (1..=count).map(|number| recipe.make(number, &mut Workspace::default())).collect()
}

fn every_shape() -> impl Iterator<Item = (PuzzleKind, &'static str)> {
    PuzzleKind::ALL
        .iter()
        .flat_map(|&kind| kind.shapes().into_iter().map(move |(shape, _)| (kind, shape)))
}

/// FNV-1a, which unlike the standard hasher never changes.
fn hash(hash: u64, text: &str) -> u64 {
    text.bytes().fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// These never change: a seed gives the same puzzle in every release.
const GOLDEN_HASHES: &[(&str, &str, u64)] = &[
    ("tornado", "uniform", 0x6ee29c6e0d6d7f52),
    ("tornado", "all-zero", 0x14c43a243e3b8c9b),
    ("tornado", "all-max", 0x416b97299ae6b223),
    ("tornado", "sparse", 0xcea91d9f288ff9a3),
    ("tornado", "border", 0x376c584e7d1f4fd7),
    ("tornado", "rounding", 0xf7a8de811a79b86b),
    ("fireball", "uniform", 0x98736f2d0b4118b5),
    ("fireball", "empty", 0xbf77822cefb1e0ee),
    ("fireball", "full", 0x046c738cb8ecfa04),
    ("fireball", "all-max", 0x2136a08a7b060459),
    ("fireball", "collide", 0xd551ba30579a9ab1),
    ("fireball", "wrap", 0x6277071ca90d86a3),
    ("fireball", "never-meet", 0x12e4e08721c6669e),
    ("fireball", "chain", 0xaa81cd877bb6512e),
];

#[test]
fn seeds_give_the_puzzles_that_they_always_gave() {
    for backend in Backend::available() {
        let mut workspace = Workspace { backend, ..Workspace::reusing() };
        let hashes = every_shape().map(|(kind, shape)| {
            let mut total = 0xcbf2_9ce4_8422_2325;
            for (seed, max_value, sizes) in [
                (0, 1_000, &[][..]),
                (u64::MAX, 7, &["3..9,41"]),
                (5, 1_001, &["5"]),
                (6, 1_000_000_000, &["7..19"]),
            ] {
                let recipe =
                    recipe(kind, shape, sizes).with_seed(seed).with_max_value(max_value).unwrap();
                for number in [1, 2, u64::MAX] {
                    total = hash(total, &recipe.make(number, &mut workspace).text());
                }
            }
            (kind.name(), shape, total)
        });
        assert_eq!(hashes.collect::<Vec<_>>(), GOLDEN_HASHES, "on {}", backend.name());
    }
}

/// The largest values lie on both sides of each change in how cells are drawn, stored or written.
#[test]
fn every_kind_of_largest_value_gives_the_puzzles_that_it_always_gave() {
    let max_values = [
        1,
        9,
        10,
        99,
        999,
        1_000,
        1_001,
        9_000,
        9_001,
        65_535,
        100_000,
        9_999_999,
        10_000_000,
        1_000_000_000,
    ];
    for backend in Backend::available() {
        let mut workspace = Workspace { backend, ..Workspace::reusing() };
        let mut total = 0xcbf2_9ce4_8422_2325;
        for (kind, shape) in every_shape() {
            let sizes = if kind == PuzzleKind::Tornado { "3..47,49" } else { "1..12,13..40" };
            for max in max_values {
                let recipe =
                    recipe(kind, shape, &[sizes]).with_seed(max).with_max_value(max).unwrap();
                for number in [1, 2] {
                    total = hash(total, &recipe.make(number, &mut workspace).text());
                }
            }
        }
        assert_eq!(total, 0x6db286b779e61784, "on {}", backend.name());
    }
}

#[test]
fn every_shape_is_official_and_every_kernel_solves_it() {
    for (kind, shape) in every_shape() {
        let puzzles = cases(&recipe(kind, shape, &["5..27"]), 40);
        for puzzle in &puzzles {
            assert_eq!(
                strict::validate(puzzle.text().as_bytes(), None).as_ref(),
                Ok(puzzle),
                "{kind} {shape}"
            );
        }
        assert_kernels_agree(&puzzles);
    }
}

#[test]
fn every_shape_stays_supported_at_the_smallest_settings() {
    for (kind, shape) in every_shape() {
        for max_value in [1, 2, 3] {
            let size = if kind == PuzzleKind::Tornado { "3" } else { "1..3" };
            let recipe = recipe(kind, shape, &[size]).with_max_value(max_value).unwrap();
            for puzzle in cases(&recipe, 30) {
                assert_eq!(crate::parse(puzzle.text()), Ok(puzzle));
            }
        }
    }
}

#[test]
fn lists_cycle_and_ranges_reach_both_ends() {
    let sizes = |choice: &str, count| {
        let puzzles = cases(&recipe(PuzzleKind::Tornado, "all-zero", &[choice]), count);
        puzzles.iter().map(|puzzle| puzzle.dimensions().n).collect::<Vec<_>>()
    };
    assert_eq!(sizes("9,3,5", 5), [9, 3, 5, 9, 3]);
    assert_eq!(std::collections::BTreeSet::from_iter(sizes("4..10", 60)), [5, 7, 9].into());
}

#[test]
fn sizes_that_the_puzzle_cannot_have_are_refused() {
    let kind = PuzzleKind::Tornado;
    let refusal = |dimension, ranges: &str| {
        Recipe::new(kind).with_range(dimension, ranges.parse::<RangeList>().unwrap()).unwrap_err()
    };
    let dimension = Dimension::Size;
    for (ranges, found) in [("4", 4), ("4..4", 4), ("1..9", 1), ("9,5001", 5001), ("0..1", 0)] {
        assert_eq!(
            refusal(dimension, ranges),
            RecipeError::UnsupportedDimension { kind, dimension, found }
        );
    }
    assert_eq!(refusal(dimension, "9..3"), RecipeError::EmptyRange { low: 9, high: 3 });
    assert_eq!(refusal(Dimension::Balls, "3"), RecipeError::NoSuchDimension { kind });
}

#[test]
fn a_case_from_lists_is_the_case_of_its_own_items() {
    let kind = PuzzleKind::Fireball;
    let lists = recipe(kind, "wrap,chain,empty", &["4..9,20", "3,9,1..30,7"]);
    assert_eq!(lists.for_case(8), recipe(kind, "chain", &["20", "7"]));
    for (number, puzzle) in (1..).zip(cases(&lists, 24)) {
        assert_eq!(lists.for_case(number).make(number, &mut Workspace::default()), puzzle);
    }
}

#[test]
fn a_recipe_knows_which_settings_its_shape_heeds() {
    for (kind, shape) in every_shape() {
        let plain = recipe(kind, shape, &["9"]);
        let is_heeded = |changed: Result<Recipe, _>| {
            changed.map(|changed| cases(&changed, 9) != cases(&plain, 9))
        };
        assert_eq!(
            is_heeded(plain.clone().with_max_value(50)),
            Ok(plain.uses_max_value()),
            "{shape}"
        );
        if kind == PuzzleKind::Fireball {
            let few_balls = plain.clone().with_range(Dimension::Balls, 2..=2);
            assert_eq!(is_heeded(few_balls), Ok(plain.uses_ball_count()), "{shape}");
        }
    }
}

#[test]
fn no_header_is_larger_than_its_recipe_says() {
    for (kind, shape) in every_shape() {
        let sizes = &["3..7", "2,9", "5"][..kind.header().len()];
        let recipe = recipe(kind, shape, sizes);
        let largest = recipe.largest_header();
        for puzzle in cases(&recipe, 20) {
            let header = puzzle.dimensions().header();
            assert!(header.iter().zip(&largest).all(|(found, most)| found <= most), "{shape}");
        }
    }
}

#[test]
fn fireball_shapes_do_what_they_are_named_for() {
    let mass_lost_after = |shape: &str, steps: &str| {
        let [before, after] = ["0", steps]
            .map(|steps| cases(&recipe(PuzzleKind::Fireball, shape, &["20..21", "2", steps]), 40));
        before
            .iter()
            .zip(&after)
            .map(|(before, after)| 1.0 - answer(after) as f64 / answer(before) as f64)
            .collect::<Vec<_>>()
    };
    assert!(mass_lost_after("never-meet", "1000").iter().all(|&lost| lost == 0.0));
    assert!(mass_lost_after("collide", "1").iter().all(|&lost| lost > 0.19));
    assert!(mass_lost_after("wrap", "1").iter().all(|&lost| lost > 0.19));
    assert!(mass_lost_after("chain", "15").iter().filter(|&&lost| lost > 0.9).count() >= 34);
}
