//! A puzzle's curated families as one numbered list of cases, and the README that describes them.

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

pub const README_PATH: &str = "README.md";

/// What stands above the table's rows. It is how `gen` knows its own README, from any release, so
/// it must not change.
fn readme_heading(kind: PuzzleKind) -> String {
    format!(
        "# Curated {kind} cases\n\n\
         Officially valid inputs for Baekjoon {}, with their answers. \
         `shark gen {kind} --suite` makes them.\n\n\
         | Family | Cases | What it is for |\n| --- | ---: | --- |\n",
        kind.number()
    )
}

pub fn readme_section(kind: PuzzleKind) -> String {
    let mut text = readme_heading(kind);
    for family in cases(kind).chunk_by(|a, b| a.family == b.family) {
        text += &format!("| `{}` | {} | {} |\n", family[0].family, family.len(), family[0].purpose);
    }
    text
}

/// The sections of a README that `gen` wrote. There are none if it holds anything else.
pub fn readme_sections(text: &str) -> Option<Vec<(PuzzleKind, &str)>> {
    let mut sections = Vec::new();
    let mut rest = text;
    for &kind in PuzzleKind::ALL {
        let heading = readme_heading(kind);
        let Some(table) = rest.strip_prefix(&heading) else { continue };
        let is_row = |line: &&str| line.starts_with("| `") && line.ends_with(" |\n");
        let table_len: usize = table.split_inclusive('\n').take_while(is_row).map(str::len).sum();
        let (section, after) = rest.split_at(heading.len() + table_len);
        sections.push((kind, section));
        rest = after.trim_start_matches('\n');
    }
    (rest.is_empty() && !sections.is_empty()).then_some(sections)
}
