//! Memory for the cells of many puzzles, cut from one block that is used again and again.
//!
//! A batch of large tornadoes is 16 MB. From the allocator, each batch would fault those pages
//! in anew, which costs more than solving it.

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ops::{Deref, Range};
use std::sync::Arc;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

const HUGE_PAGE_BYTES: usize = 2 << 20;
/// A block is made of words, so that it can hold both `u16` and `u32`. Lengths count words.
const WORD_BYTES: usize = size_of::<u32>();
/// 20 MiB, which holds a batch of the largest official tornadoes.
const BLOCK_LEN: usize = 5 << 20;
/// Pieces start on a cache line.
const LINE_LEN: usize = 16;

struct Block(Box<[UnsafeCell<u32>]>);

// SAFETY: a range is written only inside `Arena::fill`, while no `Piece` covers it.
unsafe impl Sync for Block {}
// Written ranges never change while they can be seen, so a panic cannot expose a broken one.
impl std::panic::RefUnwindSafe for Block {}

impl Block {
    fn zeroed(len: usize) -> Self {
        let values = Box::into_raw(vec![0_u32; len].into_boxed_slice());
        // SAFETY: `UnsafeCell<u32>` has the layout of `u32`, and the box was just given up.
        Self(unsafe { Box::from_raw(values as *mut [UnsafeCell<u32>]) })
    }

    fn start_of(&self, range: &Range<usize>) -> *mut u32 {
        UnsafeCell::raw_get(self.0[range.clone()].as_ptr())
    }
}

/// Values that no longer change, which keep their block alive.
#[derive(Clone)]
pub struct Piece<T> {
    block: Arc<Block>,
    range: Range<usize>,
    /// The number of values, of which the last word may hold only one.
    len: usize,
    values: PhantomData<T>,
}

impl<T: Pod> Deref for Piece<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        let start = self.block.start_of(&self.range);
        // SAFETY: the range is in the block, and is not handed out again while this piece lives.
        let words = unsafe { std::slice::from_raw_parts(start, self.range.len()) };
        &cast_slice(words)[..self.len]
    }
}

/// Hands out [`Piece`]s. The default one gives each its own allocation.
#[derive(Default)]
pub struct Arena {
    shares_blocks: bool,
    block: Option<Arc<Block>>,
    /// The word of the block at which the first piece starts.
    first: usize,
    /// The word at which the next piece starts.
    used: usize,
}

impl Arena {
    /// An arena for pieces that are dropped in batches.
    pub fn reusing() -> Self {
        Self { shares_blocks: true, ..Self::default() }
    }

    /// A piece of `len` values. `write` gets stale values, and sets those that matter.
    pub fn fill<T: Pod>(&mut self, len: usize, write: impl FnOnce(&mut [T])) -> Piece<T> {
        let word_count = (len * size_of::<T>()).div_ceil(WORD_BYTES);
        let (block, range) = if self.shares_blocks && word_count <= BLOCK_LEN / 2 {
            self.cut(word_count)
        } else {
            (Arc::new(Block::zeroed(word_count)), 0..word_count)
        };
        // SAFETY: the range is in the block, and no other piece covers it: `cut` moves past each
        // range, and goes back only when no piece of the block is left.
        let words = unsafe { std::slice::from_raw_parts_mut(block.start_of(&range), word_count) };
        write(&mut cast_slice_mut(words)[..len]);
        Piece { block, range, len, values: PhantomData }
    }

    fn cut(&mut self, len: usize) -> (Arc<Block>, Range<usize>) {
        let is_every_piece_dropped = self.block.as_mut().and_then(Arc::get_mut).is_some();
        if is_every_piece_dropped {
            self.used = self.first;
        }
        let block = match self.block.take() {
            Some(block) if self.used + len <= block.0.len() => block,
            _ => self.new_block(),
        };
        let range = self.used..self.used + len;
        self.used += len.next_multiple_of(LINE_LEN);
        self.block = Some(Arc::clone(&block));
        (block, range)
    }

    /// Starts a little before the first huge page, so that a small job never pays to clear one.
    fn new_block(&mut self) -> Arc<Block> {
        const SMALL_JOB_LEN: usize = 16 << 10;
        let block = Block::zeroed(SMALL_JOB_LEN + HUGE_PAGE_BYTES / WORD_BYTES + BLOCK_LEN);
        let past_small = block.0[SMALL_JOB_LEN..].as_ptr().addr();
        self.first = (past_small.next_multiple_of(HUGE_PAGE_BYTES) - past_small) / WORD_BYTES;
        self.used = self.first;
        #[cfg(all(target_os = "linux", not(miri)))]
        {
            use rustix::mm::{Advice, madvise};
            let huge = self.first + SMALL_JOB_LEN..self.first + SMALL_JOB_LEN + BLOCK_LEN;
            // SAFETY: the range is in the block, and this advice changes no contents. If it is
            // refused, ordinary pages do.
            let _ = unsafe {
                madvise(block.start_of(&huge).cast(), WORD_BYTES * BLOCK_LEN, Advice::LinuxHugepage)
            };
        }
        Arc::new(block)
    }
}

/// Makes room for `len` values, and has the kernel map it all at once and not page by page.
pub fn reserve_mapped<T>(values: &mut Vec<T>, len: usize) {
    if values.capacity() >= len {
        return;
    }
    let more = len - values.len();
    values.reserve(more);
    // For a few pages, the system call costs more than it saves.
    #[cfg(all(target_os = "linux", not(miri)))]
    if len * size_of::<T>() >= 32 << 10 {
        let room = &mut values.spare_capacity_mut()[..more];
        let to_page = room.as_ptr().align_offset(rustix::param::page_size()).min(room.len());
        let pages = &mut room[to_page..];
        // SAFETY: the range is the vector's own, and this advice changes no contents.
        let _ = unsafe {
            rustix::mm::madvise(
                pages.as_mut_ptr().cast(),
                size_of_val(pages),
                rustix::mm::Advice::LinuxPopulateWrite,
            )
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_live_piece_is_never_overwritten() {
        let mut arena = Arena::reusing();
        let pieces: Vec<Piece<u32>> =
            (0..9).map(|value| arena.fill(BLOCK_LEN / 3, |cells| cells.fill(value))).collect();
        for (value, piece) in (0..).zip(&pieces) {
            assert!(piece.iter().all(|&cell| cell == value));
        }
    }

    #[test]
    fn memory_is_used_again_once_every_piece_is_dropped() {
        let mut arena = Arena::reusing();
        let first = arena.fill::<u16>(100, |_| ()).as_ptr();
        assert_eq!(arena.fill::<u16>(7, |_| ()).as_ptr(), first);
    }
}
