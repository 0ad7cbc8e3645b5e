//! What `shark bench` asks of the copy of itself that runs under Valgrind.
//!
//! A job comes on standard input: a line of JSON, and then the puzzles' texts, one after another.

use std::io::{BufRead, Write};

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::client_request::{Request, send};
use crate::bench::in_process::{InProcess, parse};
use crate::bench::task::{Stage, Task};
use crate::bench::workers::{WorkerState, Workers};
use crate::bench::workload::BenchCase;
use crate::generate::{Dimension, RangeList, Recipe};
use crate::puzzle::{Kernel, PuzzleKind};
use crate::simd::Backend;

/// The hidden flag of `shark bench` that makes it serve a job.
pub const JOB_FLAG: &str = "valgrind-job";
/// Starts the line on which the copy lists its back ends.
pub const BACKENDS_LINE: &str = "back ends:";

#[derive(Deserialize, Serialize)]
struct Job {
    stage: Stage,
    kernel: Option<String>,
    backend: String,
    recipe: Option<RecipeText>,
    /// The length of each text, and its answer.
    cases: Vec<(usize, u64)>,
}

#[derive(Deserialize, Serialize)]
struct RecipeText {
    seed: u64,
    choices: Vec<String>,
    max_value: u64,
    shape: String,
}

impl RecipeText {
    fn of(recipe: &Recipe) -> Self {
        Self {
            seed: recipe.seed,
            choices: recipe.choices().iter().map(ToString::to_string).collect(),
            max_value: recipe.max_value(),
            shape: recipe.shape().into(),
        }
    }

    fn recipe(&self, kind: PuzzleKind) -> Result<Recipe> {
        let mut recipe = Recipe::new(kind).with_seed(self.seed);
        for (dimension, choice) in Dimension::ALL.into_iter().zip(&self.choices) {
            let ranges: RangeList = choice.parse().map_err(|cause| anyhow!("{cause}"))?;
            recipe = recipe.with_range(dimension, ranges)?;
        }
        Ok(recipe.with_max_value(self.max_value)?.with_shapes(&self.shape)?)
    }
}

pub fn write_job(
    task: Task,
    recipe: Option<&Recipe>,
    cases: &[BenchCase],
    to: &mut impl Write,
) -> Result<()> {
    let job = Job {
        stage: task.stage,
        kernel: task.kernel.map(|kernel| kernel.name().into()),
        backend: task.backend.name().into(),
        recipe: recipe.map(RecipeText::of),
        cases: cases.iter().map(|case| (case.text().len(), case.answer)).collect(),
    };
    writeln!(to, "{}", serde_json::to_string(&job)?)?;
    Ok(cases.iter().try_for_each(|case| to.write_all(case.text()))?)
}

/// Does the job in `input`, if there is one, with one pass counted. Returns the text to print.
pub fn serve_job(mut input: impl BufRead) -> Result<String> {
    let mut line = String::new();
    if input.read_line(&mut line)? == 0 {
        let names = Backend::available().into_iter().map(Backend::name).join(" ");
        return Ok(format!("{BACKENDS_LINE} {names}\n"));
    }
    let job: Job = serde_json::from_str(&line)?;
    let mut cases = Vec::new();
    let mut state = WorkerState::default();
    for &(len, answer) in &job.cases {
        let mut text = vec![0; len];
        input.read_exact(&mut text)?;
        parse(&text, &mut state)?;
        let puzzle = state.built.pop().context("a text holds no puzzle")?;
        cases.push(BenchCase::new(puzzle, Some(text), answer));
    }
    let kind = cases.first().context("the job has no puzzle")?.puzzle.kind();
    let recipe = job.recipe.map(|text| text.recipe(kind)).transpose()?;
    let kernel =
        Kernel::ALL.into_iter().find(|kernel| job.kernel.as_deref() == Some(kernel.name()));
    let backend: Backend = job.backend.parse()?;

    let this_thread = Workers::new(1)?;
    let task = Task { stage: job.stage, kernel, backend };
    let work = InProcess::new(task, recipe.as_ref(), &cases, &this_thread);
    // Two passes come first: one grows the buffers, and one fills the simulated caches.
    work.run(1)?;
    send(Request::StartSimulating);
    work.run(1)?;
    send(Request::ToggleCounting);
    let outcome = work.run(1);
    send(Request::ToggleCounting);
    outcome?;
    Ok(String::new())
}
