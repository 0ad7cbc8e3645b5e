//! Makes a dataset's cases on the pool, and turns each into two files and a manifest row.

use anyhow::Result;

use super::description::Dataset;
use super::manifest::checksum_of;
use super::repeats::{Repeats, fingerprint};
use crate::batch::{Case, Pipeline};
use crate::report::rows;
use crate::support::spares::Spares;
use crate::text;

/// One of a dataset's files.
pub struct NewFile<'a> {
    pub path: String,
    pub bytes: &'a [u8],
    pub checksum: u32,
}

impl<'a> NewFile<'a> {
    pub fn new(path: String, bytes: &'a [u8]) -> Self {
        Self { path, bytes, checksum: checksum_of(bytes) }
    }
}

/// What became of some consecutive cases.
pub struct Made<T> {
    /// What storing each one's input and answer file returned.
    pub stored: Vec<[T; 2]>,
    /// Their lines of the manifest.
    pub rows: Vec<u8>,
}

/// `store` gets each file on any thread. `deliver` gets the outcomes in order. Returns warnings.
pub fn make_all<T: Send>(
    dataset: &Dataset,
    pipeline: Pipeline,
    store: impl Fn(NewFile<'_>) -> Result<T> + Sync,
    mut deliver: impl FnMut(Made<T>) -> Result<()> + Send,
) -> Result<Vec<String>> {
    let buffers = Spares::<Vec<u8>>::default();
    let prepare = |_, cases: &[Case]| {
        let mut text = buffers.take().unwrap_or_default();
        let (mut stored, mut manifest_rows, mut fingerprints) =
            (Vec::new(), Vec::new(), Vec::new());
        for case in cases {
            let Some((puzzle, answer)) = case.puzzle.as_ref().zip(case.answer()) else { continue };
            text.clear();
            text::write(puzzle, &mut text);
            let [input_path, answer_path] = dataset.paths_of(case.item);
            let input = NewFile::new(input_path, &text);
            manifest_rows.push(dataset.row_of(case.item, puzzle, answer, input.checksum));
            fingerprints.push((case.item, fingerprint(&text, input.checksum, answer), answer));
            let answer = answer_text(answer);
            stored.push([store(input)?, store(NewFile::new(answer_path, answer.as_bytes()))?]);
        }
        buffers.put_back(text);
        Ok((Made { stored, rows: rows::to_csv(manifest_rows)? }, fingerprints))
    };
    let mut repeats = Repeats::default();
    pipeline.run(dataset, prepare, |(made, fingerprints)| {
        for (item, fingerprint, answer) in fingerprints {
            repeats.add(item, &dataset.locate(item).0.name, fingerprint, answer);
        }
        deliver(made)
    })?;
    Ok(repeats.warnings(dataset))
}

/// What an answer file holds.
pub fn answer_text(answer: u64) -> String {
    format!("{answer}\n")
}
