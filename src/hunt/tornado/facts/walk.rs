//! Solves a tornado, and takes note of everything that happens.

use std::collections::{HashMap, HashSet};

use super::landing::Landing;
use super::move_context::{EmptyCell, MoveContext, Past};
use super::scattering::Scattering;
use crate::hunt::condition::{Fact, Features, Record, Recorder};
use crate::puzzle::tornado::reference::{self, Grid, Move, Place, SHARES};

pub struct Walk {
    grid: Grid,
    /// Whether the tornado has been in each cell, row after row.
    is_behind: Vec<bool>,
    /// The sand in each place outside the grid.
    spilt: HashMap<Place, u64>,
    /// The amounts that have been scattered.
    amounts: HashSet<u64>,
    past: Past,
    scatterings: Recorder<Scattering>,
    landings: Recorder<Landing>,
    empty_cells: Recorder<EmptyCell>,
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    has_found_an_empty_cell: bool,
    has_found_sand_after_an_empty_cell: bool,
    most_scattered: u64,
    most_in_a_cell: u64,
    spills: u64,
    moves_that_spill: u64,
}

impl Walk {
    pub fn through(start: &Grid) -> Self {
        let mut walk = Self {
            grid: start.clone(),
            is_behind: vec![false; start.sand.len()],
            spilt: HashMap::new(),
            amounts: HashSet::new(),
            past: Past::default(),
            scatterings: Recorder::default(),
            landings: Recorder::default(),
            empty_cells: Recorder::default(),
            tally: Tally::default(),
        };
        walk.is_behind[start.sand.len() / 2] = true;
        let moves: Vec<Move> = reference::moves(start.size).collect();
        for leg in moves.chunk_by(|ours, theirs| ours.heading == theirs.heading) {
            for (index, &step) in leg.iter().enumerate() {
                let context = MoveContext {
                    step,
                    last: start.size as i64 - 1,
                    starts_a_leg: index == 0,
                    ends_a_leg: index + 1 == leg.len(),
                    past: walk.past,
                };
                walk.arrive(&context, start);
            }
        }
        walk
    }

    pub fn facts(&self) -> Vec<Fact> {
        let tally = &self.tally;
        vec![
            Fact::statement(
                "the tornado passes an empty cell before it finds sand",
                tally.has_found_sand_after_an_empty_cell,
            ),
            Fact::amount("the answer", self.grid.outside),
            Fact::amount("the most sand that one move scatters", tally.most_scattered),
            Fact::amount("the most sand that a cell ever holds", tally.most_in_a_cell),
            Fact::amount("the number of times that sand leaves the grid", tally.spills),
            Fact::amount("the number of moves that spill sand", tally.moves_that_spill),
        ]
    }

    pub fn records(self) -> Vec<Record> {
        vec![self.landings.finish(), self.scatterings.finish(), self.empty_cells.finish()]
    }

    fn index(&self, (row, column): Place) -> usize {
        row as usize * self.grid.size + column as usize
    }

    fn arrive(&mut self, context: &MoveContext, start: &Grid) {
        let index = self.index(context.step.to);
        self.is_behind[index] = true;
        let sand = self.grid.sand[index];
        let setting = Features::of(context);
        self.past.last_sand = Some(sand);
        if sand == 0 {
            self.empty_cells.note(&EmptyCell, &setting);
            self.tally.has_found_an_empty_cell = true;
            return;
        }
        let spills = self.note_landings(context, &setting, sand);
        let is_new_amount = self.amounts.insert(sand);
        let scattering = Scattering {
            place: context.step.to,
            last: context.last,
            sand,
            sand_at_the_start: start.sand[index],
            repeats_an_amount: !is_new_amount,
            spills,
        };
        self.scatterings.note(&scattering, &setting);
        self.grid.scatter(context.step);
        self.past.has_found_sand = true;

        let tally = &mut self.tally;
        tally.has_found_sand_after_an_empty_cell |= tally.has_found_an_empty_cell;
        tally.most_scattered = tally.most_scattered.max(sand);
        tally.most_in_a_cell = tally.most_in_a_cell.max(sand);
        tally.spills += spills as u64;
        tally.moves_that_spill += u64::from(spills > 0);
    }

    /// Records where a move's shares and remainder land. Returns how many land outside the grid.
    fn note_landings(
        &mut self,
        context: &MoveContext,
        setting: &Features<MoveContext>,
        sand: u64,
    ) -> usize {
        let mut spills = 0;
        for (share, (place, amount)) in context.step.landings(sand).into_iter().enumerate() {
            if amount == 0 {
                continue;
            }
            let percent = SHARES.get(share).map(|&(_, _, percent)| percent);
            let last = context.last;
            let mut landing = Landing {
                place,
                last,
                amount,
                percent,
                out_of: sand,
                sand_there: 0,
                is_behind: false,
            };
            if let Some(&mut sand_there) = self.grid.cell(place) {
                landing.sand_there = sand_there;
                landing.is_behind = self.is_behind[self.index(place)];
                self.tally.most_in_a_cell = self.tally.most_in_a_cell.max(sand_there + amount);
            } else {
                let spilt = self.spilt.entry(place).or_default();
                landing.sand_there = *spilt;
                *spilt += amount;
                spills += 1;
            }
            self.landings.note(&landing, setting);
        }
        spills
    }
}
