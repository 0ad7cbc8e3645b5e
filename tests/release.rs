//! A program written against version 0.1.0 of the library, which uses each of its public items.
//!
//! It must compile and pass unchanged, with and without the default features. Its expected values
//! are what that version gave.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use wizard_shark::{
    Generator, GeneratorError, Kernel, ParseError, Puzzle, PuzzleKind, UnknownPuzzle, parse, solve,
    solve_batch, solve_with,
};

const TORNADO: &str = "3\n0 0 0\n10 0 0\n0 0 0\n";
const FIREBALL: &str = "5 2 1\n2 1 12 2 2\n2 4 9 6 6\n";

type RangeSetter = fn(Generator, RangeInclusive<u64>) -> Result<Generator, GeneratorError>;

// The signatures, which the compiler checks.
const _: fn(&Puzzle) -> u64 = solve;
const _: fn(&Puzzle, Kernel) -> u64 = solve_with;
const _: fn(&[Puzzle]) -> Vec<u64> = solve_batch;
const _: fn(Vec<u8>) -> Result<Puzzle, ParseError> = parse;
const _: fn(&Puzzle) -> PuzzleKind = Puzzle::kind;
const _: fn(&ParseError) -> Option<usize> = ParseError::line;
const _: fn(&str) -> Result<PuzzleKind, UnknownPuzzle> = PuzzleKind::from_str;
const _: fn(PuzzleKind) -> Generator = Generator::new;
const _: fn(Generator, u64) -> Generator = Generator::seed;
const _: [RangeSetter; 3] = [Generator::size, Generator::balls, Generator::steps];
const _: fn(Generator, u64) -> Result<Generator, GeneratorError> = Generator::max_value;
const _: fn(Generator, &str) -> Result<Generator, GeneratorError> = Generator::shape;
const _: fn(&Generator, u64) -> Puzzle = Generator::generate;

// The traits, those that the compiler adds included.
const fn is_plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {
}
const fn is_value<T: Display + Eq>() {}
const fn is_key<T: Copy + Display + Eq + Hash>() {}
const fn is_error<T: Error + Eq>() {}

const _: () = {
    is_plain::<Generator>();
    is_plain::<GeneratorError>();
    is_plain::<Kernel>();
    is_plain::<ParseError>();
    is_plain::<Puzzle>();
    is_plain::<PuzzleKind>();
    is_plain::<UnknownPuzzle>();
    is_value::<Puzzle>();
    is_key::<Kernel>();
    is_key::<PuzzleKind>();
    is_error::<GeneratorError>();
    is_error::<ParseError>();
    is_error::<UnknownPuzzle>();
};

#[test]
fn puzzles_are_parsed_printed_and_solved() -> Result<(), Box<dyn Error>> {
    let puzzles = [parse(TORNADO)?, parse(FIREBALL.as_bytes())?];
    assert_eq!(puzzles.each_ref().map(Puzzle::kind), [PuzzleKind::Tornado, PuzzleKind::Fireball]);
    assert_eq!(puzzles.each_ref().map(Puzzle::to_string), [TORNADO, FIREBALL]);
    assert_eq!(puzzles.each_ref().map(solve), [10, 16]);
    assert_eq!(solve_batch(&puzzles), [10, 16]);
    assert_eq!(parse(format!("Input\r\n{TORNADO}10"))?, puzzles[0]);
    Ok(())
}

#[test]
fn every_kernel_has_its_name_and_the_same_answer() -> Result<(), Box<dyn Error>> {
    let kernels = [Kernel::Auto, Kernel::Reference, Kernel::Scalar, Kernel::Simd];
    assert_eq!(kernels.map(|kernel| kernel.to_string()), ["auto", "reference", "scalar", "simd"]);
    assert_eq!(HashSet::from(kernels).len(), 4);
    assert_eq!(Kernel::default(), Kernel::Auto);
    let puzzle = parse(FIREBALL)?;
    assert_eq!(kernels.map(|kernel| solve_with(&puzzle, kernel)), [16; 4]);
    Ok(())
}

#[test]
fn a_kind_is_named_by_word_or_by_number() {
    assert_eq!("Tornado".parse(), Ok(PuzzleKind::Tornado));
    assert_eq!("20056".parse(), Ok(PuzzleKind::Fireball));
    assert_eq!(format!("{:>9}", PuzzleKind::Fireball), " fireball");
    let unknown = "hurricane".parse::<PuzzleKind>().unwrap_err();
    assert_eq!(unknown.to_string(), "expected tornado (20057) or fireball (20056)");
}

#[test]
fn a_seed_gives_the_same_puzzles() -> Result<(), Box<dyn Error>> {
    let tornadoes = Generator::new(PuzzleKind::Tornado).seed(7).size(3..=3)?;
    assert_eq!(tornadoes.generate(2).to_string(), "3\n807 565 888\n84 0 319\n123 470 473\n");
    let fireballs = Generator::new(PuzzleKind::Fireball).seed(7).size(4..=9)?;
    let fireballs = fireballs.balls(2..=3)?.steps(1..=5)?.max_value(50)?.shape("collide")?;
    assert_eq!(fireballs.generate(2).to_string(), "6 3 3\n2 1 36 44 4\n5 6 14 37 1\n4 3 5 14 6\n");
    Ok(())
}

#[test]
fn bad_texts_and_settings_are_errors() {
    let short_row = parse("3\n1 2 3\n4 0\n7 8 9\n").unwrap_err();
    assert_eq!(short_row.line(), Some(3));
    assert_eq!(short_row.to_string(), "line 3: row 2 has 2 numbers, expected 3");
    assert_eq!(parse("").unwrap_err().line(), None);
    assert!(parse(TORNADO.repeat(2)).is_err());

    let tornadoes = || Generator::new(PuzzleKind::Tornado);
    assert!(tornadoes().size(4..=4).is_err());
    assert!(tornadoes().balls(1..=1).is_err());
    assert!(tornadoes().steps(1..=1).is_err());
    assert!(tornadoes().max_value(u64::MAX).is_err());
    assert!(tornadoes().shape("collide").unwrap_err().to_string().contains("collide"));
}
