//! The one way from a source of cases to their answers: load, group, solve, and put in order.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::case::{AnswerOrigin, Case, ExpectedAnswer, Position};
use super::loader::Loader;
use super::pool::{Threads, next_run_len};
use super::queue::{Finished, Queue, Work};
use super::source::{Loaded, Source};
use super::stage_times::{Laps, StageTimes};
use super::stream::{Loading, Stream};
use crate::puzzle::{Kernel, Puzzle, solve_together};
use crate::support::locking::lock;

/// Finished work is handed in at least this often, so that it shows, and survives an interrupt.
const LONGEST_HOLD: Duration = Duration::from_millis(100);
/// Cases from one input are spread over the threads if any has more cells or ball-steps than this,
/// which is four times the most in an official puzzle.
const HEAVY_WORK: u64 = 10_000_000;

#[derive(Clone, Copy)]
pub struct Pipeline {
    pub threads: Threads,
    pub kernel: Kernel,
    /// Also solve each case with the reference kernel, and compare.
    pub verify: bool,
    /// Whether to hold cases back and solve them together. Without it, `prepare` gets one at a time.
    pub groups_items: bool,
    /// How many items each thread may get ahead of `deliver`.
    pub items_ahead: u64,
}

impl Pipeline {
    /// Loads and solves every case. `prepare` runs on any thread, and gets some consecutive solved
    /// cases and the range of items that end among them. `deliver` gets its results in the cases'
    /// order. Returns the number of threads, and their summed time without that spent in `deliver`.
    pub fn run<T: Send>(
        self,
        source: &impl Source,
        prepare: impl Fn(Range<u64>, &[Case]) -> Result<T> + Sync,
        deliver: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<(usize, StageTimes)> {
        let times = Mutex::default();
        let queue = Queue::new(source.items(), self.items_ahead, deliver);
        let new_worker = || Worker {
            pipeline: self,
            queue: &queue,
            prepare: &prepare,
            times: &times,
            loader: Loader::default(),
            cases: Vec::new(),
            spans: Vec::new(),
            group: LaneGroup::default(),
            last_handed_in: Instant::now(),
        };
        let mut first = new_worker();
        // Starting threads takes longer than a small puzzle. So a single item is loaded first, and
        // threads start only if it turns out to hold more work.
        if source.items() == 1 {
            queue.work(|| first.load_items(source, queue.claim_first_item()));
        }
        let has_more = source.items() > 1 || queue.has_shared_work();
        let helpers = self.threads.start_helpers(if has_more { u64::MAX } else { 1 })?;
        queue.set_threads(helpers.threads());
        let help = || queue.work(|| new_worker().work(source));
        helpers.run(help, || queue.work(|| first.work(source)));
        queue.outcome().map(|()| (helpers.threads(), *lock(&times)))
    }
}

/// One thread's state in a batch.
struct Worker<'a, 'source, T, Prepare, Deliver> {
    pipeline: Pipeline,
    queue: &'a Queue<'source, T, Deliver>,
    prepare: &'a Prepare,
    times: &'a Mutex<StageTimes>,
    loader: Loader,
    /// The cases that it holds, to be solved together.
    cases: Vec<Case>,
    /// The runs of consecutive positions in `cases`, each with its number of cases.
    spans: Vec<(Range<Position>, usize)>,
    group: LaneGroup,
    last_handed_in: Instant,
}

impl<'source, T, Prepare, Deliver> Worker<'_, 'source, T, Prepare, Deliver>
where
    Prepare: Fn(Range<u64>, &[Case]) -> Result<T>,
    Deliver: FnMut(T) -> Result<()>,
{
    fn work(mut self, source: &'source impl Source) -> Result<()> {
        let mut run_len = 1;
        loop {
            match self.queue.claim(run_len, self.spans.is_empty()) {
                Some(Work::Items(run)) => {
                    let start = Instant::now();
                    self.load_items(source, run)?;
                    run_len = next_run_len(run_len, start.elapsed());
                }
                Some(Work::Case(case)) => self.hold(case.span(), [*case])?,
                Some(Work::Stream(item, stream)) => self.load_from_stream(item, &stream)?,
                None if self.spans.is_empty() => {
                    lock(self.times).add(self.loader.times);
                    return Ok(());
                }
                None => self.hand_in()?,
            }
            if !self.spans.is_empty() && self.last_handed_in.elapsed() > LONGEST_HOLD {
                self.hand_in()?;
            }
        }
    }

    fn load_items(&mut self, source: &'source impl Source, mut run: Range<u64>) -> Result<()> {
        while let Some(item) = run.next() {
            let span = Position::start_of(item)..Position::start_of(item + 1);
            match source.load(item, &mut self.loader) {
                Loaded::Case(case) => self.hold(span, [case])?,
                Loaded::Cases(cases) if !self.are_worth_sharing(&cases) => {
                    self.hold(span, cases)?
                }
                Loaded::Cases(cases) => return self.share(one_by_one(cases), run),
                Loaded::Stream(stream) => return self.share([Work::Stream(item, stream)], run),
            }
        }
        Ok(())
    }

    fn load_from_stream(&mut self, item: u64, stream: &Stream<'_>) -> Result<()> {
        match stream.load_more(&mut self.loader, self.spans.is_empty()) {
            Loading::Cases(cases) if self.are_worth_sharing(&cases) => {
                self.share(one_by_one(cases), 0..0)
            }
            Loading::Cases(cases) => match cases.first().zip(cases.last()) {
                Some((first, last)) => self.hold(first.span().start..last.span().end, cases),
                None => Ok(()),
            },
            Loading::WouldWait => self.hand_in(),
            Loading::NoneLeft => {
                self.queue.close_stream(item);
                Ok(())
            }
        }
    }

    /// Whether cases that were loaded together are each worth a thread.
    fn are_worth_sharing(&self, cases: &[Case]) -> bool {
        let is_heavy = |puzzle: &Puzzle| puzzle.dimensions().rough_work() > HEAVY_WORK;
        let mut puzzles = cases.iter().filter_map(|case| case.puzzle.as_ref());
        cases.len() > 1 && (!self.pipeline.groups_items || puzzles.any(is_heavy))
    }

    /// Puts `work` in the queue for any thread. The unloaded `rest` of this thread's run of items
    /// goes back too, so that the earliest work is always done first.
    fn share(
        &mut self,
        work: impl IntoIterator<Item = Work<'source>>,
        rest: Range<u64>,
    ) -> Result<()> {
        self.queue.share(work.into_iter().chain((!rest.is_empty()).then_some(Work::Items(rest))));
        // The thread that builds a stream's first puzzle takes its own permit for it.
        self.loader.release_memory();
        Ok(())
    }

    /// Adds the cases of `span` to this thread's group, and solves the group if it is full.
    fn hold(&mut self, span: Range<Position>, cases: impl IntoIterator<Item = Case>) -> Result<()> {
        let held = self.cases.len();
        self.cases.extend(cases);
        let new_cases = &self.cases[held..];
        new_cases.iter().for_each(|case| self.group.add(case.puzzle.as_ref()));
        match self.spans.last_mut() {
            Some((last, count)) if last.end == span.start => {
                last.end = span.end;
                *count += new_cases.len();
            }
            _ => self.spans.push((span, new_cases.len())),
        }
        if !self.pipeline.groups_items || self.group.is_full() || !self.loader.hold_memory() {
            self.hand_in()?;
        }
        Ok(())
    }

    fn hand_in(&mut self) -> Result<()> {
        let mut laps = Laps::start();
        self.solve();
        self.loader.times.solve += laps.lap();
        let mut finished = Vec::with_capacity(self.spans.len());
        let mut rest = &self.cases[..];
        for (span, count) in self.spans.drain(..) {
            let output = (self.prepare)(span.start.item..span.end.item, &rest[..count])?;
            finished.push(Finished { span, cases: count as u64, output });
            rest = &rest[count..];
        }
        self.cases.clear();
        self.loader.times.write += laps.lap();
        self.loader.release_memory();
        self.group = LaneGroup::default();
        self.queue.hand_in(finished)?;
        self.last_handed_in = Instant::now();
        Ok(())
    }

    fn solve(&mut self) {
        let backend = self.loader.workspace.backend;
        let cases = &mut self.cases;
        let puzzles: Vec<&Puzzle> = cases.iter().filter_map(|case| case.puzzle.as_ref()).collect();
        let solutions = solve_together(&puzzles, self.pipeline.kernel, backend);
        let verified = if self.pipeline.verify { &puzzles[..] } else { &[] };
        let mut references = solve_together(verified, Kernel::Reference, backend).into_iter();
        let solved = cases.iter_mut().filter(|case| case.puzzle.is_some());
        for (case, solution) in solved.zip(solutions) {
            if let Some(reference) = references.next() {
                let (answer, origin) = (Some(reference.answer), AnswerOrigin::ReferenceKernel);
                case.expected_answers.push(ExpectedAnswer { answer, origin });
            }
            case.settle(solution);
        }
    }
}

fn one_by_one<'source>(cases: Vec<Case>) -> impl Iterator<Item = Work<'source>> {
    cases.into_iter().map(|case| Work::Case(Box::new(case)))
}

/// A group is full when its footprint per lane reaches this and its last vector is full, or at
/// twice this in any case. That is 32 of the largest official tornadoes, or about 100 of mixed
/// sizes.
const FOOTPRINT: u64 = 2 << 20;
const MOST_CASES: usize = 512;

/// Decides when a thread holds enough cases to solve them together.
#[derive(Default)]
struct LaneGroup {
    cases: usize,
    footprint: u64,
    /// The lanes that are still empty in the last vector.
    lanes_open: usize,
}

impl LaneGroup {
    /// Counts a case, which has no puzzle if it is a fault.
    fn add(&mut self, puzzle: Option<&Puzzle>) {
        self.cases += 1;
        let Some(puzzle) = puzzle else { return };
        let lanes = puzzle.lanes();
        if lanes == 1 {
            self.footprint += puzzle.footprint();
        } else {
            // The cap lets very large tornadoes fill a vector too. The memory budget limits those
            // instead.
            self.footprint += puzzle.footprint().min(2 * FOOTPRINT) / lanes as u64;
            self.lanes_open = self.lanes_open.checked_sub(1).unwrap_or(lanes - 1);
        }
    }

    fn is_full(&self) -> bool {
        let enough = if self.lanes_open == 0 { FOOTPRINT } else { 2 * FOOTPRINT };
        self.footprint >= enough || self.cases >= MOST_CASES
    }
}
