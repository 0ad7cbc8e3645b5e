//! What a row does to its puzzles: a stage, on a kernel and a back end.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use itertools::iproduct;
use serde::{Deserialize, Serialize};
use tempfile::{NamedTempFile, TempPath};

use crate::puzzle::{Kernel, PuzzleKind};
use crate::simd::Backend;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum BenchStage {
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

impl BenchStage {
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

/// A source file of the user's, built as a shared library.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct OwnKernel {
    pub name: String,
    /// A copy for each thread.
    pub libraries: Vec<PathBuf>,
    /// The puzzles that it has a function for.
    #[serde(skip)]
    pub kinds: Vec<PuzzleKind>,
    /// The longest that one call may take.
    pub time_limit: Duration,
}

impl OwnKernel {
    pub fn function_name(kind: PuzzleKind) -> String {
        format!("solve_{kind}")
    }

    /// The same kernel in new files, which last as long as the paths. Every process that maps one file
    /// gets the same physical pages, and where those lie can change a kernel's speed by some percent.
    pub fn in_new_files(&self, threads: usize) -> io::Result<(Self, Vec<TempPath>)> {
        let copy = |library: &PathBuf| {
            let name = library.file_name().unwrap_or_default();
            let mut copy = NamedTempFile::with_suffix_in(name, library.with_file_name(""))?;
            io::copy(&mut File::open(library)?, copy.as_file_mut())?;
            Ok(copy.into_temp_path())
        };
        let copies = self.libraries[..threads].iter().map(copy).collect::<io::Result<Vec<_>>>()?;
        let libraries = copies.iter().map(|copy| copy.to_path_buf()).collect();
        Ok((Self { libraries, ..self.clone() }, copies))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BenchKernel {
    BuiltIn(Kernel),
    Own(&'static OwnKernel),
}

impl BenchKernel {
    pub fn name(self) -> &'static str {
        match self {
            Self::BuiltIn(kernel) => kernel.name(),
            Self::Own(own) => &own.name,
        }
    }

    /// A kernel of the user's own is given no text, and may know only one puzzle.
    pub fn can_do(self, stage: BenchStage, kind: PuzzleKind) -> bool {
        match self {
            Self::BuiltIn(_) => stage.has_kernel(),
            Self::Own(own) => stage == BenchStage::Solve && own.kinds.contains(&kind),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BenchTask {
    pub stage: BenchStage,
    /// Only the stages that solve have one.
    pub solver: Option<BenchKernel>,
    pub backend: Backend,
}

impl BenchTask {
    pub fn kernel(self) -> Option<Kernel> {
        if let Some(BenchKernel::BuiltIn(kernel)) = self.solver { Some(kernel) } else { None }
    }

    pub fn own(self) -> Option<&'static OwnKernel> {
        if let Some(BenchKernel::Own(own)) = self.solver { Some(own) } else { None }
    }

    pub fn is_reference(self) -> bool {
        self.kernel() == Some(Kernel::Reference)
    }

    /// Whether the back end makes a difference to it.
    pub fn uses_backend(self) -> bool {
        self.stage != BenchStage::Solve
            || matches!(self.kernel(), Some(Kernel::Auto | Kernel::Simd))
    }
}

/// The lists whose combinations are measured.
pub struct TaskChoice {
    pub stages: Vec<BenchStage>,
    /// If empty: each kernel for `solve`, and `auto` for `end-to-end`.
    pub solvers: Vec<BenchKernel>,
    /// Never empty.
    pub backends: Vec<Backend>,
}

impl TaskChoice {
    /// Each combination. A task that no back end affects comes once, under the first.
    pub fn tasks(&self, kind: PuzzleKind) -> Vec<BenchTask> {
        let mut tasks = Vec::new();
        for &stage in &self.stages {
            let backends = self.backends.iter().copied().enumerate();
            for (solver, (index, backend)) in iproduct!(self.solvers_for(stage), backends) {
                let task = BenchTask { stage, solver, backend };
                if (index == 0 || task.uses_backend())
                    && solver.is_none_or(|solver| solver.can_do(stage, kind))
                {
                    tasks.push(task);
                }
            }
        }
        tasks
    }

    pub fn uses_backends(&self) -> bool {
        PuzzleKind::ALL.iter().flat_map(|&kind| self.tasks(kind)).any(BenchTask::uses_backend)
    }

    fn solvers_for(&self, stage: BenchStage) -> Vec<Option<BenchKernel>> {
        let kernels: &[Kernel] = match stage {
            _ if !stage.has_kernel() => return vec![None],
            _ if !self.solvers.is_empty() => {
                return self.solvers.iter().copied().map(Some).collect();
            }
            BenchStage::Solve => &[Kernel::Reference, Kernel::Scalar, Kernel::Simd],
            _ => &[Kernel::Auto],
        };
        kernels.iter().map(|&kernel| Some(BenchKernel::BuiltIn(kernel))).collect()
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
