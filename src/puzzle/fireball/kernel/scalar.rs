//! Fireball on a flat grid of sums, exact for every supported puzzle.
//!
//! A step adds each ball to the cell where it lands, and then reads the touched cells back as
//! lone balls and splits. A split stays one record until its four balls land. While nothing
//! meets, the balls only move and mark their cells.

use crate::puzzle::fireball::Fireball;
use crate::puzzle::fireball::instance::DIRECTIONS;

pub struct Outcome {
    pub mass: u64,
    /// The moves made, over all balls, until the answer was final.
    pub ball_steps: u64,
}

/// What has landed in one cell.
#[derive(Clone, Copy, Default)]
struct Sums {
    mass: u64,
    speed: u64,
    /// Balls in bits 0 to 23, those with an odd direction in 24 to 47, and directions from 48.
    tally: u64,
}

impl Sums {
    #[inline(always)]
    fn tally_of(direction: usize) -> u64 {
        1 | (direction as u64 & 1) << 24 | (direction as u64) << 48
    }

    #[inline(always)]
    fn count(self) -> u64 {
        self.tally & 0xff_ffff
    }

    #[inline(always)]
    fn has_mixed_parities(self) -> bool {
        let odd = self.tally >> 24 & 0xff_ffff;
        odd.wrapping_sub(1) < self.count() - 1
    }

    #[inline(always)]
    fn lone_direction(self) -> usize {
        (self.tally >> 48) as usize % 8
    }
}

/// A row in the high bits and a column in the low ones, which is also a cell's index.
type Place = u32;

#[derive(Clone, Copy, Default)]
struct Record {
    place: Place,
    sums: Sums,
}

/// Moves on the wrapping grid.
#[derive(Clone, Copy)]
struct Torus {
    size: u32,
    column_bits: u32,
}

impl Torus {
    #[inline(always)]
    fn place(self, row: u32, column: u32) -> Place {
        row << self.column_bits | column
    }

    #[inline(always)]
    fn coordinates(self, place: Place) -> (u32, u32) {
        (place >> self.column_bits, place & ((1 << self.column_bits) - 1))
    }

    /// For a coordinate below twice the size.
    #[inline(always)]
    fn wrap(self, coordinate: u32) -> u32 {
        coordinate.min(coordinate.wrapping_sub(self.size))
    }

    /// The move of one step, as distances down and to the right of at most the size.
    #[inline(always)]
    fn velocity(self, speed: u64, direction: usize) -> (u32, u32) {
        let (distance, (down, right)) = ((speed as u32 % self.size) as i32, DIRECTIONS[direction]);
        let forward = |sign: i32| self.wrap(self.size.wrapping_add_signed(sign * distance));
        (forward(down), forward(right))
    }
}

/// The grid during a step, and the cells that have been landed in.
struct Grid {
    cells: Vec<Sums>,
    touched: Vec<Place>,
    touched_len: usize,
}

impl Grid {
    #[inline(always)]
    fn land(&mut self, place: Place, ball: Sums) {
        let cell = &mut self.cells[place as usize];
        self.touched[self.touched_len] = place;
        self.touched_len += usize::from(cell.tally == 0);
        *cell = Sums {
            mass: cell.mass + ball.mass,
            speed: cell.speed + ball.speed,
            tally: cell.tally.wrapping_add(ball.tally),
        };
    }
}

struct Simulation {
    torus: Torus,
    grid: Grid,
    lone: Vec<Record>,
    splits: Vec<Record>,
    lone_len: usize,
    splits_len: usize,
}

pub fn simulate(puzzle: &Fireball) -> Outcome {
    let mut simulation = Simulation::new(puzzle);
    let (mut steps_left, mut ball_steps) = (puzzle.steps(), 0);
    while steps_left > 0 {
        ball_steps += (simulation.lone_len + 4 * simulation.splits_len) as u64;
        steps_left -= 1;
        simulation.land_all();
        if !simulation.collect() {
            let horizon = steps_left.min(u64::from(puzzle.size()) - 1);
            let quiet_steps = simulation.coast(horizon);
            ball_steps += quiet_steps * simulation.lone_len as u64;
            if quiet_steps == horizon {
                break;
            }
            steps_left -= quiet_steps;
        }
    }
    let lone = simulation.lone[..simulation.lone_len].iter().map(|ball| ball.sums.mass);
    let split =
        simulation.splits[..simulation.splits_len].iter().map(|split| split.sums.mass / 5 * 4);
    Outcome { mass: lone.chain(split).sum(), ball_steps }
}

