//! The shapes of generated fireballs. Every ball starts in a cell of its own.

use crate::generate::RangeList;
use crate::generate::shape::{Shape, ShapeParams};
use crate::puzzle::Dimensions;
use crate::puzzle::fireball::DIRECTIONS;
use crate::puzzle::fireball::{Ball, Fireball};
use crate::rng::CaseRng;

/// How often a ball is aimed anew when its start is taken, before it is placed anywhere.
const AIMING_TRIES: usize = 8;

pub const SHAPES: &[Shape<Fireball>] = &[
    Shape {
        name: "uniform",
        about: "every value drawn evenly",
        make: |params| BallPlacer::new(params).finish(),
    },
    Shape {
        name: "empty",
        about: "no balls, whatever -m says",
        make: |params| with_ball_count(params, |_| 0),
    },
    Shape {
        name: "full",
        about: "a ball in every cell, whatever -m says",
        make: |params| with_ball_count(params, |size| size * size),
    },
    Shape { name: "all-max", about: "every mass and speed at the largest value", make: all_max },
    Shape {
        name: "collide",
        about: "groups of 2 to 4 balls that meet in the first step",
        make: collide,
    },
    Shape {
        name: "wrap",
        about: "pairs that cross an edge and meet in the first step",
        make: wrap,
    },
    Shape { name: "never-meet", about: "one non-zero velocity for all balls", make: never_meet },
    Shape {
        name: "chain",
        about: "heavy pairs whose pieces merge again, step after step",
        make: chain,
    },
];

/// The header of case `number`. `M` is capped at `N²`, so that every ball finds a free cell.
pub fn draw_dimensions(choices: &[RangeList], number: u64, draws: &mut CaseRng) -> Dimensions {
    let [sizes, counts, steps] = [0, 1, 2].map(|place| choices[place].range_for(number));
    let size = draws.within(sizes);
    let cells = size * size;
    let count = draws.within(cells.min(*counts.start())..=cells.min(*counts.end()));
    Dimensions { n: size, m: Some(count), k: Some(draws.within(steps)) }
}

fn with_ball_count(mut params: ShapeParams<'_>, count: fn(u64) -> u64) -> Fireball {
    params.dimensions.m = Some(count(params.dimensions.n));
    BallPlacer::new(params).finish()
}

fn all_max(params: ShapeParams<'_>) -> Fireball {
    let max = params.max_value;
    BallPlacer::new(params).finish_with(|ball| Ball { mass: max, speed: max, ..ball })
}

fn collide(params: ShapeParams<'_>) -> Fireball {
    let mut placer = BallPlacer::new(params);
    while placer.wants_more() {
        let target = placer.any_place();
        for _ in 0..placer.draws.within(2..=4) {
            let (mass, speed) = placer.draws.two_below(placer.max, placer.max);
            placer.aim(target, mass + 1, speed + 1, false);
        }
    }
    placer.finish()
}

fn wrap(params: ShapeParams<'_>) -> Fireball {
    let mut placer = BallPlacer::new(params);
    let size = placer.size;
    let max = placer.max;
    while placer.wants_more() {
        let target = placer.any_place();
        for _ in 0..2 {
            // At least half the grid, so that most directions cross an edge.
            let speed = placer.draws.within(size.div_ceil(2)..=size).min(max);
            let mass = placer.draws.within(1..=max);
            placer.aim(target, mass, speed, true);
        }
    }
    placer.finish()
}

fn never_meet(params: ShapeParams<'_>) -> Fireball {
    let placer = BallPlacer::new(params);
    let (speed, direction) = placer.draws.two_below(placer.max, 8);
    // A whole number of laps would stand still.
    let speed = if (speed + 1) % placer.size == 0 { speed.max(1) } else { speed + 1 };
    placer.finish_with(|ball| Ball { speed: speed as u32, direction: direction as u8, ..ball })
}

