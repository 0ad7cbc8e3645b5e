//! A puzzle's curated families, as one numbered list of cases.

use std::sync::LazyLock;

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

/// The whole suite, which is made when it is first asked for. Case 1 is the first.
pub fn cases(kind: PuzzleKind) -> &'static [SuiteCase] {
    static TORNADO: LazyLock<Vec<SuiteCase>> = LazyLock::new(cases_of::<Tornado>);
    static FIREBALL: LazyLock<Vec<SuiteCase>> = LazyLock::new(cases_of::<Fireball>);
    match kind {
        PuzzleKind::Tornado => &TORNADO,
        PuzzleKind::Fireball => &FIREBALL,
    }
}

/// For a `number` that the suite has.
pub fn case(kind: PuzzleKind, number: u64) -> &'static SuiteCase {
    &cases(kind)[number as usize - 1]
}

fn cases_of<P: Curated>() -> Vec<SuiteCase> {
    let mut cases = Vec::new();
    for family in P::GROUPS {
        for (number, puzzle) in (1..).zip((family.make)()) {
            cases.push(SuiteCase {
                name: format!("{}-{}-{number:03}", P::KIND, family.name),
                family: family.name,
                purpose: family.about,
                puzzle: puzzle.into_puzzle(),
            });
        }
    }
    cases
}
