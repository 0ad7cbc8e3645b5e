//! Makes a dataset's cases on the pool, and turns each into two files and a manifest row.

use anyhow::Result;

use super::description::Dataset;
use super::duplicates::{Duplicates, fingerprint};
use super::manifest::{ManifestRow, SolvedCase};
use crate::batch::{Case, Pipeline};
use crate::report::rows;
use crate::support::spares::Spares;
use crate::text;

/// What became of some consecutive cases.
pub struct Made<T> {
    /// What storing each of their files returned.
    pub stored: Vec<T>,
    /// Their lines of the manifest.
    pub rows: Vec<u8>,
    /// Each one's item, and the fingerprint of its input.
    fingerprints: Vec<(u64, u64)>,
}

impl<T> Made<T> {
    pub fn cases(&self) -> u64 {
        self.fingerprints.len() as u64
    }
}

/// `store` gets each file's path and bytes, on any thread. `deliver` gets the outcomes in order.
pub fn make_all<T: Send>(
    dataset: &Dataset,
    pipeline: Pipeline,
    store: impl Fn(&str, &[u8]) -> Result<T> + Sync,
    mut deliver: impl FnMut(Made<T>) -> Result<()> + Send,
) -> Result<Duplicates> {
    let buffers = Spares::<Vec<u8>>::default();
    let digest = |_, cases: &[Case]| {
        let mut input = buffers.take().unwrap_or_default();
        let mut made = Made { stored: Vec::new(), rows: Vec::new(), fingerprints: Vec::new() };
        let mut manifest_rows = Vec::new();
        for case in cases {
            let Some((puzzle, answer)) = case.puzzle.as_ref().zip(case.answer()) else { continue };
            let (group, number) = dataset.locate(case.item);
            let solved =
                SolvedCase { group: &group.name, origin: &group.origin, number, puzzle, answer };
            let row = ManifestRow::of(&solved, dataset.layout);
            let [input_path, answer_path] = row.paths();
            input.clear();
            text::write(puzzle, &mut input);
            made.fingerprints.push((case.item, fingerprint(&input, answer)));
            made.stored.push(store(&input_path, &input)?);
            made.stored.push(store(&answer_path, answer_text(answer).as_bytes())?);
            manifest_rows.push(row);
        }
        buffers.put_back(input);
        made.rows = rows::to_csv(manifest_rows)?;
        Ok(made)
    };
    let mut duplicates = Duplicates::default();
    pipeline.run(dataset, digest, |made| {
        made.fingerprints.iter().for_each(|&(item, fingerprint)| duplicates.add(item, fingerprint));
        deliver(made)
    })?;
    Ok(duplicates)
}

/// What an answer file holds.
pub fn answer_text(answer: u64) -> String {
    format!("{answer}\n")
}
