//! What can be said of a fireball and its right solution.

use std::collections::HashSet;

use itertools::Itertools;

use super::events::{FLIGHTS, Flight, MEETINGS, Meeting, STEPS, StepSummary, Test};
use super::moving::{Cell, cell, right_step, unwrapped};
use crate::hunt::condition::Fact;
use crate::puzzle::fireball::reference::{self, Flying, total_mass};
use crate::puzzle::fireball::{Ball, Fireball};

pub fn of(puzzle: &Fireball) -> Vec<Fact> {
    let replay = Replay::of(puzzle);
    let mut facts = of_the_input(puzzle);
    for (timeline, what) in replay.timelines() {
        facts.push(Fact::event(what, timeline.first.is_some()));
    }
    // A wrong place or speed shows only in a later step, and some programs treat an end specially.
    for (timeline, what) in replay.timelines() {
        let event = |when, holds| Fact::Event { what, when, holds };
        facts.extend([
            event(
                " before the last step",
                timeline.first.is_some_and(|step| step < puzzle.steps()),
            ),
            event(" in the last step", timeline.last == Some(puzzle.steps())),
            event(" in the first step", timeline.first == Some(1)),
            event(" after the first step", timeline.last > Some(1)),
        ]);
    }
    facts.extend([
        Fact::amount("the answer", replay.answer),
        Fact::amount("the most balls at one time", replay.most_balls),
        Fact::amount("the most balls in one cell", replay.most_in_a_cell),
        Fact::amount("the number of merges", replay.merges),
        Fact::amount("the number of balls ever made", puzzle.balls().len() as u64 + replay.pieces),
        Fact::amount("the number of steps with a merge", replay.steps_with_a_merge),
        Fact::amount("the step of the last merge", replay.step_of_last_merge),
        Fact::amount("the largest sum of masses in a merge", replay.most_mass_in_a_merge),
        Fact::amount("the largest sum of speeds in a merge", replay.most_speed_in_a_merge),
    ]);
    facts
}

fn of_the_input(puzzle: &Fireball) -> Vec<Fact> {
    let balls = puzzle.balls();
    let size = u64::from(puzzle.size());
    let count = balls.len() as u64;
    let steps = puzzle.steps();
    let most = |value: fn(&Ball) -> u32| balls.iter().map(value).max().unwrap_or(0).into();
    let least = |value: fn(&Ball) -> u32| balls.iter().map(value).min().unwrap_or(u32::MAX).into();
    let starts = |is_there: &dyn Fn(u16) -> bool| {
        balls.iter().any(|ball| is_there(ball.row) || is_there(ball.column))
    };
    vec![
        Fact::amount("N", size),
        Fact::amount("M", count),
        Fact::amount("K", steps),
        Fact::event("N is even", size % 2 == 0),
        Fact::event("N is odd", size % 2 == 1),
        Fact::event("N is not a power of 2", !size.is_power_of_two()),
        Fact::event("K is even", steps.is_multiple_of(2)),
        Fact::event("K is odd", steps % 2 == 1),
        Fact::event("every cell starts with a ball", count == size * size),
        Fact::event("M is more than N", count > size),
        Fact::event("M is less than N", count < size),
        Fact::event("M differs from N", count != size),
        Fact::event("K is more than N", steps > size),
        Fact::event("K is more than M", steps > count),
        Fact::event("K is less than M", steps < count),
        Fact::event("a ball starts in row or column 1", starts(&|line| line == 0)),
        Fact::event("a ball starts in row or column N", starts(&|line| line == puzzle.size() - 1)),
        Fact::event(
            "the balls are not listed row by row",
            !balls.is_sorted_by_key(|ball| (ball.row, ball.column)),
        ),
        Fact::amount("the largest mass at the start", most(|ball| ball.mass)),
        Fact::amount("the least mass at the start", least(|ball| ball.mass)),
        Fact::amount("the largest speed", most(|ball| ball.speed)),
        Fact::amount("the least speed", least(|ball| ball.speed)),
    ]
}

/// The first and the last step in which something happened, counted from 1.
#[derive(Clone, Copy, Default)]
struct Timeline {
    first: Option<u64>,
    last: Option<u64>,
}

/// What happened in the right solution.
#[derive(Default)]
struct Replay {
    /// One for each test of the three tables.
    flights: Vec<Timeline>,
    meetings: Vec<Timeline>,
    steps: Vec<Timeline>,
    /// The cells in which balls have merged.
    merge_cells: HashSet<Cell>,
    has_had_a_quiet_step: bool,
    most_balls: u64,
    most_in_a_cell: u64,
    merges: u64,
    pieces: u64,
    steps_with_a_merge: u64,
    step_of_last_merge: u64,
    most_mass_in_a_merge: u64,
    most_speed_in_a_merge: u64,
    answer: u64,
}

