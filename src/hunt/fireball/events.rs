//! The things that can happen in a step. Each text can be followed by "in the last step".

use itertools::Itertools;

use super::moving::Cell;
use crate::puzzle::fireball::reference::Flying;

pub type Test<T> = (&'static str, fn(&T) -> bool);

/// One ball's move.
pub struct Flight {
    pub size: i64,
    pub ball: Flying,
    /// Whether a merge made it.
    pub is_piece: bool,
    /// Where it would land if the grid had no edges.
    pub far: Cell,
    pub landing: Cell,
    pub lands_on_a_start: bool,
    pub lands_on_a_merge: bool,
}

pub const FLIGHTS: &[Test<Flight>] = &[
    ("a ball crosses an edge", |it| it.far != it.landing),
    ("a ball crosses the top or the left edge", |it| it.lowest() < 0),
    ("a ball crosses the bottom or the right edge", |it| it.highest() >= it.size),
    ("a ball crosses the top or the bottom edge", |it| it.far.0 != it.landing.0),
    ("a ball crosses the left or the right edge", |it| it.far.1 != it.landing.1),
    ("a ball crosses the top edge", |it| it.far.0 < 0),
    ("a ball crosses the left edge", |it| it.far.1 < 0),
    ("a ball crosses the bottom edge", |it| it.far.0 >= it.size),
    ("a ball crosses the right edge", |it| it.far.1 >= it.size),
    ("a ball crosses two edges at once", |it| it.far.0 != it.landing.0 && it.far.1 != it.landing.1),
    ("a ball flies more than N cells past an edge", |it| {
        it.lowest() < -it.size || it.highest() >= 2 * it.size
    }),
    ("a ball flies more than N cells past the top or the left edge", |it| it.lowest() < -it.size),
    ("a ball flies more than N cells past the bottom or the right edge", |it| {
        it.highest() >= 2 * it.size
    }),
    ("a ball wraps backwards to row or column 1", |it| it.wraps_to(0, |far| far < 0)),
    ("a ball wraps backwards to row or column N", |it| it.wraps_to(it.size - 1, |far| far < 0)),
    ("a ball wraps forwards to row or column 1", |it| it.wraps_to(0, |far| far > 0)),
    ("a ball wraps forwards to row or column N", |it| it.wraps_to(it.size - 1, |far| far > 0)),
    ("a ball flies exactly one cell past the bottom or the right edge", |it| {
        it.far.0 == it.size || it.far.1 == it.size
    }),
    ("a ball flies exactly one cell past the top or the left edge", |it| {
        it.far.0 == -1 || it.far.1 == -1
    }),
    ("a ball lands in row or column 1", |it| it.landing.0.min(it.landing.1) == 0),
    ("a ball lands in row or column N", |it| it.landing.0.max(it.landing.1) == it.size - 1),
    ("a ball lands in row 1", |it| it.landing.0 == 0),
    ("a ball lands in row N", |it| it.landing.0 == it.size - 1),
    ("a ball lands in column 1", |it| it.landing.1 == 0),
    ("a ball lands in column N", |it| it.landing.1 == it.size - 1),
    ("a ball flies at a speed of N or more", |it| it.ball.speed as i64 >= it.size),
    ("a ball lands where it started", |it| it.ball.speed as i64 % it.size == 0),
    ("a ball lands where another started", |it| it.lands_on_a_start),
    ("a ball lands where balls merged earlier", |it| it.lands_on_a_merge),
    ("a ball that a merge made flies", |it| it.is_piece),
    ("a ball of mass below 5 flies", |it| it.ball.mass < 5),
    ("a ball flies diagonally", |it| it.ball.direction % 2 == 1),
    ("a ball flies in direction 0", |it| it.ball.direction == 0),
    ("a ball flies in direction 1", |it| it.ball.direction == 1),
    ("a ball flies in direction 2", |it| it.ball.direction == 2),
    ("a ball flies in direction 3", |it| it.ball.direction == 3),
    ("a ball flies in direction 4", |it| it.ball.direction == 4),
    ("a ball flies in direction 5", |it| it.ball.direction == 5),
    ("a ball flies in direction 6", |it| it.ball.direction == 6),
    ("a ball flies in direction 7", |it| it.ball.direction == 7),
];

impl Flight {
    fn lowest(&self) -> i64 {
        self.far.0.min(self.far.1)
    }

    fn highest(&self) -> i64 {
        self.far.0.max(self.far.1)
    }

    /// Whether its row or column wraps to `line`, from a value that `is_on_that_side`.
    fn wraps_to(&self, line: i64, is_on_that_side: fn(i64) -> bool) -> bool {
        let lines = [(self.far.0, self.landing.0), (self.far.1, self.landing.1)];
        lines
            .into_iter()
            .any(|(far, landing)| landing == line && far != line && is_on_that_side(far))
    }
}

/// Two or more balls in one cell.
pub struct Meeting {
    pub size: i64,
    pub balls: Vec<Flying>,
    /// How many of them a merge made.
    pub pieces_among_them: usize,
    pub is_where_one_was: bool,
    /// The sums over the balls.
    pub mass: u64,
    pub speed: u64,
}

pub const MEETINGS: &[Test<Meeting>] = &[
    ("balls meet", |_| true),
    ("balls meet and split", |it| it.splits()),
    ("balls meet and vanish", |it| !it.splits()),
    ("exactly two balls meet", |it| it.balls.len() == 2),
    ("three or more balls meet", |it| it.balls.len() >= 3),
    ("four or more balls meet", |it| it.balls.len() >= 4),
    ("five or more balls meet", |it| it.balls.len() >= 5),
    ("balls meet whose directions are all even", |it| it.odd_directions() == 0),
    ("balls meet whose directions are all odd", |it| it.odd_directions() == it.balls.len()),
    ("balls meet whose directions are all even or all odd", |it| !it.is_mixed()),
    ("balls with odd and even directions meet", |it| it.is_mixed()),
    ("three or more balls with odd and even directions meet", |it| {
        it.is_mixed() && it.balls.len() >= 3
    }),
    ("a ball with direction 0 meets another", |it| it.balls.iter().any(|ball| ball.direction == 0)),
    ("balls with the same direction meet", |it| it.has_two_alike(|ball| ball.direction as u64)),
    ("balls with the same mass meet", |it| it.has_two_alike(|ball| ball.mass)),
    ("balls with the same speed meet", |it| it.has_two_alike(|ball| ball.speed)),
    ("balls meet whose mean speed has a fraction", |it| it.speed % it.balls.len() as u64 != 0),
    ("balls meet and one has a speed of N or more", |it| {
        it.balls.iter().any(|ball| ball.speed as i64 >= it.size)
    }),
    ("balls meet whose total mass is no multiple of 5", |it| it.mass % 5 != 0),
    ("balls meet whose total mass is 3 or 4 over a multiple of 5", |it| it.mass % 5 >= 3),
    ("balls meet whose total mass is exactly 5", |it| it.mass == 5),
    ("a merge makes balls of mass 1", |it| it.mass / 5 == 1),
    ("a ball that a merge made meets another", |it| it.pieces_among_them > 0),
    ("balls meet where others merged earlier", |it| it.is_where_one_was),
    ("balls meet in row or column 1", |it| it.balls[0].row.min(it.balls[0].column) == 0),
    ("balls meet in row or column N", |it| it.balls[0].row.max(it.balls[0].column) == it.size - 1),
    ("balls meet in row 1", |it| it.balls[0].row == 0),
    ("balls meet in row N", |it| it.balls[0].row == it.size - 1),
    ("balls meet in column 1", |it| it.balls[0].column == 0),
    ("balls meet in column N", |it| it.balls[0].column == it.size - 1),
    ("balls meet off the main diagonal", |it| it.balls[0].row != it.balls[0].column),
];

impl Meeting {
    fn splits(&self) -> bool {
        self.mass >= 5
    }

    fn odd_directions(&self) -> usize {
        self.balls.iter().filter(|ball| ball.direction % 2 == 1).count()
    }

    fn is_mixed(&self) -> bool {
        (1..self.balls.len()).contains(&self.odd_directions())
    }

    fn has_two_alike(&self, value: fn(&Flying) -> u64) -> bool {
        !self.balls.iter().map(value).all_unique()
    }
}

/// A whole step.
#[derive(Default)]
pub struct StepSummary {
    /// M and N².
    pub starting_balls: usize,
    pub cells: usize,
    /// The number of balls.
    pub before: usize,
    pub after: usize,
    pub lone_balls: usize,
    pub merges: usize,
    pub mixed_merges: usize,
    pub splits: usize,
    /// Whether some earlier step had no merge.
    pub follows_a_quiet_step: bool,
}

pub const STEPS: &[Test<StepSummary>] = &[
    ("every ball is gone", |it| it.after == 0),
    ("the last balls vanish", |it| it.after == 0 && it.before > 0),
    ("a single ball is left", |it| it.after == 1),
    ("a ball is alone in its cell", |it| it.lone_balls > 0),
    ("no ball is alone in its cell", |it| it.lone_balls == 0 && it.before > 0),
    ("there are balls but none meet", |it| it.merges == 0 && it.before > 0),
    ("balls meet after a step in which none did", |it| it.merges > 0 && it.follows_a_quiet_step),
    ("balls meet in two or more cells at once", |it| it.merges > 1),
    ("balls meet while another is alone", |it| it.merges > 0 && it.lone_balls > 0),
    ("one merge has mixed directions and another at the same time has not", |it| {
        (1..it.merges).contains(&it.mixed_merges)
    }),
    ("some balls vanish while others split", |it| (1..it.merges).contains(&it.splits)),
    ("some balls vanish while others remain", |it| it.splits < it.merges && it.after > 0),
    ("the number of balls grows", |it| it.after > it.before),
    ("the number of balls falls", |it| it.after < it.before),
    ("there are more than M balls", |it| it.after > it.starting_balls),
    ("there are fewer than M balls", |it| it.after < it.starting_balls),
    ("there are more than N² balls", |it| it.after > it.cells),
];

impl StepSummary {
    pub fn add(&mut self, meeting: &Meeting) {
        self.merges += 1;
        self.mixed_merges += usize::from(meeting.is_mixed());
        self.splits += usize::from(meeting.splits());
    }
}
