//! A file or pipe of many puzzles, from which every thread loads.
//!
//! Only reading and assembling have to go in order, and they are the small part. Each thread takes
//! a turn, and the rest of its work overlaps the others':
//!
//! ```text
//!  thread 1   read ─ scan ───── assemble ─ build, solve ───── read ─ scan ─────
//!  thread 2          read ─ scan ───────── assemble ─ build, solve ───── read ─
//! ```

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::inputs::Input;
use super::part::{InputEnd, Part, Parts};
use super::source::{Loaded, Loader, Stream};
use crate::support::locking::lock;
use crate::text::{Assembler, BlockEnd, Blocks, Decoded, ScannedBlock};

/// Enough that taking turns costs little, and few enough to stay in the cache.
const BLOCKS_IN_A_TURN: usize = 4;
/// Another thread's read is over far sooner than this, unless it waits for a writer.
const LONGEST_READ: Duration = Duration::from_millis(1);

type InputBlocks = Blocks<Decoded<Box<dyn Read + Send>>>;

pub struct SharedInput {
    input: Input,
    reading: Mutex<Reading>,
    assembling: Mutex<Assembling>,
    /// Whose turn it is to assemble. It changes only while `assembling` is locked.
    turn: AtomicU64,
    turn_ended: Condvar,
    /// Whether there is nothing more to read, or no reason to.
    has_ended: AtomicBool,
    cases_loaded: AtomicU64,
}

struct Reading {
    blocks: InputBlocks,
    next_turn: u64,
}

struct Assembling {
    assembler: Assembler,
    parts: Parts,
    /// Whether the last part has been given out.
    is_done: bool,
    /// The time spent on puzzles that are not finished yet.
    time: Duration,
}

/// What a turn of reading brought.
struct Turn {
    number: u64,
    blocks: usize,
    /// How many of them have been scanned by themselves.
    scanned: usize,
    error: Option<io::Error>,
}

impl SharedInput {
    /// `assembler` has the first puzzles ready, which took `time`.
    pub fn new(
        input: &Input,
        blocks: InputBlocks,
        assembler: Assembler,
        parts: Parts,
        time: Duration,
    ) -> Self {
        Self {
            input: input.clone(),
            reading: Mutex::new(Reading { blocks, next_turn: 0 }),
            assembling: Mutex::new(Assembling { assembler, parts, is_done: false, time }),
            turn: AtomicU64::new(0),
            turn_ended: Condvar::new(),
            has_ended: AtomicBool::new(false),
            cases_loaded: AtomicU64::new(0),
        }
    }

