//! Builds official puzzles in which chosen things happen.
//!
//! The answer is only a total mass, so a ball in the wrong place goes unnoticed unless a meeting
//! depends on it. A witness is a ball that is aimed to make such a meeting.

use std::ops::RangeInclusive;

use crate::puzzle::fireball::{Ball, Fireball, flown, reference};
use crate::rng::CaseRng;

/// How often a ball is drawn anew when its start is taken, before it is left out.
const TRIES: usize = 40;

type RowAndColumn = (u16, u16);

pub struct CaseBuilder<'a> {
    size: u16,
    rng: &'a mut CaseRng,
    balls: Vec<Ball>,
    taken: Vec<bool>,
    masses: RangeInclusive<u64>,
    speeds: RangeInclusive<u64>,
}

impl<'a> CaseBuilder<'a> {
    pub fn new(size: u16, rng: &'a mut CaseRng) -> Self {
        let taken = vec![false; usize::from(size).pow(2)];
        Self { size, rng, balls: Vec::new(), taken, masses: 200..=1_000, speeds: 1..=1_000 }
    }

    /// For the balls that are added from now on.
    pub fn masses(self, masses: RangeInclusive<u64>) -> Self {
        Self { masses, ..self }
    }

    /// For the balls that are added from now on.
    pub fn speeds(self, speeds: RangeInclusive<u64>) -> Self {
        Self { speeds, ..self }
    }

    /// Adds balls in free cells, flying anywhere.
    pub fn strays(mut self, count: usize) -> Self {
        let size = self.size;
        let mut free: Vec<RowAndColumn> = (0..size * size)
            .filter(|&cell| !self.taken[usize::from(cell)])
            .map(|cell| (cell / size, cell % size))
            .collect();
        for _ in 0..count.min(free.len()) {
            let start = free.swap_remove(self.rng.below(free.len() as u64) as usize);
            self.aim(start, 0, None);
        }
        self
    }

    /// Adds balls that meet in the first step, and whose directions have these parities.
    pub fn meeting(mut self, parities: &[u8]) -> Self {
        let target = self.any_place();
        parities.iter().for_each(|&parity| self.aim(target, 1, Some(parity)));
        self
    }

    /// Adds `count` meetings in the first step, each of `balls` in any directions.
    pub fn meetings(mut self, count: usize, balls: usize) -> Self {
        for _ in 0..count {
            let target = self.any_place();
            (0..balls).for_each(|_| self.aim(target, 1, None));
        }
        self
    }

    /// Adds a ball that, in this step, lands with one of the others.
    pub fn witness(mut self, step: u64) -> Self {
        let size = i64::from(self.size);
        let start = reference::launch(&Fireball::new(self.size, step, self.balls.clone()));
        let before = (1..step).fold(start, |balls, _| reference::step(&balls, size));
        let met = before.get(self.rng.below(before.len() as u64) as usize);
        let met = met.map(|ball| ball.moved(size));
        let target = met.map_or((0, 0), |ball| (ball.row as u16, ball.column as u16));
        self.aim(target, step as i64, None);
        self
    }

    /// Adds a ball that lands where the last one starts.
    pub fn follower(mut self) -> Self {
        let target = self.balls.last().map_or((0, 0), |ball| (ball.row, ball.column));
        self.aim(target, 1, None);
        self
    }

    /// Ends the case, with the balls in random order.
    pub fn lasting(mut self, steps: u64) -> Fireball {
        for index in 1..self.balls.len() {
            self.balls.swap(index, self.rng.below(index as u64 + 1) as usize);
        }
        Fireball::new(self.size, steps, self.balls)
    }

    fn any_place(&mut self) -> RowAndColumn {
        let (row, column) = self.rng.two_below(self.size.into(), self.size.into());
        (row as u16, column as u16)
    }

    /// Adds a ball that is at `target` after `steps`.
    fn aim(&mut self, (row, column): RowAndColumn, steps: i64, parity: Option<u8>) {
        for _ in 0..TRIES {
            let direction = self.rng.below(8) as u8;
            let direction = parity.map_or(direction, |parity| direction & !1 | parity);
            let mass = self.rng.within(self.masses.clone()) as u32;
            let speed = self.rng.within(self.speeds.clone()) as u32;
            let ball = flown(Ball { row, column, mass, speed, direction }, -steps, self.size);
            let cell = usize::from(ball.row * self.size + ball.column);
            if !std::mem::replace(&mut self.taken[cell], true) {
                return self.balls.push(ball);
            }
        }
    }
}
