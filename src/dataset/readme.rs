//! The README beside curated cases: a section for each puzzle's suite, with a table of its families.

use super::suite;
use crate::puzzle::PuzzleKind;

pub const PATH: &str = "README.md";

/// What stands above the table's rows. It is how `gen` knows its own README, from any release, so
/// it must not change.
fn heading(kind: PuzzleKind) -> String {
    format!(
        "# Curated {kind} cases\n\n\
         Officially valid inputs for Baekjoon {}, with their answers. \
         `shark gen {kind} --suite` makes them.\n\n\
         | Family | Cases | What it is for |\n| --- | ---: | --- |\n",
        kind.number()
    )
}

pub fn section(kind: PuzzleKind) -> String {
    let mut text = heading(kind);
    for family in suite::cases(kind).chunk_by(|a, b| a.family == b.family) {
        text += &format!("| `{}` | {} | {} |\n", family[0].family, family.len(), family[0].purpose);
    }
    text
}

/// The sections of a README that `gen` wrote. There are none if it holds anything else.
pub fn sections_of(text: &str) -> Option<Vec<(PuzzleKind, &str)>> {
    let mut sections = Vec::new();
    let mut rest = text;
    for &kind in PuzzleKind::ALL {
        let heading = heading(kind);
        let Some(table) = rest.strip_prefix(&heading) else { continue };
        let is_row = |line: &&str| line.starts_with("| `") && line.ends_with(" |\n");
        let table_len: usize = table.split_inclusive('\n').take_while(is_row).map(str::len).sum();
        let (section, after) = rest.split_at(heading.len() + table_len);
        sections.push((kind, section));
        rest = after.trim_start_matches('\n');
    }
    (rest.is_empty() && !sections.is_empty()).then_some(sections)
}
