//! Finds the cases in a manifest that a user has edited, by generating each again and comparing. A
//! change of line ends, as git makes on Windows, does not count as an edit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Result;

use super::earlier::Listing;
use crate::batch::{Case, Loaded, Loader, Pipeline, Source};
use crate::dataset::description::Dataset;
use crate::dataset::files::answer_text;
use crate::dataset::manifest::ManifestRow;
use crate::dataset::origin::{Origin, checksum_of};
use crate::support::locking::Spares;
use crate::text;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Likeness {
    Different,
    SameButForLineEnds,
    Same,
}

/// Compares a regular file with `text`. `buffer` is left holding what was read.
pub fn compare(path: &Path, text: &[u8], buffer: &mut Vec<u8>) -> Likeness {
    // A file that differs nearly always does so at once, so its start is read first.
    const START_BYTES: usize = 4 << 10;
    let Ok(mut file) = File::open(path) else { return Likeness::Different };
    let mut read = |buffer: &mut Vec<u8>, limit: usize| {
        buffer.reserve(limit);
        file.by_ref().take(limit as u64).read_to_end(buffer).is_ok_and(|count| count == limit)
    };
    buffer.clear();
    if read(buffer, START_BYTES) && (buffer.contains(&b'\r') || text.starts_with(buffer)) {
        read(buffer, 2 * text.len());
    }
    if buffer == text {
        return Likeness::Same;
    }
    let without_returns = buffer.iter().filter(|&&byte| byte != b'\r');
    if without_returns.eq(text) { Likeness::SameButForLineEnds } else { Likeness::Different }
}

pub fn holds(path: &Path, text: &str) -> bool {
    path.symlink_metadata().is_ok_and(|file| file.is_file())
        && compare(path, text.as_bytes(), &mut Vec::new()) != Likeness::Different
}

/// The rows that have a command, each with the origin and case number that the command gives.
struct Remade<'a>(Vec<(&'a ManifestRow, Origin, u64)>);

impl Source for Remade<'_> {
    fn items(&self) -> u64 {
        self.0.len() as u64
    }

    fn load(&self, item: u64, loader: &mut Loader) -> Loaded<'_> {
        let (_, origin, number) = &self.0[item as usize];
        Loaded::Case(Case::new(item, String::new(), origin.load(*number, loader), 0))
    }
}

/// Those of `rows` whose files were edited, are links, or could not be made again.
pub fn rows_to_keep<'a>(
    folder: &Path,
    listing: &Listing,
    rows: impl Iterator<Item = &'a ManifestRow>,
    dataset: &Dataset,
    pipeline: Pipeline,
) -> Result<Vec<&'a ManifestRow>> {
    let is_unedited = |path: &str, text: &[u8], buffer: &mut Vec<u8>| {
        listing.get(path).is_none_or(|file_type| {
            file_type.is_file() && compare(&folder.join(path), text, buffer) != Likeness::Different
        })
    };
    let mut kept = Vec::new();
    let mut remade = Remade(Vec::new());
    for row in rows {
        if let Ok((origin, number)) = Origin::from_command(&row.command) {
            remade.0.push((row, origin, number));
            continue;
        }
        // A case that came from a user's file cannot be generated again. It is safe to remove only
        // if the new dataset has the same input.
        let [input, answer] = row.paths();
        let is_in_new_dataset = listing.get(&input).is_some_and(|file_type| file_type.is_file())
            && std::fs::read(folder.join(input)).is_ok_and(|mut text| {
                text.retain(|&byte| byte != b'\r');
                dataset.has_file_case(checksum_of(&text))
            });
        let text = answer_text(row.answer);
        if !is_in_new_dataset || !is_unedited(&answer, text.as_bytes(), &mut Vec::new()) {
            kept.push(row);
        }
    }

    let buffers = Spares::<[Vec<u8>; 2]>::default();
    let find_edited = |_, cases: &[Case]| {
        let [mut expected, mut found] = buffers.take().unwrap_or_default();
        let mut edited = Vec::new();
        for case in cases {
            let Some((puzzle, answer)) = case.puzzle.as_ref().zip(case.answer()) else { continue };
            let row = remade.0[case.item as usize].0;
            let [input_path, answer_path] = row.paths();
            expected.clear();
            text::write(puzzle, &mut expected);
            let is_own = is_unedited(&input_path, &expected, &mut found)
                && is_unedited(&answer_path, answer_text(answer).as_bytes(), &mut found);
            edited.extend((!is_own).then_some(row));
        }
        buffers.put_back([expected, found]);
        Ok(edited)
    };
    pipeline.run(&remade, find_edited, |edited| {
        kept.extend(edited);
        Ok(())
    })?;
    Ok(kept)
}
