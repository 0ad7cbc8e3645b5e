//! Where each of a shard's rows goes in the whole job.

use std::iter::Peekable;
use std::path::Path;

use super::shard_set::{ShardReport, ShardSet};
use crate::batch::Numbers;
use crate::batch::inputs::natural;
use crate::puzzle::PuzzleKind;
use crate::report::job::JobCases;
use crate::support::printable;

/// The key that rows are merged by. A job uses either the number or the bytes, never both.
pub type RowKey = (u128, Vec<u8>);

pub enum RowOrder<'a> {
    /// The cases that a shard of `run` must hold: each one's key, puzzle and number.
    Generated(Peekable<Box<dyn Iterator<Item = (u128, PuzzleKind, u64)> + 'a>>),
    /// For each row, the number of its input in the whole job, from the shard's record.
    Recorded(Box<dyn Iterator<Item = u64> + 'a>),
    /// For reports without that record: by the path that the name shows.
    ShownPath { typed_dot: bool },
}

impl<'a> RowOrder<'a> {
    pub fn of(report: &'a ShardReport, all: &ShardSet) -> Self {
        let shard = report.shard;
        let all_have_records = all.0.iter().all(|report| report.run_info.inputs.is_some());
        match (&report.job.cases, &report.run_info.inputs) {
            (JobCases::Run { recipes, first_case, last_case }, _) => {
                let numbers = Numbers::within(*first_case.max(&1)..=*last_case, shard);
                let cases = (0_u128..).zip(recipes).flat_map(move |(index, recipe)| {
                    let case =
                        move |number| (index << 64 | u128::from(number), recipe.puzzle, number);
                    numbers.iter().map(case)
                });
                Self::Generated((Box::new(cases) as Box<dyn Iterator<Item = _>>).peekable())
            }
            (_, Some(inputs)) if all_have_records => {
                let in_job =
                    move |input: u64| input.saturating_mul(shard.parts).saturating_add(shard.part);
                Self::Recorded(Box::new(inputs.rows_per_input.input_of_each_row().map(in_job)))
            }
            _ => {
                let mut paths = report.released.iter().flat_map(|command| &command.paths);
                Self::ShownPath {
                    typed_dot: paths.any(|path| path == "." || path.starts_with("./")),
                }
            }
        }
    }

    /// For the shard's next row, whose first field is `case`. `None` if it should have no such row.
    pub fn next_key(&mut self, case: &[u8]) -> Option<RowKey> {
        match self {
            Self::Generated(cases) => {
                let (key, kind, number) = cases.next()?;
                let digits = case.strip_prefix(kind.name().as_bytes())?.strip_prefix(b"-")?;
                (str::from_utf8(digits).ok()?.parse() == Ok(number)).then_some((key, Vec::new()))
            }
            Self::Recorded(indexes) => Some((indexes.next()?.into(), Vec::new())),
            Self::ShownPath { typed_dot } => {
                let case = match str::from_utf8(case).ok()? {
                    quoted if quoted.starts_with('"') => {
                        quoted[1..].strip_suffix('"')?.replace("\"\"", "\"")
                    }
                    plain => plain.into(),
                };
                Some((0, natural::key(&path_of_case(&case, *typed_dot))))
            }
        }
    }

    /// Whether no further row is known to be due.
    pub fn has_ended(&mut self) -> bool {
        match self {
            Self::Generated(cases) => cases.peek().is_none(),
            Self::Recorded(_) | Self::ShownPath { .. } => true,
        }
    }
}

/// Recovers a file's path from its case's name, by removing a `#2` suffix, the `./` that guards a
/// name like a spreadsheet formula, and escapes. `typed_dot` says that the user's paths began with
/// `./`, which then stays.
fn path_of_case(case: &str, typed_dot: bool) -> Vec<u8> {
    let is_number = |text: &str| text.parse::<u64>().is_ok();
    let name =
        case.rsplit_once('#').filter(|(_, end)| is_number(end)).map_or(case, |(name, _)| name);
    if name == "stdin" {
        return Vec::new();
    }
    let was_guarded = |path: &&str| !typed_dot && printable::path(Path::new(path)) == name;
    unescaped(name.strip_prefix("./").filter(was_guarded).unwrap_or(name))
}

fn unescaped(mut text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some((before, after)) = text.split_once('\\') {
        bytes.extend(before.as_bytes());
        let (meaning, rest) = escape_at(after).unwrap_or((vec![b'\\'], after));
        bytes.extend(meaning);
        text = rest;
    }
    bytes.extend(text.as_bytes());
    bytes
}

/// Reads the `x1b` or `u{202e}` after a backslash. Returns its bytes, and the text after it.
fn escape_at(text: &str) -> Option<(Vec<u8>, &str)> {
    let (bytes, rest) = if let Some(text) = text.strip_prefix("u{") {
        let (digits, rest) = text.split_once('}')?;
        let character = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
        (character.to_string().into_bytes(), rest)
    } else {
        let (digits, rest) = text.strip_prefix('x')?.split_at_checked(2)?;
        (vec![u8::from_str_radix(digits, 16).ok()?], rest)
    };
    // `\x41` is no escape of ours, as `A` needs none, so the name really holds those characters.
    (printable::escaped(&bytes).as_bytes() != bytes).then_some((bytes, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_leads_back_to_its_path() {
        assert_eq!(path_of_case(r"d/\x1b\xb0\u{202e}.in#12", false), b"d/\x1b\xb0\xe2\x80\xae.in");
        assert_eq!(path_of_case(r"d/\x41\u{41}\x#b.in", false), br"d/\x41\u{41}\x#b.in");
        assert_eq!(path_of_case("./=1.in", false), b"=1.in");
        assert_eq!(path_of_case("./=1.in", true), b"./=1.in");
        assert_eq!(path_of_case("./a.in", false), b"./a.in");
    }
}
