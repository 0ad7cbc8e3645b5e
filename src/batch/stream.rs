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

use super::case::Case;
use super::loader::Loader;
use super::part::{Part, Parts};
use super::stage_times::Laps;
use crate::support::locking::lock;
use crate::text::{Assembler, BlockEnd, Blocks, Decoded, Ending, ScannedBlock};

/// Enough that taking turns costs little, and few enough to stay in the cache.
const BLOCKS_IN_A_TURN: usize = 4;
/// Another thread's read is over far sooner than this, unless it waits for a writer.
const LONGEST_READ: Duration = Duration::from_millis(1);

type InputBlocks = Blocks<Decoded<Box<dyn Read + Send>>>;

pub enum Loading {
    /// The cases that the next piece of the text finishes, which may be none.
    Cases(Vec<Case>),
    /// The next piece may be long in coming.
    WouldWait,
    NoneLeft,
}

pub struct Stream<'a> {
    reading: Mutex<Reading>,
    assembling: Mutex<Assembling<'a>>,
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

struct Assembling<'a> {
    assembler: Assembler,
    parts: Parts<'a>,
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

impl<'a> Stream<'a> {
    /// `assembler` has the first puzzles ready, which took `time`.
    pub fn new(
        blocks: InputBlocks,
        assembler: Assembler,
        parts: Parts<'a>,
        time: Duration,
    ) -> Self {
        Self {
            reading: Mutex::new(Reading { blocks, next_turn: 0 }),
            assembling: Mutex::new(Assembling { assembler, parts, is_done: false, time }),
            turn: AtomicU64::new(0),
            turn_ended: Condvar::new(),
            has_ended: AtomicBool::new(false),
            cases_loaded: AtomicU64::new(0),
        }
    }

    /// Takes the lock for reading. It spins and yields instead of sleeping, since waking a thread
    /// takes longer than a read. Without `may_wait`, it gives up if the writer is slow.
    fn start_reading(&self, may_wait: bool) -> Option<MutexGuard<'_, Reading>> {
        let start = Instant::now();
        let reading = loop {
            match self.reading.try_lock() {
                Ok(reading) => break reading,
                Err(_) if start.elapsed() < LONGEST_READ => std::thread::yield_now(),
                Err(_) => break may_wait.then(|| lock(&self.reading))?,
            }
        };
        (may_wait || !reading.blocks.has_paused()).then_some(reading)
    }

    /// Takes one turn: reads, scans, assembles and builds the next piece of the text. A caller that
    /// holds unsolved cases passes `may_wait = false`, so that a slow writer does not delay their
    /// answers.
    pub fn load_more(&self, loader: &mut Loader, may_wait: bool) -> Loading {
        if self.has_ended.load(Relaxed) {
            return Loading::NoneLeft;
        }
        let Some(reading) = self.start_reading(may_wait) else { return Loading::WouldWait };
        if self.has_ended.load(Relaxed) {
            return Loading::NoneLeft;
        }
        let mut laps = Laps::start();
        let mut turn = self.read_turn(reading, &mut loader.scanned_blocks);
        let read = laps.lap();
        // A block that is scanned here has to be copied to the assembler later. That is worth it
        // only while this thread would otherwise wait for its turn to assemble.
        while turn.scanned < turn.blocks && self.turn.load(Relaxed) < turn.number {
            loader.scanned_blocks[turn.scanned].scan(loader.workspace.backend);
            turn.scanned += 1;
        }
        let time = loader.count_loading(read, laps.lap());
        let Some((mut part, time)) = self.assemble(turn, loader, time) else {
            return Loading::Cases(Vec::new());
        };
        laps.lap();
        loader.unbuilt.build(&mut loader.workspace, |parsed| part.add(parsed));
        Loading::Cases(part.into_cases(time + loader.count_loading(0, laps.lap())))
    }

    pub fn cases_loaded(&self) -> u64 {
        self.cases_loaded.load(Relaxed)
    }

    fn read_turn(
        &self,
        mut reading: MutexGuard<'_, Reading>,
        room: &mut Vec<ScannedBlock>,
    ) -> Turn {
        let mut turn = Turn { number: reading.next_turn, blocks: 0, scanned: 0, error: None };
        reading.next_turn += 1;
        // The first turn reads nothing. It only collects the puzzles that were already finished, so
        // that their answers do not wait for more input.
        let most_blocks = if turn.number == 0 { 0 } else { BLOCKS_IN_A_TURN };
        room.resize_with(BLOCKS_IN_A_TURN, ScannedBlock::default);
        for ScannedBlock { block, .. } in &mut room[..most_blocks] {
            turn.error = reading.blocks.read_next(block).err();
            turn.blocks += usize::from(turn.error.is_none());
            if turn.error.is_some() || block.end == BlockEnd::StreamEnd {
                self.has_ended.store(true, Relaxed);
                break;
            }
            if reading.blocks.has_paused() {
                break;
            }
        }
        turn
    }

    /// Waits for the turns before this one, and leaves the puzzles that it finishes in the loader.
    fn assemble(
        &self,
        turn: Turn,
        loader: &mut Loader,
        time: Duration,
    ) -> Option<(Part<'a>, Duration)> {
        let waited = self
            .turn_ended
            .wait_while(lock(&self.assembling), |_| self.turn.load(Relaxed) < turn.number);
        let mut assembling = waited.unwrap_or_else(PoisonError::into_inner);
        let mut next = None;
        if !assembling.is_done {
            let mut laps = Laps::start();
            let assembler = &mut assembling.assembler;
            let backend = loader.workspace.backend;
            let (scanned, others) = loader.scanned_blocks[..turn.blocks].split_at_mut(turn.scanned);
            let ending = scanned.iter_mut().find_map(|block| assembler.read_scanned(block));
            let ending = ending.or_else(|| {
                others.iter().find_map(|other| assembler.read_block(&other.block, backend))
            });
            let end = ending.map(Ok).or(turn.error.map(Err));
            next = self.next_part(&mut assembling, end, time + loader.count_loading(0, laps.lap()));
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
        assembling: &mut Assembling<'a>,
        end: Option<io::Result<Ending>>,
        time: Duration,
    ) -> Option<(Part<'a>, Duration)> {
        assembling.time += time;
        if end.is_some() {
            assembling.is_done = true;
            self.has_ended.store(true, Relaxed);
        } else if assembling.assembler.ready() == 0 {
            return None;
        }
        let part = assembling.parts.next(&assembling.assembler, end);
        self.cases_loaded.store(assembling.parts.puzzles(), Relaxed);
        Some((part, std::mem::take(&mut assembling.time)))
    }
}
