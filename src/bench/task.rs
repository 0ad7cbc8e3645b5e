//! What a row does to its puzzles: a stage, on a kernel and a back end.

use itertools::iproduct;
use serde::{Deserialize, Serialize};

use crate::puzzle::Kernel;
use crate::simd::Backend;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// From a seed to a puzzle
    Generate,
    /// From a puzzle to text in memory
    Write,
    /// From text in memory to a puzzle
    Parse,
    /// From a puzzle to its answer
    #[default]
    Solve,
    /// From text to the answer
    EndToEnd,
}

impl Stage {
    pub const ALL: [Self; 5] =
        [Self::Generate, Self::Write, Self::Parse, Self::Solve, Self::EndToEnd];

    pub fn name(self) -> &'static str {
        match self {
            Self::Generate => "generate",
            Self::Write => "write",
            Self::Parse => "parse",
            Self::Solve => "solve",
            Self::EndToEnd => "end-to-end",
        }
    }

    pub fn has_kernel(self) -> bool {
        matches!(self, Self::Solve | Self::EndToEnd)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub stage: Stage,
    /// Only the stages that solve have one.
    pub kernel: Option<Kernel>,
    pub backend: Backend,
}

impl Task {
    pub fn is_reference(self) -> bool {
        self.kernel == Some(Kernel::Reference)
    }

    /// Whether the back end makes a difference to it.
    pub fn uses_backend(self) -> bool {
        match self.stage {
            Stage::Write => false,
            Stage::Solve => !matches!(self.kernel, Some(Kernel::Reference | Kernel::Scalar)),
            Stage::Generate | Stage::Parse | Stage::EndToEnd => true,
        }
    }
}

/// The lists whose combinations are measured.
pub struct TaskChoice {
    pub stages: Vec<Stage>,
    /// If empty: each kernel for `solve`, and `auto` for `end-to-end`.
    pub kernels: Vec<Kernel>,
    /// Never empty.
    pub backends: Vec<Backend>,
}

impl TaskChoice {
    /// Each combination. A task that no back end affects comes once, under the first.
    pub fn tasks(&self) -> Vec<Task> {
        let mut tasks = Vec::new();
        for &stage in &self.stages {
            let backends = self.backends.iter().copied().enumerate();
            for (kernel, (place, backend)) in iproduct!(self.kernels_for(stage), backends) {
                let task = Task { stage, kernel, backend };
                if place == 0 || task.uses_backend() {
                    tasks.push(task);
                }
            }
        }
        tasks
    }

    pub fn uses_backends(&self) -> bool {
        self.tasks().into_iter().any(Task::uses_backend)
    }

    fn kernels_for(&self, stage: Stage) -> Vec<Option<Kernel>> {
        let kernels: &[Kernel] = match stage {
            _ if !stage.has_kernel() => return vec![None],
            _ if !self.kernels.is_empty() => &self.kernels,
            Stage::Solve => &[Kernel::Reference, Kernel::Scalar, Kernel::Simd],
            _ => &[Kernel::Auto],
        };
        kernels.iter().copied().map(Some).collect()
    }
}

/// The kernels that really solved a row's puzzles, as a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KernelsUsed(u8);

impl KernelsUsed {
    pub fn add(&mut self, kernel: Kernel) {
        self.0 |= 1 << kernel as u8;
    }

    pub fn add_all(&mut self, other: Self) {
        self.0 |= other.0;
    }

    /// The fastest kind of kernel first.
    pub fn iter(self) -> impl Iterator<Item = Kernel> {
        Kernel::ALL.into_iter().rev().filter(move |&kernel| self.0 & (1 << kernel as u8) != 0)
    }
}
