//! The library, as a program that depends on it sees it.

use wizard_shark::{Ball, Generator, InvalidPuzzle, Puzzle, PuzzleKind, parse, solve};

const BILLION: u64 = 1_000_000_000;
const BALL: Ball = Ball { row: 2, column: 1, mass: 12, speed: 2, direction: 2 };

fn generated(kind: PuzzleKind) -> impl Iterator<Item = Puzzle> {
    let generator = Generator::new(kind).size(5..=21).unwrap();
    let large_values = generator.clone().max_value(BILLION).unwrap();
    (1..=20).flat_map(move |case| [generator.generate(case), large_values.generate(case)])
}

#[test]
fn a_tornado_from_a_grid_equals_its_text() {
    let grid = [[1, 2, 3], [4, 0, 6], [7, 8, BILLION]];
    let puzzle = Puzzle::tornado(&grid).unwrap();
    assert_eq!(puzzle, parse("3\n1 2 3\n4 0 6\n7 8 1000000000\n").unwrap());
    assert_eq!(puzzle.size(), 3);
    assert_eq!(puzzle.grid().unwrap(), grid);
    assert_eq!((puzzle.steps(), puzzle.balls(), puzzle.final_balls()), (None, None, None));
}

#[test]
fn a_fireball_from_balls_equals_its_text() {
    let balls = [Ball { row: 5, column: 4, mass: BILLION, speed: 0, direction: 7 }, BALL];
    let puzzle = Puzzle::fireball(5, 9, &balls).unwrap();
    assert_eq!(puzzle, parse("5 2 9\n5 4 1000000000 0 7\n2 1 12 2 2\n").unwrap());
    assert_eq!((puzzle.size(), puzzle.steps()), (5, Some(9)));
    assert_eq!(puzzle.balls().unwrap(), balls);
    assert_eq!((puzzle.grid(), puzzle.final_grid()), (None, None));
}

#[test]
fn a_grid_that_is_no_tornado_is_refused_with_its_place_and_cause() {
    for size in [0, 1, 4, 5_001] {
        let refusal = Puzzle::tornado(&vec![[]; size]);
        assert_eq!(refusal, Err(InvalidPuzzle::Size { kind: PuzzleKind::Tornado, size }));
    }
    let ragged = Puzzle::tornado(&[vec![0; 3], vec![0; 4], vec![0; 2]]).unwrap_err();
    assert_eq!(ragged, InvalidPuzzle::RowLength { row: 2, length: 4, size: 3 });
    assert_eq!(ragged.to_string(), "row 2 has 4 cells, expected 3");
    for sand in [BILLION + 1, 1 << 32] {
        let heaped = Puzzle::tornado(&[[0; 3], [0; 3], [0, sand, 0]]).unwrap_err();
        assert_eq!(heaped, InvalidPuzzle::Sand { row: 3, column: 2, sand });
        assert!(heaped.to_string().starts_with(&format!("row 3, column 2: a cell is {sand}")));
    }
}

#[test]
fn a_fireball_is_built_up_to_its_limits_and_no_further() {
    let most_steps = BILLION * BILLION;
    let ball = Ball { row: 1_000, column: 1_000, mass: BILLION, speed: BILLION, direction: 7 };
    let mut balls = vec![ball; 1_000_000];
    assert!(Puzzle::fireball(1_000, most_steps, &balls).is_ok());
    assert!(Puzzle::fireball(1, 0, &[]).is_ok());

    balls.push(ball);
    assert_eq!(
        Puzzle::fireball(1_000, 1, &balls),
        Err(InvalidPuzzle::BallCount { count: 1_000_001 })
    );
    let steps = most_steps + 1;
    assert_eq!(Puzzle::fireball(5, steps, &[]), Err(InvalidPuzzle::Steps { steps }));
    for size in [0, 1_001] {
        let refusal = InvalidPuzzle::Size { kind: PuzzleKind::Fireball, size };
        assert_eq!(Puzzle::fireball(size, 1, &[]), Err(refusal));
    }
}

#[test]
fn a_bad_ball_is_refused_with_its_number_and_cause() {
    let refusal = |ball| Puzzle::fireball(5, 1, &[BALL, ball]).unwrap_err();
    for (row, column) in [(0, 1), (6, 1), (1, 0), (1, 6)] {
        let expected = InvalidPuzzle::Place { ball: 2, row, column, size: 5 };
        assert_eq!(refusal(Ball { row, column, ..BALL }), expected);
    }
    for mass in [0, BILLION + 1, (1 << 32) + 1] {
        assert_eq!(refusal(Ball { mass, ..BALL }), InvalidPuzzle::Mass { ball: 2, mass });
    }
    let speed = BILLION + 1;
    assert_eq!(refusal(Ball { speed, ..BALL }), InvalidPuzzle::Speed { ball: 2, speed });
    let turned = refusal(Ball { direction: 8, ..BALL });
    assert_eq!(turned, InvalidPuzzle::Direction { ball: 2, direction: 8 });
    assert!(turned.to_string().starts_with("ball 2: the direction is 8, expected 0 to 7"));
}

