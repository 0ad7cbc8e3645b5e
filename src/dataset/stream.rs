//! The inputs of a group as one stream of text, made on the pool and handed on in order.
//!
//! The reader may be far slower than the threads. So they work in rounds, each small enough to hold
//! in memory whole, and a round starts only when the one before it has been read.

use anyhow::Result;

use super::group::Group;
use super::origin::Origin;
use crate::batch::map_in_order;
use crate::generate::Recipe;
use crate::puzzle::{OFFICIAL_MAX_VALUE, Workspace};
use crate::support::spares::Spares;
use crate::text;

/// Small cases are joined into chunks of up to this much text, so that one write carries many.
const CHUNK_BYTES: u64 = 256 << 10;
/// The text that a round holds, unless there are so many threads that they need more.
const ROUND_BYTES: u64 = 32 << 20;
/// With fewer chunks in a round, a thread would spend much of it waiting for the last one.
const CHUNKS_PER_THREAD: u64 = 4;
/// No round holds more, though threads then stay idle. The largest supported input fits.
const LARGEST_ROUND_BYTES: u64 = 1 << 30;

/// Stops at the first error from `print`.
pub fn stream_inputs(
    group: &Group,
    threads: usize,
    mut print: impl FnMut(&[u8]) -> Result<()> + Send,
) -> Result<()> {
    let case_bytes = longest_input(&group.origin);
    let cases_per_chunk = (CHUNK_BYTES / case_bytes).max(1);
    let chunk_bytes = cases_per_chunk * case_bytes;
    let chunks_per_round = (ROUND_BYTES / chunk_bytes)
        .max(CHUNKS_PER_THREAD * threads as u64)
        .min(LARGEST_ROUND_BYTES / chunk_bytes);

    let workspaces = Spares::<Workspace>::default();
    let buffers = Spares::<Vec<u8>>::default();
    let cases = group.numbers.len();
    let make_chunk = |chunk: u64| {
        let mut workspace = workspaces.take().unwrap_or_else(Workspace::reusing);
        let mut text = buffers.take().unwrap_or_default();
        text.clear();
        for index in (chunk * cases_per_chunk..cases).take(cases_per_chunk as usize) {
            let puzzle = group.origin.make(group.numbers.get(index), &mut workspace);
            text::write(&puzzle, &mut text);
        }
        workspaces.put_back(workspace);
        text
    };

    let chunks = cases.div_ceil(cases_per_chunk);
    for first in (0..chunks).step_by(chunks_per_round as usize) {
        let round = chunks_per_round.min(chunks - first);
        map_in_order(
            round,
            threads,
            |offset| make_chunk(first + offset),
            |text| print(&text).map(|()| buffers.put_back(text)),
        )?;
    }
    Ok(())
}

/// About the most bytes in one case's input.
fn longest_input(origin: &Origin) -> u64 {
    let kind = origin.kind();
    let (header, max_value) = match origin {
        Origin::Random(recipe) => (recipe.largest_header(), recipe.max_value()),
        Origin::Suite(_) => (Recipe::new(kind).largest_header(), OFFICIAL_MAX_VALUE),
    };
    let body = kind.body(&header);
    // A ball's row and column go up to the grid's size.
    let digits_and_space = u64::from(max_value.max(header[0]).ilog10()) + 2;
    (body.rows as u64 + 1) * body.width as u64 * digits_and_space
}
