//! Makes a dataset's cases on the pool and hands them on in order: each as two files and a manifest
//! row, or only the inputs as one stream of text.

use anyhow::Result;

use super::description::Dataset;
use super::group::CaseGroup;
use super::origin::checksum_of;
use super::repeats::{Repeats, fingerprint};
use crate::batch::{Case, Pipeline, Threads, items_ahead_for, map_in_order_with};
use crate::puzzle::Workspace;
use crate::report::rows;
use crate::support::locking::Spares;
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

/// Small cases are joined into chunks of up to this much text, so that one write carries many.
const CHUNK_BYTES: u64 = 256 << 10;
/// Fewer threads are used where a chunk for each would be more text than this.
const MOST_BYTES: u64 = 1 << 30;

/// Stops at the first error from `print`. However slow that is, only a few chunks wait for it.
pub fn stream_inputs(
    group: &CaseGroup,
    threads: Threads,
    mut print: impl FnMut(&[u8]) -> Result<()> + Send,
) -> Result<()> {
    let cases = group.numbers.len();
    let case_bytes = group.origin.longest_input();
    let cases_per_chunk = (CHUNK_BYTES / case_bytes).max(1);
    let chunk_bytes = cases_per_chunk * case_bytes;

    // A buffer is filled on one thread, and may be printed on another.
    let buffers = Spares::<Vec<u8>>::default();
    let make_chunk = |workspace: &mut Workspace, chunk: u64| {
        let mut text = buffers.take().unwrap_or_default();
        text.clear();
        for index in (chunk * cases_per_chunk..cases).take(cases_per_chunk as usize) {
            let puzzle = group.origin.make(group.numbers.get(index), workspace);
            text::write(&puzzle, &mut text);
        }
        text
    };
    map_in_order_with(
        cases.div_ceil(cases_per_chunk),
        threads.at_most(MOST_BYTES / chunk_bytes),
        items_ahead_for(chunk_bytes),
        Workspace::reusing,
        make_chunk,
        |text| print(&text).map(|()| buffers.put_back(text)),
    )
}
