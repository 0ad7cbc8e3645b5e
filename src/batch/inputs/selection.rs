//! `--include` and `--exclude`: which files in a folder or an archive are inputs.

use anyhow::{Result, anyhow};
use globset::{Candidate, GlobBuilder, GlobSet};

use super::answer_names::has_input_extension;
use super::path_bytes::{is_gzip, without_gzip};

#[derive(Clone, Default)]
pub struct Selection {
    include: Option<GlobSet>,
    exclude: Option<GlobSet>,
    /// Whether `.in` and `.txt` files are inputs even though `include` does not match them.
    adds_usual_names: bool,
    /// Whether answer files and archives are taken too, each as the file that it is.
    pub(super) takes_everything: bool,
}

impl Selection {
    pub fn new(include: &[String], exclude: &[String]) -> Result<Self> {
        Ok(Self {
            include: compile(include, "--include")?,
            exclude: compile(exclude, "--exclude")?,
            ..Self::default()
        })
    }

    pub(super) fn everything() -> Self {
        Self { takes_everything: true, ..Self::default() }
    }

    /// `--include '*.zip'` asks for the inputs inside each zip, whose names it does not match.
    pub(super) fn inside_included_archive(&self) -> Self {
        Self { adds_usual_names: true, ..self.clone() }
    }

    pub(super) fn has_patterns(&self) -> bool {
        self.include.is_some() || self.exclude.is_some()
    }

    /// Without `--include`, the inputs are the files that end in `.in` or `.txt`.
    pub(super) fn includes(&self, path: &[u8]) -> bool {
        let has_usual_name = has_input_extension(without_gzip(path));
        match &self.include {
            Some(patterns) => matches(patterns, path) || self.adds_usual_names && has_usual_name,
            None => has_usual_name,
        }
    }

    /// For a file, or for a folder with all that it holds.
    pub(super) fn excludes(&self, path: &[u8]) -> bool {
        self.exclude.as_ref().is_some_and(|patterns| matches(patterns, path))
    }
}

fn matches(patterns: &GlobSet, path: &[u8]) -> bool {
    let is_match = |path: &[u8]| patterns.is_match_candidate(&Candidate::from_bytes(path));
    is_match(path) || is_gzip(path) && is_match(without_gzip(path))
}

fn compile(patterns: &[String], flag: &str) -> Result<Option<GlobSet>> {
    if patterns.is_empty() {
        return Ok(None);
    }
    let mut set = GlobSet::builder();
    for pattern in patterns {
        let trimmed = pattern.trim_start_matches("./").trim_end_matches('/');
        // A pattern matches the end of a path, so that `*.in` and `secret/*` work at any depth.
        let any_start = if trimmed.starts_with('/') { "" } else { "**/" };
        let glob =
            GlobBuilder::new(&format!("{any_start}{trimmed}")).literal_separator(true).build();
        set.add(glob.map_err(|error| anyhow!("{flag} {pattern}: {}", error.kind()))?);
    }
    Ok(Some(set.build()?))
}