#[test]
fn the_final_grid_holds_the_shares_that_stayed() {
    // The last move is west into the corner: 7% and 2% land below it, and 1% behind and below.
    let puzzle = Puzzle::tornado(&[[100, 0, 0], [0, 0, 0], [0, 0, 0]]).unwrap();
    assert_eq!(puzzle.final_grid().unwrap(), [[0, 0, 0], [7, 1, 0], [2, 0, 0]]);
}

#[test]
fn the_final_grid_lacks_exactly_the_answer() {
    let total = |grid: Option<Vec<Vec<u64>>>| grid.unwrap().iter().flatten().sum::<u64>();
    for puzzle in generated(PuzzleKind::Tornado) {
        assert_eq!(total(puzzle.grid()) - total(puzzle.final_grid()), solve(&puzzle));
    }
}

#[test]
fn the_final_balls_are_sorted_and_weigh_the_answer() {
    for puzzle in generated(PuzzleKind::Fireball) {
        let balls = puzzle.final_balls().unwrap();
        assert!(balls.is_sorted());
        assert_eq!(balls.iter().map(|ball| ball.mass).sum::<u64>(), solve(&puzzle));
    }
}

#[test]
fn the_final_balls_have_made_every_one_of_the_most_steps() {
    // 10¹⁸ steps are whole laps of 7, and one step more.
    let puzzle = Puzzle::fireball(7, BILLION * BILLION, &[BALL]).unwrap();
    assert_eq!(puzzle.final_balls().unwrap(), [Ball { column: 3, ..BALL }]);
}

#[test]
fn a_final_ball_can_be_heavier_than_32_bits_hold() {
    let balls = [Ball { mass: BILLION, speed: 0, ..BALL }; 100];
    let pieces = [0, 2, 4, 6].map(|direction| Ball { mass: 20 * BILLION, direction, ..balls[0] });
    assert_eq!(Puzzle::fireball(5, 1, &balls).unwrap().final_balls().unwrap(), pieces);
}

#[cfg(feature = "serde")]
mod with_serde {
    use serde_json::{from_str, to_string};

    use super::*;

    const TORNADO: &str = r#"{"tornado":{"grid":[[1,2,3],[4,0,6],[7,8,9]]}}"#;
    const FIREBALL: &str = concat!(
        r#"{"fireball":{"size":5,"steps":3,"balls":["#,
        r#"{"row":2,"column":1,"mass":12,"speed":2,"direction":2}]}}"#
    );

    #[test]
    fn the_stored_form_never_changes() {
        for (json, text) in [(TORNADO, "3\n1 2 3\n4 0 6\n7 8 9"), (FIREBALL, "5 1 3\n2 1 12 2 2")] {
            let puzzle = parse(text).unwrap();
            assert_eq!(to_string(&puzzle).unwrap(), json);
            assert_eq!(from_str::<Puzzle>(json).unwrap(), puzzle);
        }
        assert_eq!(to_string(&PuzzleKind::Tornado).unwrap(), r#""tornado""#);
        assert_eq!(from_str::<PuzzleKind>(r#""fireball""#).unwrap(), PuzzleKind::Fireball);
    }

    #[test]
    fn generated_puzzles_load_as_they_were_saved() {
        for puzzle in generated(PuzzleKind::Tornado).chain(generated(PuzzleKind::Fireball)) {
            assert_eq!(from_str::<Puzzle>(&to_string(&puzzle).unwrap()).unwrap(), puzzle);
        }
    }

    #[test]
    fn what_is_loaded_is_checked() {
        for (json, cause) in [
            (TORNADO.replace("4,0,6", "4,0"), "row 2 has 2 cells, expected 3"),
            (TORNADO.replace('9', "1000000001"), "row 3, column 3: a cell is 1000000001"),
            (TORNADO.replace("]]", r#"]],"size":3"#), "unknown field `size`"),
            (FIREBALL.replace(r#""size":5"#, r#""size":1"#), "ball 1 is at (2, 1)"),
            (FIREBALL.replace("12", "0"), "ball 1: the mass is 0"),
        ] {
            let error = from_str::<Puzzle>(&json).unwrap_err().to_string();
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
