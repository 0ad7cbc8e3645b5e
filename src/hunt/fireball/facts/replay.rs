//! Solves a fireball, and takes note of everything that happens.

use itertools::Itertools;

use super::flight::{CellHistory, Flight, Origin, Tracked};
use super::meeting::Meeting;
use super::step::{StepNumber, StepSummary};
use crate::hunt::condition::{Fact, Features, Record, Recorder};
use crate::hunt::fireball::moving::{Cell, cell, right_step, unwrapped};
use crate::puzzle::fireball::{Fireball, reference};

#[derive(Default)]
pub struct Replay {
    size: i64,
    starting_balls: usize,
    balls: Vec<Tracked>,
    /// Row after row.
    cells: Vec<CellHistory>,
    has_had_a_quiet_step: bool,
    has_had_a_mixed_merge: bool,
    flights: Recorder<Flight>,
    meetings: Recorder<Meeting>,
    steps: Recorder<StepSummary>,
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    most_balls: u64,
    most_in_a_cell: u64,
    flights: u64,
    furthest_backwards: u64,
    merges: u64,
    pieces: u64,
    steps_with_a_merge: u64,
    step_of_last_merge: u64,
    most_mass_in_a_merge: u64,
    most_speed_in_a_merge: u64,
}

impl Replay {
    pub fn of(puzzle: &Fireball) -> Self {
        let starting_balls = puzzle.balls().len();
        let track = |(index, ball)| Tracked {
            ball,
            origin: Origin::Input,
            is_listed_first: index == 0,
            is_listed_last: index + 1 == starting_balls,
        };
        let mut replay = Self {
            size: puzzle.size().into(),
            starting_balls,
            balls: reference::launch(puzzle).into_iter().enumerate().map(track).collect(),
            cells: vec![CellHistory::default(); usize::from(puzzle.size()).pow(2)],
            tally: Tally { most_balls: starting_balls as u64, ..Tally::default() },
            ..Self::default()
        };
        for step in 1..=puzzle.steps() {
            let step_number = Features::of(&StepNumber { step, last_step: puzzle.steps() });
            replay.fly(&step_number);
            replay.merge(step, &step_number);
        }
        replay
    }

    pub fn facts(&self) -> Vec<Fact> {
        let tally = &self.tally;
        let balls_made = self.starting_balls as u64 + tally.pieces;
        vec![
            Fact::amount("the answer", self.balls.iter().map(|it| it.ball.mass).sum()),
            Fact::amount("the most balls at one time", tally.most_balls),
            Fact::amount("the most balls in one cell", tally.most_in_a_cell),
            Fact::amount("the number of balls at the end", self.balls.len() as u64),
            Fact::amount("the number of merges", tally.merges),
            Fact::amount("the number of balls ever made", balls_made),
            Fact::amount("the number of flights in all steps", tally.flights),
            Fact::amount("the number of steps with a merge", tally.steps_with_a_merge),
            Fact::amount("the step of the last merge", tally.step_of_last_merge),
            Fact::amount("the largest sum of masses in a merge", tally.most_mass_in_a_merge),
            Fact::amount("the largest sum of speeds in a merge", tally.most_speed_in_a_merge),
            Fact::amount(
                "the most cells that a ball flies past the top or the left edge",
                tally.furthest_backwards,
            ),
            Fact::amount(
                "the most times that one flight crosses the top or the left edge",
                tally.furthest_backwards.div_ceil(self.size as u64),
            ),
        ]
    }

    pub fn records(self) -> Vec<Record> {
        vec![self.meetings.finish(), self.steps.finish(), self.flights.finish()]
    }

    fn index(&self, (row, column): Cell) -> usize {
        (row * self.size + column) as usize
    }

    fn balls_in_each_cell(&self, balls: &[Tracked]) -> Vec<u32> {
        let mut counts = vec![0; self.cells.len()];
        for tracked in balls {
            counts[self.index(cell(&tracked.ball))] += 1;
        }
        counts
    }

