//! A source file that has been built, for as long as it is needed.

use std::path::Path;

use anyhow::{Context, Result};

use super::language::Language;
use super::recipes::{BuildOptions, Builder};
use super::source_file::SourceFile;
use crate::process::launch::Launch;
use crate::process::running::BuildFolder;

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

    /// A line of a crash report, with the user's file named in place of any copy.
    pub fn in_users_terms(&self, line: &str) -> String {
        self.source.in_users_terms(line)
    }
}
