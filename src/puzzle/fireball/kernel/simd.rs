//! The vector kernel. It is exact for every supported puzzle.
//!
//! No one layout suits a whole run, so the balls move between three as it goes:
//!
//! - a [list](super::list), while few of them meet. It takes any puzzle;
//! - a [crowd](super::crowd) of packed sums, while many of them meet;
//! - a [convoy](super::convoy) beside the list, while most of them cannot meet each other.
//!
//! A full grid typically spends some dozens of steps as a crowd, loses most of its balls there, and
//! ends as a short list.

use std::cell::RefCell;

use super::convoy::Convoy;
use super::crowd::{self, Crowd};
use super::list::BallList;
use super::sums::Sums;
use super::torus::{Torus, column_of, launch, row_of};
use super::vector_torus::VectorTorus;
use crate::puzzle::fireball::instance::Fireball;
use crate::puzzle::fireball::progress::StepCounter;
use crate::puzzle::fireball::reference::Flying;
use crate::simd::{Backend, Task, Vectors};

/// A thread keeps the memory of a puzzle with up to this many cells and balls, a few MiB.
const MOST_KEPT: usize = 1 << 16;

thread_local! {
    /// Fresh memory for each puzzle would cost a page fault for every 4 KiB of it.
    static LAYOUTS: RefCell<Layouts> = RefCell::default();
}

/// Between steps, each ball is in exactly one of these.
#[derive(Default)]
struct Layouts {
    list: BallList,
    crowd: Crowd,
    convoy: Convoy,
}

/// The mass that is left.
pub fn solve(puzzle: &Fireball, backend: Backend) -> u64 {
    with_layouts(puzzle, |layouts| {
        layouts.simulate(puzzle, backend);
        layouts.list.mass() + layouts.crowd.mass() + layouts.convoy.mass()
    })
}

/// The balls that are left, in no particular order.
pub fn final_balls(puzzle: &Fireball, backend: Backend) -> Vec<Flying> {
    let torus = Torus::new(puzzle.size());
    with_layouts(puzzle, |layouts| {
        let steps_skipped = puzzle.steps() - layouts.simulate(puzzle, backend);
        layouts.crowd.disband(&mut layouts.list);
        layouts.convoy.disband(&mut layouts.list);
        let final_ball = |(place, ball): (u32, Sums)| {
            let place = torus.after_steps(place, torus.velocity(ball), steps_skipped);
            Flying {
                row: row_of(place).into(),
                column: column_of(place).into(),
                mass: ball.mass,
                speed: ball.speed,
                direction: ball.direction().into(),
            }
        };
        layouts.list.entries().map(final_ball).collect()
    })
}

fn with_layouts<T>(puzzle: &Fireball, solve: impl FnOnce(&mut Layouts) -> T) -> T {
    let cells = usize::from(puzzle.size()).pow(2);
    if cells.max(puzzle.balls().len()) <= MOST_KEPT {
        LAYOUTS.with_borrow_mut(solve)
    } else {
        solve(&mut Layouts::default())
    }
}

impl Layouts {
    /// Steps until no balls will meet again, and returns the steps made.
    fn simulate(&mut self, puzzle: &Fireball, backend: Backend) -> u64 {
        let Self { list, crowd, convoy } = self;
        let torus = Torus::new(puzzle.size());
        let counter = &mut StepCounter::new(puzzle);
        list.reset(torus);
        crowd.clear();
        convoy.reset(torus);

        let is_crowded = crowd::pays(torus, likely_to_meet(puzzle, torus));
        if !(is_crowded && crowd.run(backend, torus, launch(puzzle), counter)) {
            list.extend(launch(puzzle).map(|(place, ball)| (place, ball.marked())));
            convoy.form_by_velocity(list);
        }
        while counter.steps_left() > 0 {
            crowd.disband(list);
            match backend.run(ListSteps { torus, list, convoy, counter }) {
                ListEnd::Final => break,
                ListEnd::Crowded => {
                    if crowd.run(backend, torus, list.entries(), counter) {
                        list.clear();
                    }
                }
            }
        }
        counter.steps_done
    }
}

/// A guess at how many balls meet in the first step. It only picks the layout to start in.
fn likely_to_meet(puzzle: &Fireball, torus: Torus) -> usize {
    let balls = puzzle.balls();
    let sample = balls.iter().step_by(balls.len() / 8 + 1);
    let mut velocities = sample.map(|&ball| torus.velocity(ball.into()));
    let first = velocities.next();
    if velocities.all(|velocity| Some(velocity) == first) {
        return 0;
    }
    // At random, each ball has about `M / N²` others in its cell.
    balls.len().saturating_pow(2) / torus.cell_count()
}

/// One or more steps of the list, with any convoy beside it.
struct ListSteps<'a> {
    torus: Torus,
    list: &'a mut BallList,
    convoy: &'a mut Convoy,
    counter: &'a mut StepCounter,
}

enum ListEnd {
    /// No balls will meet in the steps that are left.
    Final,
    /// A crowd would be faster. All balls are in the list, and steps are left.
    Crowded,
}

impl Task for ListSteps<'_> {
    type Output = ListEnd;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> ListEnd {
        let Self { torus, list, convoy, counter } = self;
        let vector_torus = VectorTorus::new(vectors, torus);
        // With nothing in the list, there are no balls, or only a convoy.
        while list.len() > 0 {
            list.advance(vectors, vector_torus);
            let look_ups = convoy.advance(list);
            let met = list.merge(vectors);
            counter.count_step(met > 0, list.len() + look_ups, list.len() + convoy.len());
            if counter.steps_left() == 0 {
                break;
            }
            convoy.review(list, counter.steps_done);
            if convoy.len() == 0 && crowd::pays(torus, met) {
                return ListEnd::Crowded;
            }
        }
        ListEnd::Final
    }
}
