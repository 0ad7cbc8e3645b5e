//! A puzzle's curated families, as one numbered list of cases.

use std::fmt::Write;

use crate::batch::Numbers;
use crate::generate::Curated;
use crate::puzzle::fireball::Fireball;
use crate::puzzle::tornado::Tornado;
use crate::puzzle::{Puzzle, PuzzleKind};

pub struct SuiteCase {
    pub name: String,
    pub family: &'static str,
    /// What its family is for.
    pub purpose: &'static str,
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
        let cases = match kind {
            PuzzleKind::Tornado => cases_of::<Tornado>(),
            PuzzleKind::Fireball => cases_of::<Fireball>(),
        };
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
        for family in self.cases.chunk_by(|a, b| a.family == b.family) {
            let _ = writeln!(
                text,
                "| `{}` | {} | {} |",
                family[0].family,
                family.len(),
                family[0].purpose
            );
        }
        text
    }
}

fn cases_of<P: Curated>() -> Vec<SuiteCase> {
    let mut cases = Vec::new();
    for family in P::GROUPS {
        for (number, puzzle) in (1..).zip((family.make)()) {
            let name = format!("{}-{}-{number:03}", P::KIND, family.name);
            cases.push(SuiteCase {
                name,
                family: family.name,
                purpose: family.about,
                puzzle: puzzle.into_puzzle(),
            });
        }
    }
    cases
}
