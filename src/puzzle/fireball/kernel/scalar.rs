//! The kernel without vectors: a flat grid of sums. It is exact for every supported puzzle.
//!
//! A step adds each ball to the cell where it lands, and then reads the touched cells back as
//! lone balls and meetings. A meeting stays one record until its four pieces land. While nothing
//! meets, the balls *coast*: they only move and mark their cells.

use std::mem::{replace, take};

use super::sums::Sums;
use super::torus::{Torus, launch};
use crate::puzzle::fireball::instance::Fireball;
use crate::puzzle::fireball::progress::StepCounter;

pub struct Outcome {
    pub mass: u64,
    /// The moves made, over all balls, until the answer was final.
    pub ball_steps: u64,
}

pub fn simulate(puzzle: &Fireball) -> Outcome {
    let mut simulation = Simulation::new(puzzle);
    let mut ball_steps = 0;
    while simulation.counter.steps_left() > 0 {
        ball_steps += simulation.ball_count() as u64;
        if simulation.step() {
            continue;
        }
        ball_steps += simulation.coast() * simulation.ball_count() as u64;
    }
    let records = simulation.lone.records().iter().chain(simulation.meetings.records());
    Outcome { mass: records.map(|record| record.sums.mass_left()).sum(), ball_steps }
}

#[derive(Clone, Copy, Default)]
struct Record {
    place: u32,
    sums: Sums,
}

/// A list with room past its end, so that an entry can be written before it is known to be wanted.
#[derive(Default)]
struct Records {
    room: Vec<Record>,
    len: usize,
}

impl Records {
    fn records(&self) -> &[Record] {
        &self.room[..self.len]
    }

    fn room_for(&mut self, len: usize) -> &mut [Record] {
        self.room.resize(self.room.len().max(len), Record::default());
        &mut self.room
    }
}

/// The cells during a step. All are empty between steps.
struct Grid {
    cells: Vec<Sums>,
    /// Starts with the places that have been landed in, each once.
    touched: Vec<u32>,
}

struct Simulation {
    torus: Torus,
    grid: Grid,
    lone: Records,
    /// Only those that leave any mass.
    meetings: Records,
    counter: StepCounter,
}

impl Simulation {
    fn new(puzzle: &Fireball) -> Self {
        let torus = Torus::new(puzzle.size());
        let records = launch(puzzle).map(|(place, sums)| Record { place, sums });
        let cells = vec![Sums::default(); torus.cell_count()];
        let touched = vec![0; torus.cell_count() + 1];
        Self {
            torus,
            grid: Grid { cells, touched },
            lone: Records { room: records.collect(), len: puzzle.balls().len() },
            meetings: Records::default(),
            counter: StepCounter::new(puzzle),
        }
    }

    fn ball_count(&self) -> usize {
        self.lone.len + 4 * self.meetings.len
    }

    /// Returns whether any balls met.
    fn step(&mut self) -> bool {
        let moved = self.ball_count();
        let touched_len = self.land_all();
        self.collect(touched_len);
        let any_met = self.lone.len < moved;
        self.counter.count_step(any_met, moved, self.ball_count());
        any_met
    }

    /// Moves every ball and adds it to its cell. Returns how many cells were landed in.
    fn land_all(&mut self) -> usize {
        let torus = self.torus;
        let cells = &mut self.grid.cells[..];
        let touched = &mut self.grid.touched[..];
        let mut touched_len = 0;
        let mut land = |place: u32, ball: Sums| {
            let cell = &mut cells[torus.cell(place)];
            // Writing in any case, and counting or not, avoids a branch that cannot be predicted.
            touched[touched_len] = place;
            touched_len += usize::from(cell.count() == 0);
            cell.add(ball);
        };
        for &Record { place, sums } in self.lone.records() {
            land(torus.moved(place, torus.velocity(sums)), sums);
        }
        for &Record { place, sums } in self.meetings.records() {
            let first = sums.first_piece();
            for (turns, landing) in torus.piece_landings(place, first).into_iter().enumerate() {
                land(landing, first.turned(turns));
            }
        }
        touched_len
    }

    /// Empties the grid into the two lists.
    fn collect(&mut self, touched_len: usize) {
        let torus = self.torus;
        let cells = &mut self.grid.cells[..];
        let touched = &self.grid.touched[..touched_len];
        let lone = self.lone.room_for(touched.len());
        let meetings = self.meetings.room_for(touched.len());
        let mut lone_len = 0;
        let mut meetings_len = 0;
        for &place in touched {
            let sums = take(&mut cells[torus.cell(place)]);
            // Writing to both lists, and keeping one, avoids a branch that cannot be predicted.
            lone[lone_len] = Record { place, sums };
            meetings[meetings_len] = Record { place, sums };
            lone_len += usize::from(sums.count() == 1);
            meetings_len += usize::from((sums.count() > 1) & (sums.mass >= 5));
        }
        self.lone.len = lone_len;
        self.meetings.len = meetings_len;
    }

    /// Moves the lone balls to the end, or until some would meet in the next step. Returns the steps
    /// made.
    fn coast(&mut self) -> u64 {
        // That is at most a lap, so it fits.
        let horizon = self.counter.steps_left() as u16;
        let torus = self.torus;
        let balls = &mut self.lone.room[..self.lone.len];
        let mut places: Vec<u32> = balls.iter().map(|ball| ball.place).collect();
        let velocities: Vec<u32> = balls.iter().map(|ball| torus.velocity(ball.sums)).collect();
        // For each cell, the last of these steps in which a ball landed there.
        let mut last_visits = vec![0_u16; torus.cell_count()];
        for step in 1..=horizon {
            for (place, &velocity) in places.iter_mut().zip(&velocities) {
                *place = torus.moved(*place, velocity);
            }
            let mut met = false;
            for &place in &places {
                met |= replace(&mut last_visits[torus.cell(place)], step) == step;
            }
            if met {
                for ((ball, place), velocity) in balls.iter_mut().zip(places).zip(velocities) {
                    ball.place = torus.moved(place, torus.reversed(velocity));
                }
                return u64::from(step) - 1;
            }
            self.counter.count_step(false, places.len(), places.len());
        }
        horizon.into()
    }
}