/// A ball, and whether a merge made it.
type Tracked = (Flying, bool);

impl Replay {
    fn of(puzzle: &Fireball) -> Self {
        let mut replay = Self {
            flights: vec![Timeline::default(); FLIGHTS.len()],
            meetings: vec![Timeline::default(); MEETINGS.len()],
            steps: vec![Timeline::default(); STEPS.len()],
            most_balls: puzzle.balls().len() as u64,
            ..Self::default()
        };
        let mut balls: Vec<Tracked> =
            reference::launch(puzzle).into_iter().map(|ball| (ball, false)).collect();
        for step in 1..=puzzle.steps() {
            let moved = replay.fly(&balls, puzzle.size().into(), step);
            balls = replay.merge(moved, puzzle, step);
        }
        Self { answer: balls.iter().map(|(ball, _)| ball.mass).sum(), ..replay }
    }

    fn timelines(&self) -> impl Iterator<Item = (&Timeline, &'static str)> {
        let meetings = self.meetings.iter().zip(MEETINGS.iter().map(|test| test.0));
        let steps = self.steps.iter().zip(STEPS.iter().map(|test| test.0));
        meetings.chain(steps).chain(self.flights.iter().zip(FLIGHTS.iter().map(|test| test.0)))
    }

    fn fly(&mut self, balls: &[Tracked], size: i64, step: u64) -> Vec<Tracked> {
        let index = |(row, column): Cell| (row * size + column) as usize;
        let mut starters = vec![0_u32; (size * size) as usize];
        balls.iter().for_each(|(ball, _)| starters[index(cell(ball))] += 1);
        let fly = |&(ball, is_piece): &Tracked| {
            let moved = ball.moved(size);
            let stays = cell(&moved) == cell(&ball);
            let flight = Flight {
                size,
                ball,
                is_piece,
                far: unwrapped(&ball, right_step(ball.direction)),
                landing: cell(&moved),
                lands_on_a_start: starters[index(cell(&moved))] > u32::from(stays),
                lands_on_a_merge: !self.merge_cells.is_empty()
                    && self.merge_cells.contains(&cell(&moved)),
            };
            note(&mut self.flights, FLIGHTS, &flight, step);
            (moved, is_piece)
        };
        balls.iter().map(fly).collect()
    }

    fn merge(&mut self, mut moved: Vec<Tracked>, puzzle: &Fireball, step: u64) -> Vec<Tracked> {
        moved.sort_unstable();
        let mut summary = StepSummary {
            starting_balls: puzzle.balls().len(),
            cells: usize::from(puzzle.size()).pow(2),
            before: moved.len(),
            follows_a_quiet_step: self.has_had_a_quiet_step,
            ..StepSummary::default()
        };
        let mut after = Vec::new();
        for met in moved.chunk_by(|(ours, _), (theirs, _)| cell(ours) == cell(theirs)) {
            self.most_in_a_cell = self.most_in_a_cell.max(met.len() as u64);
            if let [alone] = met {
                summary.lone_balls += 1;
                after.push(*alone);
                continue;
            }
            let balls = met.iter().map(|&(ball, _)| ball).collect_vec();
            let pieces = reference::split(&balls);
            let meeting = Meeting {
                size: puzzle.size().into(),
                pieces_among_them: met.iter().filter(|&&(_, is_piece)| is_piece).count(),
                is_where_one_was: !self.merge_cells.insert(cell(&balls[0])),
                mass: total_mass(&balls),
                speed: balls.iter().map(|ball| ball.speed).sum(),
                balls,
            };
            self.note_meeting(&meeting, step);
            summary.add(&meeting);
            self.pieces += pieces.len() as u64;
            after.extend(pieces.into_iter().map(|piece| (piece, true)));
        }
        summary.after = after.len();
        note(&mut self.steps, STEPS, &summary, step);
        self.most_balls = self.most_balls.max(after.len() as u64);
        self.steps_with_a_merge += u64::from(summary.merges > 0);
        self.has_had_a_quiet_step |= summary.merges == 0;
        after
    }

    fn note_meeting(&mut self, meeting: &Meeting, step: u64) {
        note(&mut self.meetings, MEETINGS, meeting, step);
        self.merges += 1;
        self.step_of_last_merge = step;
        self.most_mass_in_a_merge = self.most_mass_in_a_merge.max(meeting.mass);
        self.most_speed_in_a_merge = self.most_speed_in_a_merge.max(meeting.speed);
    }
}

fn note<T>(timelines: &mut [Timeline], tests: &[Test<T>], subject: &T, step: u64) {
    for (timeline, (_, test)) in timelines.iter_mut().zip(tests) {
        if timeline.last != Some(step) && test(subject) {
            *timeline = Timeline { first: timeline.first.or(Some(step)), last: Some(step) };
        }
    }
}
