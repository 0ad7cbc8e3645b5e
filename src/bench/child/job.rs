//! What `shark bench` sends to a copy of itself, on standard input.
//!
//! First comes the job: a line of JSON, and for the user's own puzzles their texts, one after
//! another. Each line after that is a request: to count, or a number of passes to time. A reply is
//! a line of JSON: the nanoseconds, the counts or a failure.
//!
//! `--vs` sends jobs to other builds, so this changes only by added fields.

use std::io::{BufRead, Write};

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

use crate::bench::in_process::parse;
use crate::bench::task::{BenchKernel, BenchStage, BenchTask, OwnKernel};
use crate::bench::workers::WorkerState;
use crate::bench::workload::{Batch, BenchCase};
use crate::generate::{Dimension, RangeList, Recipe};
use crate::puzzle::{Kernel, Workspace};

/// The hidden flag of `shark bench` that makes it serve a job.
pub const JOB_FLAG: &str = "serve-job";
/// Asks for one pass that Valgrind counts.
pub const VALGRIND_REQUEST: &str = "count";
/// Asks for the CPU's counts.
#[cfg(target_os = "linux")]
pub const CPU_REQUEST: &str = "count-on-cpu";
/// The prefix of each reply when the job runs a user's kernel, which may also print to standard
/// output.
pub const OWN_MARK: &str = "shark replies: ";
/// Starts the line on which a copy that is given no job lists its back ends.
pub const BACKENDS_LINE: &str = "back ends:";

/// A job, as the copy has read it.
pub struct ReceivedJob {
    pub task: BenchTask,
    pub threads: usize,
    pub recipe: Option<Recipe>,
    pub cases: Vec<BenchCase>,
}

#[derive(Deserialize, Serialize)]
struct JobLine {
    stage: BenchStage,
    kernel: Option<String>,
    own_kernel: Option<OwnKernel>,
    backend: String,
    threads: usize,
    recipe: Option<RecipeText>,
    answers: Vec<u64>,
    /// Empty if there is a recipe, from which the copy makes the puzzles itself.
    text_lengths: Vec<usize>,
}

#[derive(Deserialize, Serialize)]
struct RecipeText {
    puzzle: String,
    seed: u64,
    choices: Vec<String>,
    max_value: u64,
    shape: String,
}

impl RecipeText {
    fn of(recipe: &Recipe) -> Self {
        Self {
            puzzle: recipe.kind().name().into(),
            seed: recipe.seed,
            choices: recipe.choices().iter().map(ToString::to_string).collect(),
            max_value: recipe.max_value(),
            shape: recipe.shape().into(),
        }
    }

    fn recipe(&self) -> Result<Recipe> {
        let kind = self.puzzle.parse().map_err(|cause| anyhow!("{cause}"))?;
        let mut recipe = Recipe::new(kind).with_seed(self.seed);
        for (dimension, choice) in Dimension::ALL.into_iter().zip(&self.choices) {
            let ranges: RangeList = choice.parse().map_err(|cause| anyhow!("{cause}"))?;
            recipe = recipe.with_range(dimension, ranges)?;
        }
        Ok(recipe.with_max_value(self.max_value)?.with_shapes(&self.shape)?)
    }
}

pub fn write_job(
    task: BenchTask,
    Batch { recipe, cases, threads }: Batch<'_>,
    to: &mut impl Write,
) -> Result<()> {
    let with_texts = if recipe.is_some() { &[] } else { cases };
    let line = JobLine {
        stage: task.stage,
        kernel: task.kernel().map(|kernel| kernel.name().into()),
        own_kernel: task.own().cloned(),
        backend: task.backend.name().into(),
        threads,
        recipe: recipe.map(RecipeText::of),
        answers: cases.iter().map(|case| case.answer).collect(),
        text_lengths: with_texts.iter().map(|case| case.text().len()).collect(),
    };
    writeln!(to, "{}", serde_json::to_string(&line)?)?;
    Ok(with_texts.iter().try_for_each(|case| to.write_all(case.text()))?)
}

/// Reads the job and builds its puzzles. Returns `None` if the input is empty.
pub fn read_job(input: &mut impl BufRead) -> Result<Option<ReceivedJob>> {
    let mut json = String::new();
    if input.read_line(&mut json)? == 0 {
        return Ok(None);
    }
    let line: JobLine = serde_json::from_str(&json)?;
    let recipe = line.recipe.map(|text| text.recipe()).transpose()?;
    let mut cases = Vec::new();
    if let Some(recipe) = &recipe {
        for (number, &answer) in (1..).zip(&line.answers) {
            let puzzle = recipe.make(number, &mut Workspace::default());
            cases.push(BenchCase::new(puzzle, None, answer));
        }
    }
    let mut state = WorkerState::default();
    for (&length, &answer) in line.text_lengths.iter().zip(&line.answers) {
        let mut text = vec![0; length];
        input.read_exact(&mut text)?;
        let puzzle = parse(&text, &mut state)
            .ok()
            .and_then(|()| state.built.pop())
            .context("a text holds no puzzle")?;
        cases.push(BenchCase::new(puzzle, Some(text), answer));
    }
    let own = line.own_kernel.map(|own| BenchKernel::Own(Box::leak(Box::new(own))));
    let solver = own.or(line.kernel.as_deref().and_then(Kernel::named).map(BenchKernel::BuiltIn));
    let task = BenchTask { stage: line.stage, solver, backend: line.backend.parse()? };
    Ok(Some(ReceivedJob { task, threads: line.threads, recipe, cases }))
}
