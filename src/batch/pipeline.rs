//! The one way from a source of cases to their answers: load, group, solve, and put in order.

use std::ops::Range;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::budget::Budget;
use super::case::{Case, ExpectedAnswer, Origin};
use super::group::Group;
use super::place::Place;
use super::pool::{next_run_len, on_threads};
use super::queue::{Finished, Job, Queue};
use super::source::{Loaded, Loader, Source, Stream};
use crate::puzzle::{Kernel, Puzzle, solve_together};
use crate::support::cores::every_core;

/// Finished work is handed in at least this often, so that it shows, and survives an interrupt.
const LONGEST_HOLD: Duration = Duration::from_millis(100);
/// Cases that were loaded together are shared among the threads if one is more work than this,
/// which is four times the most in an official puzzle.
const HEAVY_WORK: u64 = 10_000_000;

#[derive(Clone, Copy)]
pub struct Pipeline {
    /// The threads to start with, which are no more than the items.
    pub threads: usize,
    /// The threads to go on with if an item turns out to hold work for more. `None` is every core.
    pub most_threads: Option<usize>,
    pub kernel: Kernel,
    /// Also solve each case with the reference kernel, and compare.
    pub verify: bool,
    /// Whether to hold cases back and solve them together. Without it, `digest` gets one at a time.
    pub groups_items: bool,
    /// How many items each thread may get ahead of `deliver`.
    pub items_ahead: u64,
}

impl Pipeline {
    /// `digest` gets some consecutive solved cases on any thread, with the items that end among
    /// them. `deliver` gets what it returns, in the cases' order.
    pub fn run<T: Send>(
        self,
        source: &impl Source,
        digest: impl Fn(Range<u64>, &[Case]) -> Result<T> + Sync,
        deliver: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let queue = Queue::new(source.items(), self.threads, self.items_ahead, deliver);
        let budget = Budget::default();
        // Counting the cores reads several files, which a lone puzzle would notice.
        let counted = OnceLock::new();
        let most_threads = || *counted.get_or_init(|| self.most_threads.unwrap_or_else(every_core));
        let run_on = |threads: usize| {
            let one_thread = || {
                let loader =
                    if threads == 1 { Loader::alone() } else { Loader::among_others(&budget) };
                let is_short_of_threads = || threads < most_threads();
                Worker::new(self, &queue, &digest, &is_short_of_threads, loader).work(source)
            };
            on_threads(threads, || queue.work(one_thread))?;
            queue.outcome()
        };
        run_on(self.threads)?;
        if queue.is_paused() {
            queue.resume(most_threads());
            run_on(most_threads())?;
        }
        Ok(())
    }
}

/// Some consecutive cases among those that a worker holds.
struct Held {
    span: Range<Place>,
    cases: usize,
}

/// One thread's part.
struct Worker<'a, T, Digest, Deliver> {
    pipeline: Pipeline,
    queue: &'a Queue<T, Deliver>,
    digest: &'a Digest,
    is_short_of_threads: &'a dyn Fn() -> bool,
    loader: Loader<'a>,
    held: Vec<Held>,
    /// How many of the loader's cases are counted in `held`.
    held_cases: usize,
    group: Group,
    last_handed_in: Instant,
}

