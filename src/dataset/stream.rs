//! The inputs of a group as one stream of text, made on the pool and handed on in order.

use anyhow::Result;

use super::group::CaseGroup;
use crate::batch::{Threads, items_ahead_for, map_in_order_with};
use crate::puzzle::Workspace;
use crate::support::spares::Spares;
use crate::text;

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