    /// It yields in place of sleeping, since waking a thread takes longer than a read.
    fn start_reading(&self, may_wait: bool) -> Option<MutexGuard<'_, Reading>> {
        let start = Instant::now();
        let reading = loop {
            match self.reading.try_lock() {
                Ok(reading) => break reading,
                Err(_) if start.elapsed() < LONGEST_READ => std::thread::yield_now(),
                Err(_) => break may_wait.then(|| lock(&self.reading))?,
            }
        };
        (may_wait || !reading.blocks.has_run_dry()).then_some(reading)
    }

    /// With no other thread, a block is scanned straight into the assembler, which saves a copy.
    fn load_alone(&self, mut reading: MutexGuard<'_, Reading>, loader: &mut Loader<'_>) {
        let start = Instant::now();
        let mut assembling = lock(&self.assembling);
        let mut end = None;
        if assembling.assembler.ready() == 0 {
            let block = &mut loader.reader.block;
            let read = reading.blocks.read_next(block);
            let ending =
                read.map(|()| assembling.assembler.read_block(block, loader.workspace.backend));
            end = ending.transpose().map(InputEnd::from);
        }
        if let Some((part, time)) = self.next_part(&mut assembling, end, start.elapsed()) {
            let start = Instant::now();
            let build =
                |take: &mut dyn FnMut(_)| assembling.assembler.build(&mut loader.workspace, take);
            part.make_cases(&self.input, &mut loader.cases, || time + start.elapsed(), build);
        }
    }

    fn load_among_others(&self, reading: MutexGuard<'_, Reading>, loader: &mut Loader<'_>) {
        let start = Instant::now();
        let mut turn = self.read_turn(reading, &mut loader.scanned_blocks);
        // A block that is scanned by itself has to be copied to the assembler. That is worth it
        // only while the assembler is another thread's.
        while turn.scanned < turn.blocks && self.turn.load(Relaxed) < turn.number {
            loader.scanned_blocks[turn.scanned].scan(loader.workspace.backend);
            turn.scanned += 1;
        }
        if let Some((part, time)) = self.assemble(turn, loader, start.elapsed()) {
            let start = Instant::now();
            let build = |take: &mut dyn FnMut(_)| loader.unbuilt.build(&mut loader.workspace, take);
            part.make_cases(&self.input, &mut loader.cases, || time + start.elapsed(), build);
        }
    }

    fn read_turn(
        &self,
        mut reading: MutexGuard<'_, Reading>,
        room: &mut Vec<ScannedBlock>,
    ) -> Turn {
        let mut turn = Turn { number: reading.next_turn, blocks: 0, scanned: 0, error: None };
        reading.next_turn += 1;
        // The first turn only collects the puzzles that were ready, which must not wait for more.
        let most_blocks = if turn.number == 0 { 0 } else { BLOCKS_IN_A_TURN };
        room.resize_with(BLOCKS_IN_A_TURN, ScannedBlock::default);
        for ScannedBlock { block, .. } in &mut room[..most_blocks] {
            turn.error = reading.blocks.read_next(block).err();
            turn.blocks += usize::from(turn.error.is_none());
            if turn.error.is_some() || block.end == BlockEnd::StreamEnd {
                self.has_ended.store(true, Relaxed);
                break;
            }
            if reading.blocks.has_run_dry() {
                break;
            }
        }
        turn
    }

    /// Waits for the turns before this one, and leaves the puzzles that it finishes in the loader.
    fn assemble(
        &self,
        turn: Turn,
        loader: &mut Loader<'_>,
        time: Duration,
    ) -> Option<(Part, Duration)> {
        let waited = self
            .turn_ended
            .wait_while(lock(&self.assembling), |_| self.turn.load(Relaxed) < turn.number);
        let mut assembling = waited.unwrap_or_else(PoisonError::into_inner);
        let mut next = None;
        if !assembling.is_done {
            let start = Instant::now();
            let assembler = &mut assembling.assembler;
            let backend = loader.workspace.backend;
            let (scanned, others) = loader.scanned_blocks[..turn.blocks].split_at_mut(turn.scanned);
            let ending = scanned.iter_mut().find_map(|block| assembler.read_scanned(block));
            let ending = ending.or_else(|| {
                others.iter().find_map(|other| assembler.read_block(&other.block, backend))
            });
            let end = ending.map(Ok).or(turn.error.map(Err)).map(InputEnd::from);
            next = self.next_part(&mut assembling, end, time + start.elapsed());
            if assembling.assembler.ready() > 0 {
                // Waiting here stops the reading too, so unbuilt puzzles do not pile up.
                loader.reserve(assembling.assembler.largest_footprint());
                assembling.assembler.hand_over(&mut loader.unbuilt);
            }
        }
        self.turn.fetch_add(1, Relaxed);
        drop(assembling);
        self.turn_ended.notify_all();
        next
    }

    /// The part for the puzzles that are ready or for the end, if any, and the time that it took.
    fn next_part(
        &self,
        assembling: &mut Assembling,
        end: Option<InputEnd>,
        time: Duration,
    ) -> Option<(Part, Duration)> {
        assembling.time += time;
        if end.is_some() {
            assembling.is_done = true;
            self.has_ended.store(true, Relaxed);
        } else if assembling.assembler.ready() == 0 {
            return None;
        }
        let part = assembling.parts.next(&self.input, &assembling.assembler, end);
        self.cases_loaded.store(assembling.parts.puzzles(), Relaxed);
        Some((part, std::mem::take(&mut assembling.time)))
    }
}

impl Stream for SharedInput {
    fn load_more(&self, loader: &mut Loader<'_>, may_wait: bool) -> Loaded {
        let Some(reading) = self.start_reading(may_wait) else { return Loaded::WouldWait };
        if self.has_ended.load(Relaxed) {
            return Loaded::NoneLeft;
        }
        if loader.is_alone() {
            self.load_alone(reading, loader);
        } else {
            self.load_among_others(reading, loader);
        }
        if self.has_ended.load(Relaxed) { Loaded::NoneLeft } else { Loaded::MoreMayCome }
    }

    fn cases_loaded(&self) -> u64 {
        self.cases_loaded.load(Relaxed)
    }
}
