//! Tornado programs with random typos in their tables. They share no code with the model.

use itertools::Itertools;

use super::pretend::{diagnose, failure};
use crate::hunt::cases;
use crate::hunt::diagnosis::{Modelled, NamedMistake, Prediction, SuspectedMistake};
use crate::puzzle::tornado::Tornado;
use crate::rng::CaseRng;

/// Rows down, columns right and percentage, going west. The last entry is the remainder.
const WEST: [[i64; 3]; 10] = [
    [-2, 0, 2],
    [-1, -1, 10],
    [-1, 0, 7],
    [-1, 1, 1],
    [0, -2, 5],
    [1, -1, 10],
    [1, 0, 7],
    [1, 1, 1],
    [2, 0, 2],
    [0, -1, 0],
];
const MOVES: [[i64; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

#[derive(Clone, Copy, Debug)]
struct Program([[[i64; 3]; 10]; 4]);

impl Program {
    fn right() -> Self {
        Self::turning(WEST)
    }

    /// One table for west, which is turned for the other headings.
    fn turning(west: [[i64; 3]; 10]) -> Self {
        let mut tables = [west; 4];
        for heading in 1..4 {
            tables[heading] =
                tables[heading - 1].map(|[down, right, percent]| [-right, down, percent]);
        }
        Self(tables)
    }

    fn edit(&mut self, rng: &mut CaseRng) {
        let index = rng.below(10) as usize;
        let entry = &mut self.0[rng.below(4) as usize][index];
        let before = *entry;
        while *entry == before {
            let axis = rng.below(2) as usize;
            match rng.below(6) {
                0 => entry[axis] = -entry[axis],
                1 => entry[axis] = entry[1 - axis],
                2 => entry.swap(0, 1),
                3 => entry[axis] = rng.below(5) as i64 - 2,
                4 => entry[axis] += 2 * rng.below(2) as i64 - 1,
                _ if index < 9 => entry[2] = rng.within(1..=12) as i64,
                _ => {}
            }
        }
    }

    fn solve(&self, tornado: &Tornado) -> i64 {
        let size = tornado.size() as i64;
        let mut grid: Vec<i64> = tornado.grid().into_iter().map(i64::from).collect();
        let mut row = size / 2;
        let mut column = size / 2;
        let mut outside = 0;
        let headings = (0..).flat_map(|leg: usize| std::iter::repeat_n(leg % 4, leg / 2 + 1));
        for heading in headings.take(grid.len() - 1) {
            row += MOVES[heading][0];
            column += MOVES[heading][1];
            let sand = std::mem::take(&mut grid[(row * size + column) as usize]);
            let mut left = sand;
            for (index, [down, right, percent]) in self.0[heading].into_iter().enumerate() {
                let share = if index == 9 { left } else { sand * percent / 100 };
                left -= share;
                if (0..size).contains(&(row + down)) && (0..size).contains(&(column + right)) {
                    grid[((row + down) * size + column + right) as usize] += share;
                } else {
                    outside += share;
                }
            }
        }
        outside
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Description {
    True,
    False,
    None,
}

/// A description is true if a program made from its words gives the same outputs on other cases.
fn describe_programs(count: u64, edits: impl Fn(u64) -> u64) -> Vec<Description> {
    let modest_cases = cases::modest::<Tornado>();
    let others: Vec<Tornado> = (0..200).map(|number| cases::probe(14, number)).collect();
    let catalogue = SuspectedMistake::<Tornado>::all()
        .into_iter()
        .map(|suspect| (suspect.named(), suspect.variant));
    let catalogue = catalogue.collect_vec();
    let variant_of = |named: &NamedMistake| {
        let is_meant =
            |entry: &NamedMistake| entry.name == named.name && entry.detail == named.detail;
        catalogue.iter().find(|(entry, _)| is_meant(entry)).unwrap().1
    };

    let mut descriptions = Vec::new();
    for number in 0.. {
        let mut rng = CaseRng::new(20_057, 0, number);
        let mut program = Program::right();
        (0..edits(number)).for_each(|_| program.edit(&mut rng));
        // A program whose edits change no output is right, and does not count.
        let behaviour = |tornado: &Tornado| Some(program.solve(tornado).cast_unsigned());
        let Some(named) = diagnose(&modest_cases, &behaviour) else { continue };
        let variants = named.iter().map(variant_of).collect_vec();
        let agrees =
            |case: &Tornado| case.predict(&variants) == Prediction::Answer(program.solve(case));
        descriptions.push(match others.iter().all(agrees) {
            _ if named.is_empty() => Description::None,
            true => Description::True,
            false => Description::False,
        });
        if descriptions.len() as u64 == count {
            break;
        }
    }
    descriptions
}

#[track_caller]
fn assert_described(descriptions: Vec<Description>, least_true: usize) {
    let counts = descriptions.into_iter().counts();
    println!("{counts:?}");
    assert!(!counts.contains_key(&Description::False), "{counts:?}");
    assert!(counts[&Description::True] >= least_true, "{counts:?}");
}

#[test]
fn of_40_programs_with_one_or_two_edits_most_are_described_truly_and_none_falsely() {
    assert_described(describe_programs(40, |number| 1 + number % 2), 38);
}

#[test]
fn three_edits_are_found_too() {
    assert_described(describe_programs(5, |_| 3), 4);
}

#[test]
fn a_wrong_sign_is_put_in_the_words_of_the_puzzle() {
    let mut program = Program::right();
    program.0[1][4][0] = -2;
    let named = diagnose(&cases::modest(), &|tornado| Some(program.solve(tornado) as u64)).unwrap();
    assert_eq!(
        named.iter().map(NamedMistake::in_brief).collect_vec(),
        ["heading south, the 5% share lands two cells behind (row -2, column +0), not two cells \
          ahead (row +2, column +0)"]
    );
}

#[test]
fn a_wrong_table_gets_no_condition_that_points_to_adding_sand_or_to_the_legs() {
    for (index, entry) in [(2, [-2, -1, 7]), (5, [-1, 1, 10])] {
        let mut west = WEST;
        west[index] = entry;
        let program = Program::turning(west);
        let found = failure(&|tornado| Some(program.solve(tornado).cast_unsigned()));
        let text = found.condition.map(|it| it.to_string()).unwrap_or_default();
        let misleading = ["other sand", "landed on", "of a leg"];
        assert!(!misleading.iter().any(|words| text.contains(words)), "{text}");
    }
}