impl Simulation {
    fn new(puzzle: &Fireball) -> Self {
        let size = u32::from(puzzle.size());
        let torus = Torus { size, column_bits: size.next_power_of_two().trailing_zeros() };
        let records = puzzle.balls().iter().map(|ball| Record {
            place: torus.place(ball.row.into(), ball.column.into()),
            sums: Sums {
                mass: ball.mass.into(),
                speed: ball.speed.into(),
                tally: Sums::tally_of(ball.direction.into()),
            },
        });
        let cells = vec![Sums::default(); torus.place(size, 0) as usize];
        let grid = Grid { cells, touched: vec![0; size.pow(2) as usize + 1], touched_len: 0 };
        Self {
            torus,
            grid,
            lone: records.collect(),
            splits: Vec::new(),
            lone_len: puzzle.balls().len(),
            splits_len: 0,
        }
    }

    fn land_all(&mut self) {
        let torus = self.torus;
        for &Record { place, sums } in &self.lone[..self.lone_len] {
            let ((row, column), (down, right)) =
                (torus.coordinates(place), torus.velocity(sums.speed, sums.lone_direction()));
            self.grid.land(torus.place(torus.wrap(row + down), torus.wrap(column + right)), sums);
        }
        for &Record { place, sums } in &self.splits[..self.splits_len] {
            let (mass, speed, odd) =
                (sums.mass / 5, sums.speed / sums.count(), sums.has_mixed_parities());
            let ((row, column), distance) = (torus.coordinates(place), speed as u32 % torus.size);
            let (north, south) =
                (torus.wrap(row + torus.size - distance), torus.wrap(row + distance));
            let (west, east) =
                (torus.wrap(column + torus.size - distance), torus.wrap(column + distance));
            let either = |diagonal: u32, straight: u32| {
                std::hint::select_unpredictable(odd, diagonal, straight)
            };
            let places = [
                torus.place(north, either(east, column)),
                torus.place(either(south, row), east),
                torus.place(south, either(west, column)),
                torus.place(either(north, row), west),
            ];
            for (quarter, place) in places.into_iter().enumerate() {
                let tally = Sums::tally_of(usize::from(odd)) + ((2 * quarter as u64) << 48);
                self.grid.land(place, Sums { mass, speed, tally });
            }
        }
    }

    /// Empties the grid into the two lists. Returns whether any balls met.
    fn collect(&mut self) -> bool {
        let touched = &self.grid.touched[..std::mem::take(&mut self.grid.touched_len)];
        for list in [&mut self.lone, &mut self.splits] {
            list.resize(list.len().max(touched.len()), Record::default());
        }
        let (mut lone_len, mut splits_len) = (0, 0);
        for &place in touched {
            let sums = std::mem::take(&mut self.grid.cells[place as usize]);
            // Writing to both lists, and keeping one, avoids a branch that cannot be predicted.
            self.lone[lone_len] = Record { place, sums };
            self.splits[splits_len] = Record { place, sums };
            lone_len += usize::from(sums.count() == 1);
            splits_len += usize::from((sums.count() > 1) & (sums.mass >= 5));
        }
        (self.lone_len, self.splits_len) = (lone_len, splits_len);
        lone_len < touched.len()
    }

    /// Moves the lone balls for up to `horizon` steps, and stops before one in which some meet.
    /// Returns the steps made.
    fn coast(&mut self, horizon: u64) -> u64 {
        let (torus, balls) = (self.torus, &mut self.lone[..self.lone_len]);
        let course = |ball: &Record| {
            (
                torus.coordinates(ball.place),
                torus.velocity(ball.sums.speed, ball.sums.lone_direction()),
            )
        };
        let mut courses: Vec<_> = balls.iter().map(course).collect();
        let mut last_visits = vec![0_u16; self.grid.cells.len()];
        for step in 1..=horizon as u16 {
            let mut met = false;
            for ((row, column), (down, right)) in &mut courses {
                (*row, *column) = (torus.wrap(*row + *down), torus.wrap(*column + *right));
                met |=
                    std::mem::replace(&mut last_visits[torus.place(*row, *column) as usize], step)
                        == step;
            }
            if met {
                for (ball, ((row, column), (down, right))) in balls.iter_mut().zip(courses) {
                    ball.place = torus.place(
                        torus.wrap(row + torus.size - down),
                        torus.wrap(column + torus.size - right),
                    );
                }
                return u64::from(step) - 1;
            }
        }
        horizon
    }
}
