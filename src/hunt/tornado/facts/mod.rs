//! What can be said of a tornado and its right solution.

mod landing;
mod move_context;
mod scattering;
mod walk;

use self::walk::Walk;
use crate::hunt::condition::{Fact, Facts};
use crate::puzzle::tornado::Tornado;
use crate::puzzle::tornado::reference::Grid;

pub fn of(tornado: &Tornado) -> Facts {
    let start = Grid::new(tornado);
    let mut of_the_whole = of_the_input(&start);
    let walk = Walk::through(&start);
    of_the_whole.extend(walk.facts());
    Facts { of_the_whole, records: walk.records() }
}

fn of_the_input(Grid { size, sand, .. }: &Grid) -> Vec<Fact> {
    let cells = sand.len();
    let mirror_image = |cell: usize| sand[cell % size * size + cell / size];
    let is_symmetric = (0..cells).all(|cell| sand[cell] == mirror_image(cell));
    let heaps = sand.iter().filter(|&&sand| sand > 0).count();
    let largest_heap = sand.iter().copied().max().unwrap_or(0);
    vec![
        Fact::amount("N", *size as u64),
        Fact::statement("N is one of 3, 7, 11, …", size % 4 == 3),
        Fact::statement("N is one of 5, 9, 13, …", size % 4 == 1),
        Fact::statement("a cell other than the centre starts empty", heaps < cells - 1),
        Fact::statement("the grid differs from its transpose", !is_symmetric),
        Fact::amount("the most sand in a cell at the start", largest_heap),
        Fact::amount("the total of the sand", sand.iter().sum()),
        Fact::amount("the number of cells with sand", heaps as u64),
    ]
}