impl<'a, T, Digest, Deliver> Worker<'a, T, Digest, Deliver>
where
    Digest: Fn(Range<u64>, &[Case]) -> Result<T>,
    Deliver: FnMut(T) -> Result<()>,
{
    fn new(
        pipeline: Pipeline,
        queue: &'a Queue<T, Deliver>,
        digest: &'a Digest,
        is_short_of_threads: &'a dyn Fn() -> bool,
        loader: Loader<'a>,
    ) -> Self {
        Self {
            pipeline,
            queue,
            digest,
            is_short_of_threads,
            loader,
            held: Vec::new(),
            held_cases: 0,
            group: Group::default(),
            last_handed_in: Instant::now(),
        }
    }

    fn work(mut self, source: &impl Source) -> Result<()> {
        let mut run_len = 1;
        loop {
            match self.queue.claim(run_len, self.held.is_empty()) {
                Some(Job::Items(run)) => {
                    let start = Instant::now();
                    self.load_items(source, run)?;
                    run_len = next_run_len(run_len, start.elapsed());
                }
                Some(Job::Case(case)) => {
                    self.loader.cases.push(*case);
                    self.hold_new_cases()?;
                }
                Some(Job::Stream(item, stream)) => self.load_from_stream(item, &*stream)?,
                None if self.held.is_empty() => return Ok(()),
                None => self.hand_in()?,
            }
            if !self.held.is_empty() && self.last_handed_in.elapsed() > LONGEST_HOLD {
                self.hand_in()?;
            }
        }
    }

    fn load_items(&mut self, source: &impl Source, run: Range<u64>) -> Result<()> {
        for item in run.clone() {
            source.load(item, &mut self.loader);
            let mut shared = self.cases_to_share();
            if let Some(stream) = self.loader.stream.take() {
                // Whoever builds its first puzzle will ask for the memory again.
                self.loader.permit = None;
                shared.push(Job::Stream(item, stream));
            }
            if !shared.is_empty() {
                // The rest of the run goes back too, so that the earliest work is done first.
                let rest = item + 1..run.end;
                shared.extend((!rest.is_empty()).then_some(Job::Items(rest)));
                self.share(shared);
                return self.hold_new_cases();
            }
            self.hold(Place::start_of(item)..Place::start_of(item + 1))?;
        }
        Ok(())
    }

    fn load_from_stream(&mut self, item: u64, stream: &dyn Stream) -> Result<()> {
        match stream.load_more(&mut self.loader, self.held.is_empty()) {
            Loaded::MoreMayCome => {}
            Loaded::WouldWait => return self.hand_in(),
            Loaded::NoneLeft => self.queue.close_stream(item),
        }
        let shared = self.cases_to_share();
        if !shared.is_empty() {
            self.share(shared);
        }
        self.hold_new_cases()
    }

    /// Takes out the cases just loaded, if they are each worth a thread. It keeps the first, unless
    /// more threads are to be started, which would have to wait for that case.
    fn cases_to_share(&mut self) -> Vec<Job> {
        let new_cases = &self.loader.cases[self.held_cases..];
        let is_heavy =
            |case: &Case| case.puzzle.as_ref().is_some_and(|puzzle| puzzle.work() > HEAVY_WORK);
        if new_cases.len() < 2 || self.pipeline.groups_items && !new_cases.iter().any(is_heavy) {
            return Vec::new();
        }
        let kept = if (self.is_short_of_threads)() { 0 } else { 1 };
        let others = self.loader.cases.drain(self.held_cases + kept..);
        others.map(|case| Job::Case(Box::new(case))).collect()
    }

    fn share(&self, jobs: Vec<Job>) {
        self.queue.share(jobs);
        if (self.is_short_of_threads)() {
            self.queue.pause();
        }
    }

    fn hold_new_cases(&mut self) -> Result<()> {
        let new_cases = &self.loader.cases[self.held_cases..];
        match new_cases.first().zip(new_cases.last()) {
            Some((first, last)) => self.hold(first.span().start..last.span().end),
            None => Ok(()),
        }
    }

    /// Holds the cases just loaded, which fill `span`, and solves all that it holds if it is time.
    fn hold(&mut self, span: Range<Place>) -> Result<()> {
        let new_cases = &self.loader.cases[self.held_cases..];
        new_cases.iter().for_each(|case| self.group.add(case.puzzle.as_ref()));
        match self.held.last_mut() {
            Some(last) if last.span.end == span.start => {
                last.span.end = span.end;
                last.cases += new_cases.len();
            }
            _ => self.held.push(Held { span, cases: new_cases.len() }),
        }
        self.held_cases = self.loader.cases.len();
        if !self.pipeline.groups_items || self.group.is_full() || self.loader.permit.is_some() {
            self.hand_in()?;
        }
        Ok(())
    }

    fn hand_in(&mut self) -> Result<()> {
        self.solve();
        let mut finished = Vec::with_capacity(self.held.len());
        let mut rest = &self.loader.cases[..];
        for Held { span, cases } in self.held.drain(..) {
            let output = (self.digest)(span.start.item..span.end.item, &rest[..cases])?;
            finished.push(Finished { span, cases: cases as u64, output });
            rest = &rest[cases..];
        }
        self.loader.cases.clear();
        self.loader.permit = None;
        self.held_cases = 0;
        self.group = Group::default();
        self.queue.hand_in(finished)?;
        self.last_handed_in = Instant::now();
        Ok(())
    }

    fn solve(&mut self) {
        let backend = self.loader.workspace.backend;
        let cases = &mut self.loader.cases;
        let puzzles: Vec<&Puzzle> = cases.iter().filter_map(|case| case.puzzle.as_ref()).collect();
        let solutions = solve_together(&puzzles, self.pipeline.kernel, backend);
        let verified = if self.pipeline.verify { &puzzles[..] } else { &[] };
        let mut references = solve_together(verified, Kernel::Reference, backend).into_iter();
        let solved = cases.iter_mut().filter(|case| case.puzzle.is_some());
        for (case, solution) in solved.zip(solutions) {
            if let Some(reference) = references.next() {
                let origin = Origin::ReferenceKernel;
                case.expected_answers.push(ExpectedAnswer { answer: reference.answer, origin });
            }
            case.settle(solution);
        }
    }
}
