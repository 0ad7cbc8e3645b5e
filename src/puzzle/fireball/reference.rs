//! The statement, written plainly. It shares nothing with the fast kernels.

use super::format::OFFICIAL_MAX_STEPS;
use super::instance::{DIRECTIONS, Fireball};
use super::progress::Reporter;

/// A ball in flight. Merges can make it heavier than any ball starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Flying {
    /// Counted from 0, as is the column.
    pub row: i64,
    pub column: i64,
    pub mass: u64,
    pub speed: u64,
    pub direction: usize,
}

impl Flying {
    pub fn moved(self, size: i64) -> Self {
        let (down, right) = DIRECTIONS[self.direction];
        let row = (self.row + i64::from(down) * self.speed as i64).rem_euclid(size);
        let column = (self.column + i64::from(right) * self.speed as i64).rem_euclid(size);
        Self { row, column, ..self }
    }
}

pub fn launch(puzzle: &Fireball) -> Vec<Flying> {
    let flying = puzzle.balls().iter().map(|ball| Flying {
        row: ball.row.into(),
        column: ball.column.into(),
        mass: ball.mass.into(),
        speed: ball.speed.into(),
        direction: ball.direction.into(),
    });
    flying.collect()
}

/// Sorts the balls, and lists those of each cell that holds any.
pub fn by_cell(balls: &mut [Flying]) -> impl Iterator<Item = &[Flying]> {
    balls.sort_unstable();
    balls.chunk_by(|a, b| (a.row, a.column) == (b.row, b.column))
}

/// What two or more balls in one cell become: four balls, or none.
pub fn split(met: &[Flying]) -> Vec<Flying> {
    let mass = total_mass(met) / 5;
    let speed = met.iter().map(|ball| ball.speed).sum::<u64>() / met.len() as u64;
    let all_even = met.iter().all(|ball| ball.direction % 2 == 0);
    let all_odd = met.iter().all(|ball| ball.direction % 2 == 1);
    let directions = if all_even || all_odd { [0, 2, 4, 6] } else { [1, 3, 5, 7] };
    if mass == 0 {
        return Vec::new();
    }
    directions.map(|direction| Flying { mass, speed, direction, ..met[0] }).to_vec()
}

pub fn step(balls: &[Flying], size: i64) -> Vec<Flying> {
    let mut moved: Vec<Flying> = balls.iter().map(|ball| ball.moved(size)).collect();
    let mut after = Vec::new();
    for met in by_cell(&mut moved) {
        match met {
            [alone] => after.push(*alone),
            _ => after.extend(split(met)),
        }
    }
    after
}

pub fn total_mass(balls: &[Flying]) -> u64 {
    balls.iter().map(|ball| ball.mass).sum()
}

/// The balls after the puzzle's last step.
pub fn final_balls(puzzle: &Fireball) -> Vec<Flying> {
    let size = puzzle.size();
    let lap = u64::from(size);
    let mut balls = launch(puzzle);
    let mut a_lap_ago = None;
    let mut reporter = Reporter::new(puzzle.steps());
    for done in 0..puzzle.steps() {
        // A state that repeats after one lap repeats after every lap. So if a whole number of laps
        // is left, it is the final state.
        if puzzle.steps() > OFFICIAL_MAX_STEPS && (puzzle.steps() - done).is_multiple_of(lap) {
            if a_lap_ago.as_ref() == Some(&balls) {
                break;
            }
            a_lap_ago = Some(balls.clone());
        }
        balls = step(&balls, size.into());
        reporter.note(balls.len(), done + 1, balls.len());
    }
    balls
}

pub fn solve(puzzle: &Fireball) -> u64 {
    total_mass(&final_balls(puzzle))
}
