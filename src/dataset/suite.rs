//! A puzzle's curated families, as one numbered list of cases.

use std::fmt::Write;

use crate::batch::Numbers;
use crate::puzzle::{Puzzle, PuzzleKind, Registered, with_rules};
use crate::rules::Rules;

pub struct SuiteCase {
    pub name: String,
    pub family: &'static str,
    pub puzzle: Puzzle,
}

pub struct Suite {
    pub kind: PuzzleKind,
    /// The whole suite. Case numbers count from 1.
    pub cases: Vec<SuiteCase>,
    /// The part of it that was asked for.
    pub numbers: Numbers,
}

impl Suite {
    /// `choose` gets the number of cases.
    pub fn new(kind: PuzzleKind, choose: impl FnOnce(u64) -> Numbers) -> Self {
        let mut cases = Vec::new();
        with_rules!(kind, P => for family in P::FAMILIES {
            for (number, puzzle) in (1..).zip((family.make)()) {
                let name = format!("{kind}-{}-{number:03}", family.name);
                cases.push(SuiteCase { name, family: family.name, puzzle: puzzle.into_puzzle() });
            }
        });
        Self { kind, numbers: choose(cases.len() as u64), cases }
    }

    pub fn case(&self, item: u64) -> &SuiteCase {
        &self.cases[self.numbers.get(item) as usize - 1]
    }

    pub fn readme(&self) -> String {
        let kind = self.kind;
        let mut text = format!(
            "# Curated {kind} cases\n\nOfficially valid inputs for Baekjoon {}, with their answers. \
             `shark gen {kind} --suite` makes them.\n\n| Family | Cases | What it is for |\n| --- | ---: | --- |\n",
            kind.number()
        );
        with_rules!(kind, P => for family in P::FAMILIES {
            let count = self.cases.iter().filter(|case| case.family == family.name).count();
            let _ = writeln!(text, "| `{}` | {count} | {} |", family.name, family.about);
        });
        text
    }
}