    fn fly(&mut self, step_number: &Features<StepNumber>) {
        let fly = |&it: &Tracked| Tracked { ball: it.ball.moved(self.size), ..it };
        let moved = self.balls.iter().map(fly).collect_vec();
        let starters = self.balls_in_each_cell(&self.balls);
        let arrivals = self.balls_in_each_cell(&moved);
        for (&tracked, moved) in self.balls.iter().zip(&moved) {
            let landing = cell(&moved.ball);
            let index = self.index(landing);
            let far = unwrapped(&tracked.ball, right_step(tracked.ball.direction));
            let flight = Flight {
                size: self.size,
                tracked,
                far,
                landing,
                lands_alone: arrivals[index] == 1,
                starters_there: starters[index],
                history: self.cells[index],
            };
            self.flights.note(&flight, step_number);
            let backwards = far.0.min(far.1).min(0).unsigned_abs();
            self.tally.furthest_backwards = self.tally.furthest_backwards.max(backwards);
        }
        self.tally.flights += moved.len() as u64;
        self.balls = moved;
    }

    fn merge(&mut self, step: u64, step_number: &Features<StepNumber>) {
        let mut moved = std::mem::take(&mut self.balls);
        moved.sort_unstable_by_key(|tracked| self.index(cell(&tracked.ball)));
        let mut summary = StepSummary {
            starting_balls: self.starting_balls,
            cells: self.cells.len(),
            before: moved.len(),
            follows_a_quiet_step: self.has_had_a_quiet_step,
            ..StepSummary::default()
        };
        for met in moved.chunk_by(|ours, theirs| cell(&ours.ball) == cell(&theirs.ball)) {
            if let &[alone] = met {
                summary.lone_balls += 1;
                let is_piece = alone.origin != Origin::Input;
                let origin = if is_piece { Origin::EarlierStep } else { Origin::Input };
                self.balls.push(Tracked { origin, ..alone });
            } else {
                self.meet(met, &mut summary, step_number);
                self.tally.step_of_last_merge = step;
            }
            let index = self.index(cell(&met[0].ball));
            self.cells[index].has_had_a_landing = true;
            self.tally.most_in_a_cell = self.tally.most_in_a_cell.max(met.len() as u64);
        }
        summary.after = self.balls.len();
        self.steps.note(&summary, step_number);
        self.tally.most_balls = self.tally.most_balls.max(summary.after as u64);
        self.tally.steps_with_a_merge += u64::from(summary.merges > 0);
        self.has_had_a_quiet_step |= summary.merges == 0;
    }

    fn meet(
        &mut self,
        met: &[Tracked],
        summary: &mut StepSummary,
        step_number: &Features<StepNumber>,
    ) {
        let index = self.index(cell(&met[0].ball));
        let meeting = Meeting {
            size: self.size,
            balls: met.iter().map(|tracked| tracked.ball).collect(),
            pieces_among_them: met.iter().filter(|it| it.origin != Origin::Input).count(),
            history: self.cells[index],
            earlier_cells: *summary,
            follows_a_merge: self.tally.merges > 0,
            follows_a_mixed_merge: self.has_had_a_mixed_merge,
        };
        self.meetings.note(&meeting, step_number);
        summary.merges += 1;
        summary.mixed_merges += usize::from(meeting.is_mixed());
        summary.splits += usize::from(meeting.splits());
        self.cells[index].has_had_a_merge = true;
        self.cells[index].has_had_a_vanishing |= !meeting.splits();
        self.has_had_a_mixed_merge |= meeting.is_mixed();

        let pieces = reference::split(&meeting.balls);
        let tally = &mut self.tally;
        tally.merges += 1;
        tally.pieces += pieces.len() as u64;
        tally.most_mass_in_a_merge = tally.most_mass_in_a_merge.max(meeting.mass());
        tally.most_speed_in_a_merge = tally.most_speed_in_a_merge.max(meeting.speed());
        self.balls.extend(pieces.into_iter().map(|ball| Tracked {
            ball,
            origin: Origin::LastStep,
            is_listed_first: false,
            is_listed_last: false,
        }));
    }
}
