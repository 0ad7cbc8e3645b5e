//! The words of `--kernel` and `--vs`, which name a kernel, its source file or another `shark`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::bench::{BenchKernel, OtherSide, OwnKernel};
use crate::cli::program_options::building;
use crate::process::{Build, Language};
use crate::puzzle::{Kernel, PuzzleKind};
use crate::support::printable;

/// Builds each source file once, and keeps what it has built.
pub struct KernelBuilder {
    /// All the values of `--kernel` and `--vs`. A file that shares its name with another is shown
    /// by its path.
    pub words: Vec<PathBuf>,
    /// The compilers' name for the CPU.
    pub cpu: &'static str,
    pub threads: usize,
    pub time_limit: Duration,
    /// The only puzzle that is measured, if one was named.
    pub puzzle: Option<PuzzleKind>,
    pub built: Vec<(PathBuf, BenchKernel, Build)>,
}

impl KernelBuilder {
    pub fn solver(&mut self, word: &Path) -> Result<BenchKernel> {
        if let Some(kernel) = word.to_str().and_then(Kernel::named) {
            return Ok(BenchKernel::BuiltIn(kernel));
        }
        if let Some(&(_, solver, _)) = self.built.iter().find(|(path, ..)| path == word) {
            return Ok(solver);
        }
        let shown = printable::path(word);
        let names = Kernel::ALL.iter().join(", ");
        ensure!(
            Language::of(word).is_some(),
            "--kernel: {shown} is not one of {names}, or a C, C++ or Rust file"
        );
        let build = building(|| Build::library(word, self.cpu))?;
        let wanted = self.puzzle.map_or(PuzzleKind::ALL.to_vec(), |kind| vec![kind]);
        let is_defined =
            |kind: &PuzzleKind| build.source_text().contains(&OwnKernel::function_name(*kind));
        let kinds = wanted.iter().copied().filter(is_defined).collect_vec();
        ensure!(
            !kinds.is_empty(),
            "{shown} defines no {}; a whole program is raced with --against",
            wanted.into_iter().map(OwnKernel::function_name).join(" or ")
        );
        let has_namesake =
            self.words.iter().any(|other| other != word && other.file_name() == word.file_name());
        let name =
            if has_namesake { word.as_os_str() } else { word.file_name().unwrap_or_default() };
        let libraries = build.copies(self.threads)?;
        let own = OwnKernel {
            name: name.display().to_string(),
            libraries,
            kinds,
            time_limit: self.time_limit,
        };
        let solver = BenchKernel::Own(Box::leak(Box::new(own)));
        self.built.push((word.into(), solver, build));
        Ok(solver)
    }

    pub fn other(&mut self, word: &Path) -> Result<OtherSide> {
        if word.to_str().and_then(Kernel::named).is_some() || Language::of(word).is_some() {
            return self.solver(word).map(OtherSide::Kernel);
        }
        let is_in_this_folder = word.is_file() && word.parent() == Some(Path::new(""));
        OtherSide::shark(if is_in_this_folder { Path::new(".").join(word) } else { word.into() })
    }
}
