//! The inputs of a group as one stream of text, made on the pool and handed on in order.
//!
//! The reader may be far slower than the threads. So they work in rounds, each small enough to hold
//! in memory whole, and a round starts only when the one before it has been read.

use anyhow::Result;

use super::group::Group;
use super::origin::Origin;
use crate::batch::map_in_order;
use crate::puzzle::{OFFICIAL_MAX_VALUE, Workspace};
use crate::support::spares::Spares;
use crate::text;

/// Small cases are joined into chunks of up to this much text, so that one write carries many.
const CHUNK_BYTES: u64 = 256 << 10;
/// The text that a round may hold for each thread, unless a single case has more.
const ROUND_BYTES_PER_THREAD: u64 = 32 << 20;
/// Fewer threads are used where one case for each would be more text than this.
const MOST_BYTES: u64 = 1 << 30;

/// Stops at the first error from `print`.
pub fn stream_inputs(
    group: &Group,
    threads: usize,
    mut print: impl FnMut(&[u8]) -> Result<()> + Send,
) -> Result<()> {
    let case_bytes = longest_input(&group.origin);
    let cases_per_chunk = (CHUNK_BYTES / case_bytes).max(1);
    let chunk_bytes = cases_per_chunk * case_bytes;
    let threads = (MOST_BYTES / chunk_bytes).clamp(1, threads as u64);
    let chunks_per_round = threads * (ROUND_BYTES_PER_THREAD / chunk_bytes).max(1);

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
            threads as usize,
            |offset| make_chunk(first + offset),
            |text| print(&text).map(|()| buffers.put_back(text)),
        )?;
    }
    Ok(())
}

/// About the most bytes in one case's input.
fn longest_input(origin: &Origin) -> u64 {
    let kind = origin.kind();
    let (size, max_value) = match origin {
        Origin::Random(recipe) => (recipe.choices()[0].largest(), recipe.max_value()),
        Origin::Suite(_) => (*kind.header()[0].official.end(), OFFICIAL_MAX_VALUE),
    };
    // A fireball may have a ball in every cell, whatever its recipe says of their number.
    let body = kind.body(&[size, size * size, 0][..kind.header().len()]);
    let digits_and_space = u64::from(max_value.max(size).ilog10()) + 2;
    (body.rows as u64 + 1) * body.width as u64 * digits_and_space
}
