//! Where each of a shard's rows goes in the whole job.

use std::path::Path;

use super::job::JobKind;
use super::shard_report::ShardReport;
use crate::batch::inputs::natural;
use crate::puzzle::PuzzleKind;
use crate::support::printable;

pub enum RowOrder<'a> {
    /// Generated cases go by puzzle, and then by the number in their name.
    CaseNumber,
    /// The place among the job's inputs of each row's input, as the shard recorded it.
    Recorded(Box<dyn Iterator<Item = u64> + 'a>),
    /// For reports without that record: by the path that the name shows.
    ShownPath { typed_dot: bool },
}

impl<'a> RowOrder<'a> {
    pub fn of(shard: &'a ShardReport, all_have_records: bool) -> Self {
        match (shard.job.kind, &shard.run_info.inputs) {
            (JobKind::Run, _) => Self::CaseNumber,
            (JobKind::Solve, Some(inputs)) if all_have_records => {
                let in_job =
                    |input: u64| input.saturating_mul(shard.job.shards).saturating_add(shard.part);
                Self::Recorded(Box::new(inputs.rows_per_input.input_of_each_row().map(in_job)))
            }
            (JobKind::Solve, _) => {
                let is_dotted = |path: &String| path == "." || path.starts_with("./");
                Self::ShownPath { typed_dot: shard.job.paths().iter().any(is_dotted) }
            }
        }
    }

    /// Bytes that sort as the rows should, for the shard's next row. `None` if the shard should
    /// have no such row.
    pub fn next_key(&mut self, case: &str) -> Option<Vec<u8>> {
        match self {
            Self::CaseNumber => {
                let puzzle =
                    PuzzleKind::ALL.iter().position(|kind| case.starts_with(kind.name()))?;
                Some([vec![puzzle as u8], natural::key(case.as_bytes())].concat())
            }
            Self::Recorded(places) => Some(places.next()?.to_be_bytes().into()),
            Self::ShownPath { typed_dot } => Some(natural::key(&path_of_case(case, *typed_dot))),
        }
    }
}

/// Undoes what made a case's name of its path: `#2` after it, `./` before one that looks like a
/// formula, and escapes. `typed_dot` says that the paths had a `./` of their own.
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
