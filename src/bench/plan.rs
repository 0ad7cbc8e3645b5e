//! The rows of a benchmark: subjects × stages × kernels × threads.

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::contender::{Contender, Race};
use super::in_process::{Crew, InProcess};
use super::schedule::{self, Measurement, ROUNDS, Sampler};
use super::subject::{Batch, Subject};
use crate::puzzle::Kernel;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// From a seed to a puzzle
    Generate,
    /// From text in memory to a puzzle
    Parse,
    /// From a puzzle to its answer
    #[default]
    Solve,
    /// From text to the answer
    EndToEnd,
}

impl Stage {
    pub const ALL: [Self; 4] = [Self::Generate, Self::Parse, Self::Solve, Self::EndToEnd];

    pub fn name(self) -> &'static str {
        match self {
            Self::Generate => "generate",
            Self::Parse => "parse",
            Self::Solve => "solve",
            Self::EndToEnd => "end-to-end",
        }
    }
}

pub struct Plan {
    pub subjects: Vec<Subject>,
    pub stages: Vec<Stage>,
    /// If empty: each kernel for `solve`, with `reference` on the fewest threads only, and `auto`
    /// for `end-to-end`.
    pub kernels: Vec<Kernel>,
    pub contenders: Vec<Contender>,
    pub batch: Batch,
    /// One for each thread count.
    crews: Vec<Crew>,
}

pub struct Row<'a> {
    pub subject: &'a Subject,
    pub stage: Stage,
    /// A kernel's name or a contender's. Generating and parsing have none.
    pub kernel: &'a str,
    pub is_outside: bool,
    pub threads: usize,
    /// The mean over its puzzles.
    pub work: f64,
    sampler: Box<dyn Sampler + 'a>,
}

impl Plan {
    pub fn new(subjects: Vec<Subject>, threads: &[usize], batch: Batch) -> Result<Self> {
        let crews = threads.iter().map(|&threads| Crew::new(threads)).collect::<Result<_>>()?;
        Ok(Self {
            subjects,
            stages: Stage::ALL.into(),
            kernels: Vec::new(),
            contenders: Vec::new(),
            batch,
            crews,
        })
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for subject in &self.subjects {
            for (index, crew) in self.crews.iter().enumerate() {
                let specimens = subject.batch(self.batch, crew.threads());
                let work = specimens.iter().map(|specimen| specimen.work as f64).sum::<f64>()
                    / specimens.len() as f64;
                let row = |stage, kernel, is_outside, sampler| Row {
                    subject,
                    stage,
                    kernel,
                    is_outside,
                    threads: crew.threads(),
                    work,
                    sampler,
                };
                for &stage in self
                    .stages
                    .iter()
                    .filter(|&&stage| stage != Stage::Generate || subject.recipe.is_some())
                {
                    for kernel in self.kernels_for(stage, index == 0) {
                        let sampler = InProcess {
                            subject,
                            specimens,
                            stage,
                            kernel: kernel.unwrap_or_default(),
                            crew,
                            is_checked: false,
                        };
                        rows.push(row(
                            stage,
                            kernel.map_or("", Kernel::name),
                            false,
                            Box::new(sampler) as Box<dyn Sampler>,
                        ));
                    }
                }
                for contender in &self.contenders {
                    rows.push(row(
                        Stage::EndToEnd,
                        &contender.name,
                        true,
                        Box::new(Race { contender, specimens, crew, started: 0 }),
                    ));
                }
            }
        }
        rows
    }

    fn kernels_for(&self, stage: Stage, has_fewest_threads: bool) -> Vec<Option<Kernel>> {
        let kernels: &[Kernel] = match stage {
            Stage::Generate | Stage::Parse => return vec![None],
            _ if !self.kernels.is_empty() => &self.kernels,
            Stage::Solve if has_fewest_threads => {
                &[Kernel::Reference, Kernel::Scalar, Kernel::Simd]
            }
            Stage::Solve => &[Kernel::Scalar, Kernel::Simd],
            Stage::EndToEnd => &[Kernel::Auto],
        };
        kernels.iter().copied().map(Some).collect()
    }
}

impl Row<'_> {
    /// How often [`measure`] reports progress for each row.
    pub const VISITS: u64 = 1 + ROUNDS as u64;

    pub fn batch(&self) -> usize {
        self.sampler.batch()
    }
}

/// Spends about `time` on each row.
pub fn measure<'a, 'p: 'a>(
    rows: impl IntoIterator<Item = &'a mut Row<'p>>,
    time: Duration,
    on_visit: impl Fn(),
) -> Result<Vec<Measurement>> {
    let mut samplers: Vec<&mut dyn Sampler> =
        rows.into_iter().map(|row| &mut *row.sampler as &mut dyn Sampler).collect();
    schedule::measure(&mut samplers, time, on_visit)
}
