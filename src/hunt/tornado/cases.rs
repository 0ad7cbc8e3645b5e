//! Tornadoes for the diagnosis, and for testing a condition.

use super::shrink::from_grid;
use crate::hunt::cases::Stream;
use crate::puzzle::OFFICIAL_MAX_VALUE;
use crate::puzzle::tornado::Tornado;
use crate::rng::CaseRng;

/// Full grids, where every entry of a table counts. Then one large heap in each cell of the two
/// smallest grids, where few entries do, so that different mistakes show in different cases.
pub fn opening_questions() -> Vec<Tornado> {
    let mut rng = Stream::OpeningQuestions.rng(0, 0);
    let mut questions = Vec::new();
    for size in [3, 5, 7, 5] {
        questions.push(filled(size, |_| rng.within(100..=OFFICIAL_MAX_VALUE)));
    }
    for size in [3, 5] {
        for heap in (0..size * size).filter(|&cell| cell != size * size / 2) {
            let sand = rng.within(900..=OFFICIAL_MAX_VALUE);
            questions.push(filled(size, |cell| if cell == heap { sand } else { 0 }));
        }
    }
    questions
}

pub fn varied(rng: &mut CaseRng) -> Tornado {
    let most_rings = *rng.choose(&[1, 2, 2, 3, 3, 5, 8, 16]);
    let size = 2 * rng.within(1..=most_rings) as usize + 1;
    of_size(size, rng)
}

/// The same sand with one change, or other sand on a grid of about the same size.
pub fn relative(tornado: &Tornado, rng: &mut CaseRng) -> Tornado {
    let size = tornado.size();
    let grid = tornado.grid();
    let sand = |cell: usize| u64::from(grid[cell]);
    let changed = rng.below(grid.len() as u64) as usize;
    let any_amount = rng.within(0..=OFFICIAL_MAX_VALUE);
    match rng.below(11) {
        0 => filled(size, |cell| if cell == changed { any_amount } else { sand(cell) }),
        1 => filled(size, |cell| sand((cell + changed) % grid.len())),
        2 => filled(size, |cell| sand(cell) * rng.below(2)),
        3 => filled(size, |cell| sand(cell).saturating_sub(1 + any_amount % 3)),
        4 => filled(size, |cell| sand(cell) * any_amount / OFFICIAL_MAX_VALUE),
        5 => filled(size, |cell| (sand(cell) * (2 + any_amount % 3)).min(OFFICIAL_MAX_VALUE)),
        6 => filled(size, |cell| if sand(cell) > 0 { rng.within(1..=30) } else { 0 }),
        // The grid becomes its own transpose.
        7 => filled(size, |cell| sand(cell).max(sand(cell % size * size + cell / size))),
        8 => of_size(size, rng),
        9 => of_size(size + 2, rng),
        _ => of_size((size - 2).max(3), rng),
    }
}

fn of_size(size: usize, rng: &mut CaseRng) -> Tornado {
    let most_sand = *rng.choose(&[1_000, 1_000, 1_000, 1_000, 300, 99, 30, 9]);
    let cells = (size * size) as u64;
    match rng.below(12) {
        0..=3 => filled(size, |_| rng.within(1..=most_sand)),
        // Every share of the first move is whole.
        4 => filled(size, |_| 100 * rng.below(11)),
        5 => filled(size, |_| most_sand - rng.below(3)),
        6..=7 => filled(size, |_| rng.below(2) * rng.within(1..=most_sand)),
        _ => {
            let heaps: Vec<u64> = (0..rng.within(1..=3)).map(|_| rng.below(cells)).collect();
            let has_heap = |cell: usize| heaps.contains(&(cell as u64));
            filled(size, |cell| if has_heap(cell) { rng.within(1..=most_sand) } else { 0 })
        }
    }
}

/// `sand` gets each cell's index, row after row. The centre stays empty.
fn filled(size: usize, mut sand: impl FnMut(usize) -> u64) -> Tornado {
    let cells = size * size;
    let cell = |cell| if cell == cells / 2 { 0 } else { sand(cell) as u32 };
    from_grid(size, &(0..cells).map(cell).collect::<Vec<_>>())
}
