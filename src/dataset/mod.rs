//! A folder of cases with their answers and a manifest, as `gen` writes it.

mod cases;
mod icpc;
mod layout;
pub mod manifest;
mod overwrite;
mod package;
mod suite;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use self::cases::Cases;
pub use self::layout::Layout;
use self::manifest::ManifestRow;
pub use self::suite::Suite;
use crate::batch::Shard;
use crate::puzzle::Puzzle;
use crate::support::printable;
use crate::support::staged;

/// A file's path and its text.
type TextFile = (PathBuf, String);

pub struct Dataset<'a> {
    pub folder: &'a Path,
    pub layout: Layout,
    pub cases: &'a Cases,
    pub shard: Option<Shard>,
}

impl Dataset<'_> {
    pub fn manifest_path(&self) -> PathBuf {
        self.folder.join(manifest::file_name(self.shard))
    }

    /// Writes all but the cases and the manifest.
    pub fn write_support_files(&self) -> Result<()> {
        let files = self.support_files()?;
        let [a_case, _] = self.layout.case_paths(self.folder, "any");
        for folder in
            files.iter().map(|(path, _)| path).chain([&a_case]).filter_map(|path| path.parent())
        {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot create the folder {}", printable::path(folder)))?;
        }
        write_all(files)
    }

    pub fn write_case(
        &self,
        item: u64,
        name: &str,
        puzzle: &Puzzle,
        answer: u64,
    ) -> Result<ManifestRow> {
        write_all(self.case_files(name, puzzle, answer))?;
        Ok(self.cases.add_origin(item, ManifestRow::describing(name, puzzle, answer, self.layout)))
    }

    fn case_files(&self, name: &str, puzzle: &Puzzle, answer: u64) -> [TextFile; 2] {
        let [input, output] = self.layout.case_paths(self.folder, name);
        [(input, puzzle.text()), (output, format!("{answer}\n"))]
    }

    fn support_files(&self) -> Result<Vec<TextFile>> {
        let files = match (self.layout, self.cases) {
            (Layout::Icpc, cases) => icpc::support_files(cases.kind())?,
            (_, Cases::Suite(suite)) => vec![("README.md".into(), suite.readme())],
            _ => Vec::new(),
        };
        Ok(files.into_iter().map(|(path, text)| (self.folder.join(path), text)).collect())
    }
}

fn write_all(files: impl IntoIterator<Item = TextFile>) -> Result<()> {
    files.into_iter().try_for_each(|(path, text)| staged::write_file(&path, text.as_bytes()))
}
