//! A source file that has been built. Dropping the build removes its temporary folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::language::Language;
use super::recipes::{BuildOptions, Builder};
use super::source_file::SourceFile;
use crate::process::launch::Launch;
use crate::process::running::BuildFolder;
use crate::support::printable;

pub struct Build {
    /// The command that runs it.
    pub launch: Launch,
    source: SourceFile,
    _folder: BuildFolder,
}

impl Build {
    /// Writes nothing into the user's folder. A file that does not compile is a
    /// [`CompileError`](super::CompileError).
    pub fn new(path: &Path, language: Language, options: BuildOptions) -> Result<Self> {
        let mut source = SourceFile::read(path)?;
        let folder = BuildFolder::new().context("cannot make a folder to build in")?;
        let builder = Builder { source: &mut source, folder: folder.path(), options };
        let launch = builder.build(language)?;
        Ok(Self { launch, source, _folder: folder })
    }

    /// Builds a C, C++ or Rust file as a shared library, with full optimisation for `cpu`.
    pub fn library(path: &Path, cpu: &'static str) -> Result<Self> {
        let Some(language @ (Language::C | Language::Cpp | Language::Rust)) = Language::of(path)
        else {
            bail!("{} is not a C, C++ or Rust source file", printable::path(path));
        };
        Self::new(
            path,
            language,
            BuildOptions { sanitize: false, memory_bytes: 0, library_for: Some(cpu) },
        )
    }

    /// Paths to copies of what was built. Each copy of a library has static variables of its own.
    pub fn copies(&self, count: usize) -> Result<Vec<PathBuf>> {
        let built = Path::new(&self.launch.program);
        let copy = |number: usize| {
            let path = built
                .with_file_name(format!("kernel-{number}"))
                .with_extension(built.extension().unwrap_or_default());
            std::fs::copy(built, &path).context("cannot write to the folder of the build")?;
            Ok(path)
        };
        (1..=count).map(copy).collect()
    }

    pub fn source_text(&self) -> &str {
        &self.source.text
    }

    /// A line of a crash report, with the user's file named in place of any copy.
    pub fn in_users_terms(&self, line: &str) -> String {
        self.source.in_users_terms(line)
    }
}
