//! The shapes of generated fireballs. Every ball starts in a cell of its own.

use crate::generate::RangeList;
use crate::generate::family::{Shape, ShapeParams};
use crate::puzzle::Dimensions;
use crate::puzzle::fireball::{Ball, DIRECTIONS, Fireball};
use crate::rng::{CaseRng, Draw};
use crate::simd::{Backend, Task, U32Lanes, Vectors};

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
    let [sizes, counts, steps] = [0, 1, 2].map(|index| choices[index].range_for(number));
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

/// Pieces meet again if their speed is a multiple of `N`, and in pairs if it is a multiple of `N /
/// 2`. Their speed is the mean of the two balls', so each pair's speeds are drawn the same distance
/// above and below such a multiple.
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
    backend: Backend,
}

impl<'a> BallPlacer<'a> {
    fn new(ShapeParams { dimensions, max_value, draws, workspace }: ShapeParams<'a>) -> Self {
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
            backend: workspace.backend,
        }
    }

    fn wants_more(&self) -> bool {
        self.balls.len() + self.missed < self.count
    }

    fn any_place(&mut self) -> (u64, u64) {
        self.draws.two_below(self.size, self.size)
    }

    /// Adds a ball that lands on `target` in the first step, if a start is free.
    #[inline(always)]
    fn aim(&mut self, target: (u64, u64), mass: u64, speed: u64, must_wrap: bool) {
        if !self.wants_more() {
            return;
        }
        let size = self.size as u32;
        let (nearest, furthest) = (target.0.min(target.1), target.0.max(target.1));
        if must_wrap && (speed <= nearest) & (furthest + speed < self.size) {
            // No direction crosses an edge. The draws are still used up, since what a seed gives
            // must not depend on this shortcut.
            self.draws.find::<AIMING_TRIES>(|_| false);
            self.missed += 1;
            return;
        }
        let distance = if speed < self.size { speed as u32 } else { speed as u32 % size };
        // For a move of -1, 0 or 1 times the speed: where it starts, and whether it crosses an edge.
        let starts = |end: u32| {
            let wrapped = |start: u32| start.min(start.wrapping_sub(size));
            [
                (wrapped(end + distance), end + speed as u32 >= size),
                (end, false),
                (wrapped(end + size - distance), end < speed as u32),
            ]
        };
        let (rows, columns) = (starts(target.0 as u32), starts(target.1 as u32));
        let mut cells = [(0, 0); 8];
        let mut allowed = 0_u8;
        for (direction, (down, right)) in DIRECTIONS.into_iter().enumerate() {
            let (row, row_wraps) = rows[(down + 1) as usize];
            let (column, column_wraps) = columns[(right + 1) as usize];
            let is_free = !self.taken[(row * size + column) as usize];
            allowed |= u8::from(is_free & (!must_wrap | row_wraps | column_wraps)) << direction;
            cells[direction] = (row, column);
        }
        let is_allowed = |draw: Draw| allowed >> draw.split(8).0 & 1 == 1;
        let Some(draw) = self.draws.find::<AIMING_TRIES>(is_allowed) else {
            self.missed += 1;
            return;
        };
        let direction = draw.split(8).0 as u8;
        let (row, column) = cells[usize::from(direction)];
        self.taken[(row * size + column) as usize] = true;
        let (row, column, mass, speed) = (row as u16, column as u16, mass as u32, speed as u32);
        self.balls.push(Ball { row, column, mass, speed, direction });
    }

    fn finish(self) -> Fireball {
        self.finish_with(|ball| ball)
    }

    /// The row, in the high half, and the column of each cell that is not taken, in reading order.
    fn free_places(&self) -> Vec<u32> {
        let size = self.size as u32;
        let mut places = Vec::with_capacity(self.taken.len());
        (0..size).for_each(|row| places.extend(row << 16..(row << 16) + size));
        if !self.balls.is_empty() {
            let len = self.backend.run(DropTaken { places: &mut places, taken: &self.taken });
            places.truncate(len);
        }
        places
    }

    /// Adds the balls that are still missing: uniform ones, as `adjust` changes them.
    fn finish_with(mut self, adjust: impl Fn(Ball) -> Ball) -> Fireball {
        let mut free = if self.balls.len() < self.count { self.free_places() } else { Vec::new() };
        for _ in self.balls.len()..self.count {
            let (cell, direction) = self.draws.two_below(free.len() as u64, 8);
            let (mass, speed) = self.draws.two_below(self.max, self.max);
            let place = free.swap_remove(cell as usize);
            self.balls.push(adjust(Ball {
                row: (place >> 16) as u16,
                column: place as u16,
                mass: mass as u32 + 1,
                speed: speed as u32 + 1,
                direction: direction as u8,
            }));
        }
        Fireball::new(self.size as u16, self.steps, self.balls)
    }
}

/// Moves the places that are not taken to the front, and gives their number.
struct DropTaken<'a> {
    places: &'a mut [u32],
    taken: &'a [bool],
}

impl Task for DropTaken<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> usize {
        let Self { places, taken } = self;
        let (mut cell, mut len) = (0, 0);
        for taken in taken.chunks_exact(V::U32_LANES) {
            let mut free = 0;
            for (lane, &taken) in taken.iter().enumerate() {
                free |= u32::from(!taken) << lane;
            }
            vectors.load(&places[cell..]).compress(free).store(&mut places[len..]);
            cell += V::U32_LANES;
            len += free.count_ones() as usize;
        }
        for cell in cell..taken.len() {
            places[len] = places[cell];
            len += usize::from(!taken[cell]);
        }
        len
    }
}