/// Pieces whose speed is a whole number of laps stay together, and those at half a lap meet in
/// pairs. So each pair's speeds lie evenly about such a mean.
fn chain(params: ShapeParams<'_>) -> Fireball {
    let mut placer = BallPlacer::new(params);
    let size = placer.size;
    let max = placer.max;
    let unit = if size.is_multiple_of(2) { size / 2 } else { size };
    while placer.wants_more() {
        let target = placer.any_place();
        let mean = max.min(unit * placer.draws.within(1..=((max - 1) / unit).max(1)));
        let spread = placer.draws.within(0..=(mean - 1).min(max - mean));
        for speed in [mean - spread, mean + spread] {
            let mass = placer.draws.within(max.div_ceil(2)..=max);
            placer.aim(target, mass, speed, false);
        }
    }
    placer.finish()
}

/// Places balls in free cells until there are enough.
struct BallPlacer<'a> {
    size: u64,
    /// The balls that are wanted.
    count: usize,
    steps: u64,
    /// The largest mass and speed.
    max: u64,
    draws: &'a mut CaseRng,
    balls: Vec<Ball>,
    /// For each cell, whether a ball starts there.
    taken: Vec<bool>,
    /// Balls that found no free start, and are placed anywhere at the end.
    missed: usize,
}

impl<'a> BallPlacer<'a> {
    fn new(ShapeParams { dimensions, max_value, draws, .. }: ShapeParams<'a>) -> Self {
        let size = dimensions.n;
        let count = dimensions.m.unwrap_or(0) as usize;
        Self {
            size,
            count,
            steps: dimensions.k.unwrap_or(0),
            max: max_value.into(),
            draws,
            balls: Vec::with_capacity(count),
            taken: vec![false; (size * size) as usize],
            missed: 0,
        }
    }

    fn wants_more(&self) -> bool {
        self.balls.len() + self.missed < self.count
    }

    fn any_place(&mut self) -> (u64, u64) {
        self.draws.two_below(self.size, self.size)
    }

    /// Adds a ball that lands on `target` in the first step, if a start is free.
    fn aim(&mut self, target: (u64, u64), mass: u64, speed: u64, must_wrap: bool) {
        if !self.wants_more() {
            return;
        }
        let size = self.size as i64;
        for _ in 0..AIMING_TRIES {
            let direction = self.draws.below(8) as u8;
            let (down, right) = DIRECTIONS[usize::from(direction)];
            let unwrapped = [
                target.0 as i64 - i64::from(down) * speed as i64,
                target.1 as i64 - i64::from(right) * speed as i64,
            ];
            let [row, column] = unwrapped.map(|coordinate| coordinate.rem_euclid(size));
            let taken = &mut self.taken[(row * size + column) as usize];
            if !*taken && (!must_wrap || [row, column] != unwrapped) {
                *taken = true;
                self.balls.push(Ball {
                    row: row as u16,
                    column: column as u16,
                    mass: mass as u32,
                    speed: speed as u32,
                    direction,
                });
                return;
            }
        }
        self.missed += 1;
    }

    fn finish(self) -> Fireball {
        self.finish_with(|ball| ball)
    }

    /// Adds the balls that are still missing: uniform ones, as `adjust` changes them.
    fn finish_with(mut self, adjust: impl Fn(Ball) -> Ball) -> Fireball {
        let mut free = Vec::with_capacity(self.taken.len());
        for (row, taken) in (0..).zip(self.taken.chunks(self.size as usize)) {
            free.extend(
                (0..).zip(taken).filter(|(_, taken)| !**taken).map(|(column, _)| (row, column)),
            );
        }
        for _ in self.balls.len()..self.count {
            let (cell, direction) = self.draws.two_below(free.len() as u64, 8);
            let (mass, speed) = self.draws.two_below(self.max, self.max);
            let (row, column) = free.swap_remove(cell as usize);
            self.balls.push(adjust(Ball {
                row,
                column,
                mass: mass as u32 + 1,
                speed: speed as u32 + 1,
                direction: direction as u8,
            }));
        }
        Fireball::new(self.size as u16, self.steps, self.balls)
    }
}
