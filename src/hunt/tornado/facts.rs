//! What can be said of a tornado and its right solution.

use crate::hunt::condition::Fact;
use crate::puzzle::tornado::Tornado;
use crate::puzzle::tornado::reference::{self, Grid, Move, Place};

/// A move that finds sand.
struct Scattering {
    step: Move,
    sand: u64,
    /// The last row or column.
    last: i64,
    /// Whether the tornado turns before this move, and after it.
    starts_a_leg: bool,
    ends_a_leg: bool,
    follows_an_empty_cell: bool,
    began_empty: bool,
}

/// A share or remainder that is not 0.
struct Landing {
    place: Place,
    is_remainder: bool,
    last: i64,
    /// What the cell holds already, if it is inside the grid.
    sand_there: Option<u64>,
}

type Test<T> = (&'static str, fn(&T) -> bool);

const LANDINGS: &[Test<Landing>] = &[
    ("sand leaves the grid", |it| it.sand_there.is_none()),
    ("sand leaves by the top", |it| it.place.0 < 0),
    ("sand leaves by the left", |it| it.place.1 < 0),
    ("sand leaves by the bottom", |it| it.place.0 > it.last),
    ("sand leaves by the right", |it| it.place.1 > it.last),
    ("sand leaves by the top or the left", |it| it.place.0.min(it.place.1) < 0),
    ("sand leaves by the bottom or the right", |it| it.place.0.max(it.place.1) > it.last),
    ("sand leaves by the top or the bottom", |it| it.cells_past(it.place.0) > 0),
    ("sand leaves by the left or the right", |it| it.cells_past(it.place.1) > 0),
    ("sand leaves across a corner", |it| {
        it.cells_past(it.place.0).min(it.cells_past(it.place.1)) > 0
    }),
    ("sand lands two cells outside", |it| {
        it.cells_past(it.place.0).max(it.cells_past(it.place.1)) > 1
    }),
    ("a remainder leaves the grid", |it| it.is_remainder && it.sand_there.is_none()),
    ("a share leaves the grid", |it| !it.is_remainder && it.sand_there.is_none()),
    ("sand lands on other sand", |it| it.sand_there > Some(0)),
    ("a remainder lands on other sand", |it| it.is_remainder && it.sand_there > Some(0)),
    ("a share lands on other sand", |it| !it.is_remainder && it.sand_there > Some(0)),
    ("sand lands in the centre", |it| it.place == (it.last / 2, it.last / 2)),
];

const SCATTERINGS: &[Test<Scattering>] = &[
    ("sand is scattered heading south", |it| it.step.heading == 1),
    ("sand is scattered heading east", |it| it.step.heading == 2),
    ("sand is scattered heading north", |it| it.step.heading == 3),
    ("a share is scattered heading west", |it| it.step.heading == 0 && it.has_shares()),
    ("a share is scattered heading south", |it| it.step.heading == 1 && it.has_shares()),
    ("a share is scattered heading east", |it| it.step.heading == 2 && it.has_shares()),
    ("a share is scattered heading north", |it| it.step.heading == 3 && it.has_shares()),
    ("the first move finds sand", |it| it.step.to == (it.last / 2, it.last / 2 - 1)),
    ("the last move finds sand", |it| it.step.to == (0, 0)),
    ("the last leg finds sand", |it| it.step.to.0 == 0 && it.step.heading == 0),
    ("the top-right corner has sand to scatter", |it| it.step.to == (0, it.last)),
    ("the bottom-left corner has sand to scatter", |it| it.step.to == (it.last, 0)),
    ("the bottom-right corner has sand to scatter", |it| it.step.to == (it.last, it.last)),
    ("a cell that is not on the edge has sand to scatter", |it| it.rings_from_the_edge() > 0),
    ("a cell two or more from the edge has sand to scatter", |it| it.rings_from_the_edge() > 1),
    ("sand is scattered in the first move of a leg", |it| it.starts_a_leg),
    ("sand is scattered in the middle of a leg", |it| !it.starts_a_leg && !it.ends_a_leg),
    ("the tornado passes an empty cell before it finds sand", |it| it.follows_an_empty_cell),
    ("a cell that began empty has sand to scatter", |it| it.began_empty),
    ("a cell has too little sand for any share", |it| !it.has_shares()),
    ("a cell has too little sand for a 1% share", |it| it.sand < 100),
    ("a cell has a share, but too little sand for one of 1%", |it| {
        it.has_shares() && it.sand < 100
    }),
    ("a share has a fraction to drop", |it| it.sand % 100 != 0),
    ("a cell scatters a multiple of 10", |it| it.sand % 10 == 0),
    ("a cell scatters a multiple of 100", |it| it.sand % 100 == 0),
];

impl Scattering {
    /// Whether the largest share, of 10%, is a grain or more.
    fn has_shares(&self) -> bool {
        self.sand >= 10
    }

    fn rings_from_the_edge(&self) -> i64 {
        let (row, column) = self.step.to;
        row.min(column).min(self.last - row.max(column))
    }
}

impl Landing {
    /// How far a row or column is outside the grid.
    fn cells_past(&self, line: i64) -> i64 {
        (-line).max(line - self.last).max(0)
    }
}

pub fn of(tornado: &Tornado) -> Vec<Fact> {
    let size = tornado.size();
    let start = Grid::new(tornado);
    let walk = Walked::through(start.clone());
    let mirror_image = |cell: usize| start.sand[cell % size * size + cell / size];
    let is_symmetric = (0..size * size).all(|cell| start.sand[cell] == mirror_image(cell));
    let heaps = start.sand.iter().filter(|&&sand| sand > 0).count();

    let mut facts = vec![
        Fact::amount("N", size as u64),
        Fact::event("N is one of 3, 7, 11, …", size % 4 == 3),
        Fact::event("N is one of 5, 9, 13, …", size % 4 == 1),
        Fact::event("a cell other than the centre starts empty", heaps < size * size - 1),
        Fact::event("the grid differs from its transpose", !is_symmetric),
        Fact::event("the tornado finds an empty cell", walk.has_found_an_empty_cell),
    ];
    let events = LANDINGS.iter().map(|test| test.0).zip(walk.landings);
    let events = events.chain(SCATTERINGS.iter().map(|test| test.0).zip(walk.scatterings));
    facts.extend(events.map(|(what, holds)| Fact::event(what, holds)));
    facts.extend([
        Fact::amount("the answer", walk.answer),
        Fact::amount(
            "the most sand in a cell at the start",
            start.sand.iter().copied().max().unwrap_or(0),
        ),
        Fact::amount("the most sand that one move scatters", walk.most_scattered),
        Fact::amount("the total of the sand", start.sand.iter().sum()),
        Fact::amount("the number of cells with sand", heaps as u64),
    ]);
    facts
}

/// What happened on the right walk.
#[derive(Default)]
struct Walked {
    /// For each test of the two tables, whether it ever held.
    landings: Vec<bool>,
    scatterings: Vec<bool>,
    has_found_an_empty_cell: bool,
    most_scattered: u64,
    answer: u64,
}

impl Walked {
    fn through(mut grid: Grid) -> Self {
        let mut start = grid.clone();
        let last = grid.size as i64 - 1;
        let mut walked = Self {
            landings: vec![false; LANDINGS.len()],
            scatterings: vec![false; SCATTERINGS.len()],
            ..Self::default()
        };
        let moves: Vec<Move> = reference::moves(grid.size).collect();
        for (index, &step) in moves.iter().enumerate() {
            let sand = grid.cell(step.to).map_or(0, |sand| *sand);
            if sand == 0 {
                walked.has_found_an_empty_cell = true;
                continue;
            }
            let turns =
                |other: Option<&Move>| other.is_none_or(|other| other.heading != step.heading);
            let scattering = Scattering {
                step,
                sand,
                last,
                starts_a_leg: turns(moves[..index].last()),
                ends_a_leg: turns(moves.get(index + 1)),
                follows_an_empty_cell: walked.has_found_an_empty_cell,
                began_empty: start.cell(step.to).is_some_and(|sand| *sand == 0),
            };
            note(&mut walked.scatterings, SCATTERINGS, &scattering);
            for (place, _) in step.landings(sand).into_iter().filter(|&(_, amount)| amount > 0) {
                let is_remainder = place == step.offset(1, 0);
                let sand_there = grid.cell(place).copied();
                note(
                    &mut walked.landings,
                    LANDINGS,
                    &Landing { place, is_remainder, last, sand_there },
                );
            }
            walked.most_scattered = walked.most_scattered.max(grid.scatter(step));
        }
        Self { answer: grid.outside, ..walked }
    }
}

fn note<T>(has_held: &mut [bool], tests: &[Test<T>], subject: &T) {
    for (has_held, (_, test)) in has_held.iter_mut().zip(tests) {
        *has_held = *has_held || test(subject);
    }
}
