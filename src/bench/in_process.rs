//! Times one of our own stages, with the batch shared evenly between threads.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Stage;
use super::schedule::{Failure, Sampler};
use super::subject::{Specimen, Subject};
use crate::process::Verdict;
use crate::puzzle::{Kernel, Puzzle, Workspace, solve_together};
use crate::support::locking::lock;
use crate::text::{self, Scanner};

/// Threads and their buffers, which all rows with that many threads share.
pub struct Crew {
    /// One thread needs no pool, and so shows in a profile as the main one.
    pool: Option<ThreadPool>,
    desks: Vec<Mutex<Desk>>,
}

struct Desk {
    workspace: Workspace,
    scanner: Scanner,
    /// The puzzles last generated or parsed.
    built: Vec<Puzzle>,
}

impl Crew {
    pub fn new(threads: usize) -> Result<Self> {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        let desk = || {
            Mutex::new(Desk {
                workspace: Workspace::reusing(),
                scanner: Scanner::default(),
                built: Vec::new(),
            })
        };
        let pool = pool.transpose().with_context(|| format!("cannot start {threads} threads"))?;
        Ok(Self { pool, desks: std::iter::repeat_with(desk).take(threads).collect() })
    }

    pub fn threads(&self) -> usize {
        self.desks.len()
    }

    /// Calls `work` on every thread at once, with the thread's number.
    pub fn each<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        match &self.pool {
            Some(pool) => pool.broadcast(|thread| work(thread.index())),
            None => vec![work(0)],
        }
    }
}

pub struct InProcess<'a> {
    pub subject: &'a Subject,
    pub specimens: &'a [Specimen],
    pub stage: Stage,
    pub kernel: Kernel,
    pub crew: &'a Crew,
    /// Whether one untimed pass has shown that it builds the right puzzles.
    pub is_checked: bool,
}

impl Sampler for InProcess<'_> {
    fn batch(&self) -> usize {
        self.specimens.len()
    }

    fn sample(&mut self, passes: u32) -> Result<Result<Duration, Failure>> {
        let builds_right = std::mem::replace(&mut self.is_checked, true) || self.passes(1, true);
        let start = Instant::now();
        let answers_right = self.passes(passes, false);
        let time = start.elapsed();
        let failure = || Failure {
            verdict: Verdict::WrongAnswer,
            message: "it differs from the reference".into(),
        };
        Ok(if builds_right && answers_right { Ok(time) } else { Err(failure()) })
    }
}

impl InProcess<'_> {
    /// Whether all was right. Answers are always compared, and built puzzles if asked.
    fn passes(&self, passes: u32, compare_puzzles: bool) -> bool {
        let (len, threads) = (self.specimens.len(), self.crew.threads());
        let outcomes = self.crew.each(|thread| {
            let mut desk = lock(&self.crew.desks[thread]);
            let (first, end) = (len * thread / threads, len * (thread + 1) / threads);
            // Like the pipeline, it builds as many puzzles as are solved together, then drops them.
            let group_len =
                if self.stage == Stage::Solve { len } else { self.subject.kind.lanes() };
            let groups =
                || (first..).step_by(group_len).zip(self.specimens[first..end].chunks(group_len));
            (0..passes).all(|_| {
                groups().all(|(first, group)| {
                    self.work_through(first, group, &mut desk, compare_puzzles)
                })
            })
        });
        outcomes.into_iter().all(|is_right| is_right)
    }

    fn work_through(
        &self,
        first: usize,
        group: &[Specimen],
        desk: &mut Desk,
        compare_puzzles: bool,
    ) -> bool {
        let Desk { workspace, scanner, built } = desk;
        built.clear();
        match (self.stage, &self.subject.recipe) {
            (Stage::Solve, _) => {}
            (Stage::Generate, Some(recipe)) => built.extend(
                (first as u64 + 1..).take(group.len()).map(|number| recipe.make(number, workspace)),
            ),
            _ => built.extend(group.iter().flat_map(|specimen| {
                text::read_bytes(&specimen.text, None, scanner, workspace).into_only_puzzle()
            })),
        }
        let given = || group.iter().map(|specimen| &specimen.puzzle);
        let puzzles: Vec<&Puzzle> = match self.stage {
            Stage::Generate | Stage::Parse => return !compare_puzzles || built.iter().eq(given()),
            Stage::Solve => given().collect(),
            Stage::EndToEnd => built.iter().collect(),
        };
        let solutions = solve_together(&puzzles, self.kernel, workspace.backend);
        solutions
            .iter()
            .map(|solution| solution.answer)
            .eq(group.iter().map(|specimen| specimen.answer))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::Batch;
    use crate::generate::Recipe;
    use crate::puzzle::PuzzleKind;

    #[test]
    fn every_stage_notices_a_wrong_result() {
        let mut recipe = Recipe::new(PuzzleKind::Tornado);
        recipe.choose(0, (5..=5).into()).unwrap();
        let mut subject = Subject::generated(recipe, Batch::Of(5), 2, Kernel::Reference).unwrap();
        let crew = Crew::new(2).unwrap();
        let passing = |subject: &Subject| {
            Stage::ALL.map(|stage| {
                let mut row = InProcess {
                    subject,
                    specimens: &subject.specimens,
                    stage,
                    kernel: Kernel::Simd,
                    crew: &crew,
                    is_checked: false,
                };
                row.sample(1).unwrap().is_ok()
            })
        };
        assert_eq!(passing(&subject), [true; 4]);
        subject.specimens[4].answer += 1;
        subject.specimens[4].puzzle = subject.specimens[0].puzzle.clone();
        assert_eq!(passing(&subject), [false; 4]);
    }
}
