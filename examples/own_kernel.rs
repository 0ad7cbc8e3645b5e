//! Checks a fireball kernel of your own against `reference`, and times it beside `simd`.
//!
//! Put your code in `my_kernel`, and run `cargo run --release --example own_kernel`.

use std::collections::HashMap;
use std::error::Error;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use wizard_shark::{Ball, Generator, Kernel, Puzzle, PuzzleKind, solve_with};

const SHAPES: [&str; 5] = ["uniform", "full", "collide", "wrap", "chain"];
const CASES_PER_SHAPE: u64 = 100;
const TIMED_CASES: u64 = 8;
const ROUNDS: usize = 5;

/// The mass that is left after `steps`.
fn my_kernel(size: usize, steps: u64, balls: &[Ball]) -> u64 {
    const DOWN: [i64; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
    const RIGHT: [i64; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
    let moved = |start: usize, sign: i64, speed: u64| {
        (start as i64 - 1 + sign * speed as i64).rem_euclid(size as i64) as usize + 1
    };

    let mut balls = balls.to_vec();
    for _ in 0..steps {
        let mut cells: HashMap<(usize, usize), Vec<Ball>> = HashMap::new();
        for mut ball in balls.drain(..) {
            ball.row = moved(ball.row, DOWN[usize::from(ball.direction)], ball.speed);
            ball.column = moved(ball.column, RIGHT[usize::from(ball.direction)], ball.speed);
            cells.entry((ball.row, ball.column)).or_default().push(ball);
        }
        for met in cells.into_values() {
            let mass = met.iter().map(|ball| ball.mass).sum::<u64>() / 5;
            let speed = met.iter().map(|ball| ball.speed).sum::<u64>() / met.len() as u64;
            let is_mixed = met.iter().any(|ball| ball.direction % 2 != met[0].direction % 2);
            if met.len() == 1 {
                balls.push(met[0]);
            } else if mass > 0 {
                let directions = if is_mixed { [1, 3, 5, 7] } else { [0, 2, 4, 6] };
                balls.extend(directions.map(|direction| Ball { mass, speed, direction, ..met[0] }));
            }
        }
    }
    balls.iter().map(|ball| ball.mass).sum()
}

/// A puzzle, with its values copied out beforehand so that the copying is not timed.
struct Case {
    puzzle: Puzzle,
    steps: u64,
    balls: Vec<Ball>,
}

impl Case {
    fn new(puzzle: Puzzle) -> Self {
        let steps = puzzle.steps().expect("only fireballs are generated");
        let balls = puzzle.balls().expect("only fireballs are generated");
        Self { puzzle, steps, balls }
    }

    fn my_answer(&self) -> u64 {
        my_kernel(self.puzzle.size(), self.steps, &self.balls)
    }
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    // Small puzzles come first, so that one which shows a mistake is easy to read.
    let mut checked = Vec::new();
    let small = Generator::new(PuzzleKind::Fireball).size(4..=8)?.balls(0..=20)?.steps(1..=20)?;
    for shape in SHAPES {
        let generator = small.clone().shape(shape)?;
        checked.extend((1..=CASES_PER_SHAPE).map(|case| Case::new(generator.generate(case))));
    }
    let largest =
        Generator::new(PuzzleKind::Fireball).size(50..=50)?.shape("full")?.steps(1_000..=1_000)?;
    let timed: Vec<Case> =
        (1..=TIMED_CASES).map(|case| Case::new(largest.generate(case))).collect();

    for case in checked.iter().chain(&timed) {
        let expected = solve_with(&case.puzzle, Kernel::Reference);
        let found = case.my_answer();
        if found != expected {
            eprint!("my_kernel gives {found}, expected {expected}, for\n{}", case.puzzle);
            return Ok(ExitCode::FAILURE);
        }
    }
    println!("my_kernel agrees with reference on {} puzzles", checked.len() + timed.len());

    // The two take turns, so that a change in the machine's load hits both alike.
    let mut mine = Duration::MAX;
    let mut simd = Duration::MAX;
    for _ in 0..ROUNDS {
        mine = mine.min(time_per_case(&timed, Case::my_answer));
        simd = simd.min(time_per_case(&timed, |case| solve_with(&case.puzzle, Kernel::Simd)));
    }
    println!("For a largest official puzzle, best of {ROUNDS} rounds:");
    println!("  simd       {simd:>9.1?}");
    println!("  my_kernel  {mine:>9.1?}, {:.1} times as long", mine.div_duration_f64(simd));
    Ok(ExitCode::SUCCESS)
}

fn time_per_case(cases: &[Case], solve: impl Fn(&Case) -> u64) -> Duration {
    let start = Instant::now();
    for case in cases {
        black_box(solve(black_box(case)));
    }
    start.elapsed() / cases.len() as u32
}
