//! The statement, written plainly. It shares nothing with the fast kernels.

use super::Tornado;

/// A row and a column, counted from 0, or a step in them.
pub type Place = (i64, i64);

/// West, south, east, north.
pub const HEADINGS: [Place; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// Where each share lands, in cells ahead and to the left, and its percentage.
pub const SHARES: [(i64, i64, u64); 9] = [
    (-1, 1, 1),
    (-1, -1, 1),
    (0, 1, 7),
    (0, -1, 7),
    (0, 2, 2),
    (0, -2, 2),
    (1, 1, 10),
    (1, -1, 10),
    (2, 0, 5),
];

/// The tornado's arrival in a cell.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub to: Place,
    /// An index into [`HEADINGS`].
    pub heading: usize,
}

impl Move {
    /// The cell that lies `ahead` of this one and `left` of it, as the tornado sees it.
    pub fn offset(self, ahead: i64, left: i64) -> Place {
        let (forward, leftward) = (HEADINGS[self.heading], HEADINGS[(self.heading + 1) % 4]);
        (
            self.to.0 + ahead * forward.0 + left * leftward.0,
            self.to.1 + ahead * forward.1 + left * leftward.1,
        )
    }

    /// Where `sand` goes: the nine [`SHARES`], and then the remainder.
    pub fn landings(self, sand: u64) -> [(Place, u64); 10] {
        let mut landings = [(self.offset(1, 0), sand); 10];
        for (index, (ahead, left, percent)) in SHARES.into_iter().enumerate() {
            let share = sand * percent / 100;
            landings[index] = (self.offset(ahead, left), share);
            landings[9].1 -= share;
        }
        landings
    }
}

/// Every move, from the centre to the top-left cell.
pub fn moves(size: usize) -> impl Iterator<Item = Move> {
    let middle = size as i64 / 2;
    let headings = (0..).flat_map(|leg: usize| std::iter::repeat_n(leg % 4, leg / 2 + 1));
    let spiral = headings.scan((middle, middle), |place, heading| {
        *place = (place.0 + HEADINGS[heading].0, place.1 + HEADINGS[heading].1);
        Some(Move { to: *place, heading })
    });
    spiral.take(size * size - 1)
}

/// The grid, and the sand that has left it.
#[derive(Clone, Debug)]
pub struct Grid {
    pub size: usize,
    /// Row after row.
    pub sand: Vec<u64>,
    pub outside: u64,
}

impl Grid {
    pub fn new(tornado: &Tornado) -> Self {
        Self {
            size: tornado.size(),
            sand: tornado.grid().into_iter().map(u64::from).collect(),
            outside: 0,
        }
    }

    /// The cell at `place`, unless that is outside the grid.
    pub fn cell(&mut self, (row, column): Place) -> Option<&mut u64> {
        let inside = 0..self.size as i64;
        let is_inside = inside.contains(&row) && inside.contains(&column);
        is_inside.then(|| &mut self.sand[row as usize * self.size + column as usize])
    }

    /// Makes one move, and returns the sand that it scattered.
    pub fn scatter(&mut self, step: Move) -> u64 {
        let sand = self.cell(step.to).map_or(0, std::mem::take);
        for (place, share) in step.landings(sand) {
            match self.cell(place) {
                Some(cell) => *cell += share,
                None => self.outside += share,
            }
        }
        sand
    }
}

pub fn solve(tornado: &Tornado) -> u64 {
    let mut grid = Grid::new(tornado);
    for step in moves(tornado.size()) {
        grid.scatter(step);
    }
    grid.outside
}
