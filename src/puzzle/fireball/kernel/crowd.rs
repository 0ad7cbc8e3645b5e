//! Balls as sums on a grid: the fast way to step while many of them meet.
//!
//! A step [lands](super::landing) the balls on the grid, and [collects](super::collecting) the
//! cells as a list of lone balls and a list of meetings. A meeting stays one entry until its four
//! pieces land.
//!
//! The [packed](super::packed) sums are narrow, and only suit the usual crowd. An overflow cannot
//! go unseen: a count sits in the lowest bits, where nothing carries into it, so the counts add up
//! to the balls that landed unless one of them has wrapped. The crowd then starts again from the
//! balls that it was given, and stops short of that step. The [`BallList`], which takes any sum,
//! makes it instead.

use super::aligned::Aligned;
use super::collecting::Collector;
use super::landing::Lander;
use super::list::BallList;
use super::packed::value_limit;
use super::packed_list::PackedList;
use super::sums::Sums;
use super::torus::Torus;
use crate::puzzle::fireball::progress::StepCounter;
use crate::simd::{Backend, Task, Vectors};

/// A crowd pays for every cell. The list pays about this many times as much for a ball that meets.
const MEETING_COST: usize = 12;
/// A crowd scans this many cells in the time that the list takes for the shortest step.
const FREE_CELLS: usize = 64;

/// Whether a step in which `met` balls share cells costs less in a crowd than in the list.
pub fn pays(torus: Torus, met: usize) -> bool {
    met.saturating_mul(MEETING_COST).saturating_add(FREE_CELLS) >= torus.cell_count()
}

#[derive(Default)]
pub struct Crowd {
    /// The memory for the grid. It is all zero between steps.
    words: Aligned<u64>,
    lone: PackedList,
    /// Only those that leave any mass.
    meetings: PackedList,
}

impl Crowd {
    /// Takes in balls, each with its place, and steps while that [`pays`]. Returns false if it could
    /// not make even one step. It then holds no balls.
    pub fn run(
        &mut self,
        backend: Backend,
        torus: Torus,
        balls: impl ExactSizeIterator<Item = (u32, Sums)> + Clone,
        counter: &mut StepCounter,
    ) -> bool {
        // The limits are powers of two, so this is below a limit if every value is.
        let value_bits = balls.clone().fold(0, |bits, (_, ball)| bits | ball.mass | ball.speed);
        let first_step = counter.steps_done;
        let mut last_step = u64::MAX;
        while value_bits < value_limit(2) && counter.steps_left() > 0 && last_step > first_step {
            let outcome = if value_bits < value_limit(1) {
                self.load::<1>(torus, balls.clone());
                backend.run(CrowdSteps::<1> { crowd: self, torus, counter, last_step })
            } else {
                self.load::<2>(torus, balls.clone());
                backend.run(CrowdSteps::<2> { crowd: self, torus, counter, last_step })
            };
            if outcome.is_ok() {
                return true;
            }
            last_step = counter.steps_done;
            counter.steps_done = first_step;
        }
        self.clear();
        false
    }

    fn load<const LIMBS: usize>(
        &mut self,
        torus: Torus,
        balls: impl ExactSizeIterator<Item = (u32, Sums)>,
    ) {
        self.lone.reset(torus.cell_count().max(balls.len()), LIMBS);
        self.meetings.reset(torus.cell_count(), LIMBS);
        self.lone.fill::<LIMBS>(balls);
    }

    pub fn clear(&mut self) {
        self.lone.len = 0;
        self.meetings.len = 0;
    }

    pub fn mass(&self) -> u64 {
        let lone: u64 = self.lone.masses().sum();
        let pieces: u64 = self.meetings.masses().map(|mass| mass / 5 * 4).sum();
        lone + pieces
    }

    /// Puts every ball back in `list`.
    pub fn disband(&mut self, list: &mut BallList) {
        list.extend(self.lone.entries());
        for (place, meeting) in self.meetings.entries() {
            list.push_pieces(place, meeting);
        }
        self.clear();
    }
}

/// One or more steps of a loaded crowd.
struct CrowdSteps<'a, const LIMBS: usize> {
    crowd: &'a mut Crowd,
    torus: Torus,
    counter: &'a mut StepCounter,
    /// The crowd stops after this step at the latest.
    last_step: u64,
}

/// A cell's count did not fit. That step has not been counted, and the crowd's balls are lost.
struct Overflow;

impl<const LIMBS: usize> Task for CrowdSteps<'_, LIMBS> {
    type Output = Result<(), Overflow>;

    #[inline(always)]
    fn run<V: Vectors>(self, vectors: V) -> Result<(), Overflow> {
        let Self { crowd: Crowd { words, lone, meetings }, torus, counter, last_step } = self;
        let collector = Collector::new(vectors, torus);
        let mut lander = Lander::<LIMBS>::new(torus);
        let cells = torus.cell_count().next_multiple_of(V::U32_LANES);
        words.grow_to(LIMBS * cells);
        let grid = &mut words.as_chunks_mut::<LIMBS>().0[..cells];
        let mut balls = lone.len;
        loop {
            lander.land::<V, 1>(vectors, lone, grid);
            lander.land::<V, 4>(vectors, meetings, grid);
            let census = collector.collect(grid, lone, meetings);
            if census.balls != balls {
                return Err(Overflow);
            }
            let met = balls - lone.len;
            balls = lone.len + 4 * meetings.len;
            counter.count_step(met > 0, grid.len(), balls);

            let is_over =
                balls == 0 || counter.steps_left() == 0 || counter.steps_done == last_step;
            // Going back to the list has its cost too, so that waits until half as many meet.
            if is_over || census.is_too_heavy || !pays(torus, 2 * met) {
                return Ok(());
            }
        }
    }
}
