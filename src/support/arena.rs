//! Memory for the cells of many puzzles, cut from one block that is used again and again.
//!
//! A batch of large tornadoes is 16 MB. From the allocator, each batch would fault those pages
//! in anew, which costs more than solving it.

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::ops::{Deref, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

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

    /// The allocator starts all large blocks at the same place in a page. A kernel that reads 32 of
    /// them side by side would then use one set of the cache, and take twice as long. So each piece
    /// starts at another of 32 places, which fall in different sets of every level.
    fn for_one_piece(len: usize) -> (Arc<Self>, Range<usize>) {
        const STAGGER_LEN: usize = 34 * LINE_LEN;
        const LEAST_STAGGERED_LEN: usize = 16 << 10;
        static PIECES: AtomicUsize = AtomicUsize::new(0);
        let place = if len < LEAST_STAGGERED_LEN { 0 } else { PIECES.fetch_add(1, Relaxed) % 32 };
        let range = place * STAGGER_LEN..place * STAGGER_LEN + len;
        let block = Self::zeroed(range.end);
        advise_huge_pages(block.start_of(&range).cast(), len * WORD_BYTES);
        (Arc::new(block), range)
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
            Block::for_one_piece(word_count)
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
        // With an odd number of cache lines, pieces of one size start in different sets of the cache.
        self.used += (len.div_ceil(LINE_LEN) | 1) * LINE_LEN;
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
        let huge = self.first + SMALL_JOB_LEN..self.first + SMALL_JOB_LEN + BLOCK_LEN;
        advise_huge_pages(block.start_of(&huge).cast(), WORD_BYTES * BLOCK_LEN);
        Arc::new(block)
    }
}

/// Makes room for `more` values, which the kernel maps in huge pages if they are that many.
pub fn reserve<T>(values: &mut Vec<T>, more: usize) {
    if values.capacity() < values.len() + more {
        values.reserve(more);
        let room = values.spare_capacity_mut();
        advise_huge_pages(room.as_mut_ptr().cast(), size_of_val(room));
    }
}

/// Makes room for `len` values that will be written soon, and has the kernel map a few of them all at
/// once and not page by page.
pub fn reserve_mapped<T>(values: &mut Vec<T>, len: usize) {
    if values.capacity() >= len {
        return;
    }
    let more = len - values.len();
    reserve(values, more);
    let room = &mut values.spare_capacity_mut()[..more];
    // For a few pages, the system call costs more than it saves.
    if (32 << 10..2 * HUGE_PAGE_BYTES).contains(&size_of_val(room)) {
        advise(room.as_mut_ptr().cast(), size_of_val(room), Advice::MapNow);
    }
}

/// What [`keep_freed_memory`] sets, by the variables that set the same for another process.
#[cfg(feature = "cli")]
pub const ALLOCATOR_SETTINGS: [(&str, i32); 2] =
    [("MALLOC_TRIM_THRESHOLD_", 16 << 20), ("MALLOC_MMAP_THRESHOLD_", 2 << 20)];

/// Has glibc keep what one group of cases frees for the next, in place of returning it to the kernel
/// and faulting it in again. That is a quarter of the time for a batch of large, short fireballs.
#[cfg(feature = "cli")]
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (setting, (_, bytes)) in
        [libc::M_TRIM_THRESHOLD, libc::M_MMAP_THRESHOLD].into_iter().zip(ALLOCATOR_SETTINGS)
    {
        // SAFETY: it takes two numbers, and changes only when the allocator calls the kernel.
        unsafe { libc::mallopt(setting, bytes) };
    }
}

enum Advice {
    HugePages,
    MapNow,
}

/// Mapping a huge page takes a third of the time of its 512 small ones.
fn advise_huge_pages(start: *mut u8, bytes: usize) {
    if bytes >= HUGE_PAGE_BYTES {
        advise(start, bytes, Advice::HugePages);
    }
}

#[cfg(all(target_os = "linux", not(miri)))]
fn advise(start: *mut u8, bytes: usize, advice: Advice) {
    let advice = match advice {
        Advice::HugePages => rustix::mm::Advice::LinuxHugepage,
        Advice::MapNow => rustix::mm::Advice::LinuxPopulateWrite,
    };
    let in_page = start.addr() % rustix::param::page_size();
    // SAFETY: neither advice changes the contents of any memory. If it is refused, all still works.
    let _ =
        unsafe { rustix::mm::madvise(start.wrapping_sub(in_page).cast(), in_page + bytes, advice) };
}

#[cfg(not(all(target_os = "linux", not(miri))))]
fn advise(_: *mut u8, _: usize, _: Advice) {}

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
