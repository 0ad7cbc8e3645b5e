//! What can be said of two or more balls in one cell.

use itertools::Itertools;

use super::flight::{CellHistory, has_line};
use super::step::{StepNumber, StepSummary};
use crate::hunt::condition::Words::{Does, How, Which, Who, With};
use crate::hunt::condition::{Described, Feature, Happening};
use crate::hunt::fireball::moving::{Cell, cell};
use crate::puzzle::fireball::reference::{Flying, total_mass};

pub struct Meeting {
    pub size: i64,
    pub balls: Vec<Flying>,
    /// How many of them a merge made.
    pub pieces_among_them: usize,
    /// What the earlier steps did in its cell.
    pub history: CellHistory,
    /// The step so far, with the cells taken in reading order.
    pub earlier_cells: StepSummary,
    /// Whether balls have met before, in this step or another.
    pub follows_a_merge: bool,
    pub follows_a_mixed_merge: bool,
}

impl Happening for Meeting {
    type Setting = StepNumber;
    const WHO: &'static str = "balls";
    const DOES: &'static str = "meet";
}

impl Described for Meeting {
    const FEATURES: &'static [Feature<Self>] = &[
        (Does("meet and split"), |it| it.splits()),
        (Does("meet and vanish"), |it| !it.splits()),
        (Who("exactly two balls"), |it| it.count() == 2),
        (Who("three or more balls"), |it| it.count() >= 3),
        (Who("four or more balls"), |it| it.count() >= 4),
        (Who("five or more balls"), |it| it.count() >= 5),
        (Who("an odd number of balls"), |it| it.count() % 2 == 1),
        (Which("whose directions are all even"), |it| it.odd_directions() == 0),
        (Which("whose directions are all odd"), |it| it.odd_directions() == it.count()),
        (Which("whose directions are all even or all odd"), |it| !it.is_mixed()),
        (With("with odd and even directions"), |it| it.is_mixed()),
        (Which("of which one has an odd direction"), |it| it.odd_directions() > 0),
        (Which("of which one has an even direction"), |it| it.odd_directions() < it.count()),
        (With("with an even number of odd directions"), |it| it.odd_directions() % 2 == 0),
        (With("with as many odd directions as even"), |it| 2 * it.odd_directions() == it.count()),
        (Which("of which two have the same direction"), |it| it.has_two_alike(direction)),
        (Which("of which two have the same mass"), |it| it.has_two_alike(|ball| ball.mass)),
        (Which("of which two have the same speed"), |it| it.has_two_alike(|ball| ball.speed)),
        (With("with different directions"), |it| it.differ_in(direction)),
        (With("with different masses"), |it| it.differ_in(|ball| ball.mass)),
        (With("with different speeds"), |it| it.differ_in(|ball| ball.speed)),
        (Which("whose mean speed has a fraction"), |it| it.speed() % it.count() != 0),
        (Which("whose mean speed is N or more"), |it| it.mean_speed() >= it.size),
        (Which("whose new speed is a multiple of N"), |it| it.mean_speed() % it.size == 0),
        (Which("of which one has a speed of N or more"), |it| {
            it.balls.iter().any(|ball| ball.speed as i64 >= it.size)
        }),
        (Which("of which one has a speed that is a multiple of N"), |it| {
            it.balls.iter().any(|ball| ball.speed as i64 % it.size == 0)
        }),
        (Which("whose total mass is no multiple of 5"), |it| it.mass() % 5 != 0),
        (Which("whose total mass is a multiple of 5"), |it| it.mass() % 5 == 0),
        (Which("whose total mass is 3 or 4 over a multiple of 5"), |it| it.mass() % 5 >= 3),
        (Which("whose total mass is exactly 5"), |it| it.mass() == 5),
        (Which("whose total mass is exactly 4"), |it| it.mass() == 4),
        (Which("whose total mass is from 5 to 9"), |it| it.mass() / 5 == 1),
        (Which("of which one has a mass below 5"), |it| it.balls.iter().any(|ball| ball.mass < 5)),
        (Which("that each have a mass below 5"), |it| it.balls.iter().all(|ball| ball.mass < 5)),
        (Which("of which a merge made one"), |it| it.pieces_among_them > 0),
        (Which("that merges made"), |it| it.pieces_among_them == it.balls.len()),
        (How("where a ball landed earlier"), |it| it.history.has_had_a_landing),
        (How("where others merged earlier"), |it| it.history.has_had_a_merge),
        (How("where others vanished earlier"), |it| it.history.has_had_a_vanishing),
        (How("after another merge"), |it| it.follows_a_merge),
        (How("after a merge of odd and even directions"), |it| it.follows_a_mixed_merge),
        (How("further on in reading order than another merge"), |it| it.earlier_cells.merges > 0),
        (How("further on in reading order than a merge of odd and even directions"), |it| {
            it.earlier_cells.mixed_merges > 0
        }),
        (How("further on in reading order than balls that vanish"), |it| {
            it.earlier_cells.splits < it.earlier_cells.merges
        }),
        (How("in row or column 1"), |it| has_line(it.cell(), 0)),
        (How("in row or column N"), |it| has_line(it.cell(), it.size - 1)),
        (How("in row 1"), |it| it.cell().0 == 0),
        (How("in row N"), |it| it.cell().0 == it.size - 1),
        (How("in column 1"), |it| it.cell().1 == 0),
        (How("in column N"), |it| it.cell().1 == it.size - 1),
        (How("off the main diagonal"), |it| it.cell().0 != it.cell().1),
    ];
}

impl Meeting {
    pub fn splits(&self) -> bool {
        self.mass() >= 5
    }

    pub fn is_mixed(&self) -> bool {
        (1..self.count()).contains(&self.odd_directions())
    }

    pub fn mass(&self) -> u64 {
        total_mass(&self.balls)
    }

    /// The sum over the balls.
    pub fn speed(&self) -> u64 {
        self.balls.iter().map(|ball| ball.speed).sum()
    }

    fn mean_speed(&self) -> i64 {
        (self.speed() / self.count()) as i64
    }

    fn count(&self) -> u64 {
        self.balls.len() as u64
    }

    fn cell(&self) -> Cell {
        cell(&self.balls[0])
    }

    fn odd_directions(&self) -> u64 {
        self.balls.iter().map(|ball| direction(ball) % 2).sum()
    }

    fn has_two_alike(&self, value: fn(&Flying) -> u64) -> bool {
        self.balls.iter().map(value).tuple_combinations().any(|(ours, theirs)| ours == theirs)
    }

    fn differ_in(&self, value: fn(&Flying) -> u64) -> bool {
        !self.balls.iter().map(value).all_equal()
    }
}

fn direction(ball: &Flying) -> u64 {
    ball.direction as u64
}
