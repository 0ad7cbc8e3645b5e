//! `--include` and `--exclude`: which files in a folder or an archive are inputs.

use std::cell::Cell;
use std::path::Path;

use anyhow::{Result, anyhow};
use globset::GlobBuilder;
use regex_lite::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use super::path_bytes::{self, has_input_extension, is_gzip, without_gzip};
use super::skipped::Reason;

pub struct Selection {
    include: Vec<Pattern>,
    exclude: Vec<Pattern>,
    /// Whether an archive inside an archive is a fault, as it may hide inputs.
    pub(super) refuses_nested_archives: bool,
}

impl Default for Selection {
    fn default() -> Self {
        Self { include: Vec::new(), exclude: Vec::new(), refuses_nested_archives: true }
    }
}

impl Selection {
    pub fn new(include: &[String], exclude: &[String]) -> Result<Self> {
        let compile = |flag: &str, patterns: &[String]| {
            patterns.iter().map(|pattern| Pattern::new(flag, pattern)).collect::<Result<_>>()
        };
        let (include, exclude) = (compile("--include", include)?, compile("--exclude", exclude)?);
        Ok(Self { include, exclude, ..Self::default() })
    }

    pub(super) fn has_patterns(&self) -> bool {
        !self.include.is_empty() || !self.exclude.is_empty()
    }

    /// Why a file is not an input, if it is not. A name that ends in `.in` or `.txt` is an input if
    /// there is no `--include`, or if `adds_usual_names` is set.
    pub(super) fn leaves_out(
        &self,
        path: &[u8],
        real_path: impl Fn() -> Vec<u8>,
        adds_usual_names: bool,
    ) -> Option<Reason> {
        let has_usual_name = has_input_extension(without_gzip(path));
        if self.include.is_empty() {
            return (!has_usual_name).then_some(Reason::OtherName);
        }
        let is_included =
            any_matches(&self.include, path, real_path) || adds_usual_names && has_usual_name;
        (!is_included).then_some(Reason::NotIncluded)
    }

    /// For a file, or for a folder with all that it holds.
    pub(super) fn excludes(&self, path: &[u8], real_path: impl Fn() -> Vec<u8>) -> bool {
        any_matches(&self.exclude, path, real_path)
    }

    /// A line for each pattern that has matched nothing so far.
    pub(super) fn unmatched(&self) -> impl Iterator<Item = String> {
        let all = self.include.iter().chain(&self.exclude);
        let unmatched = all.filter(|pattern| !pattern.has_matched.get());
        unmatched.map(|pattern| format!("{} matches nothing", pattern.as_typed))
    }
}

/// Tries every pattern, even after a match, so that each records whether it ever matched.
fn any_matches(patterns: &[Pattern], path: &[u8], real_path: impl Fn() -> Vec<u8>) -> bool {
    let matches = |pattern: &&Pattern| {
        let absolute = || std::path::absolute(path_bytes::to_path(path).ok()?).ok();
        let is_match = if pattern.is_absolute {
            pattern.matches(&real_path())
                || absolute().is_some_and(|path| pattern.matches(path_bytes::of(&path)))
        } else {
            pattern.matches(path)
        };
        pattern.has_matched.set(pattern.has_matched.get() || is_match);
        is_match
    };
    patterns.iter().filter(matches).count() > 0
}

struct Pattern {
    as_typed: String,
    regex: Regex,
    is_absolute: bool,
    has_matched: Cell<bool>,
}

impl Pattern {
    fn new(flag: &str, pattern: &str) -> Result<Self> {
        let as_typed = format!("{flag} {pattern}");
        let is_absolute = Path::new(pattern).has_root();
        let pattern = comparable(pattern.as_bytes());
        let trimmed = pattern.trim_start_matches("./").trim_end_matches('/');
        // A pattern matches the end of a path, so that `*.in` and `secret/*` work at any depth.
        let any_start = if is_absolute { "" } else { "**/" };
        let glob =
            GlobBuilder::new(&format!("{any_start}{trimmed}")).literal_separator(true).build();
        let glob = glob.map_err(|error| anyhow!("{as_typed}: {}", error.kind()))?;
        let regex = by_letters(glob.regex()).map_err(|error| anyhow!("{as_typed}: {error}"))?;
        Ok(Self { as_typed, regex, is_absolute, has_matched: Cell::new(false) })
    }

    fn matches(&self, path: &[u8]) -> bool {
        let is_match = |path: &[u8]| self.regex.is_match(&comparable(path));
        is_match(path) || is_gzip(path) && is_match(without_gzip(path))
    }
}

/// The path with `/` separators and in Unicode NFC, since macOS stores Hangul decomposed.
fn comparable(path: &[u8]) -> String {
    let text = String::from_utf8_lossy(path).replace(std::path::MAIN_SEPARATOR, "/");
    if text.is_ascii() { text } else { text.nfc().collect() }
}

/// Rewrites globset's regex to match characters. It matches bytes, so `[예]` would be any one of
/// that syllable's three bytes.
fn by_letters(expression: &str) -> Result<Regex, regex_lite::Error> {
    let letters = |found: &Captures<'_>| {
        let bytes = found[0].split(r"\x").filter_map(|hex| u8::from_str_radix(hex, 16).ok());
        let letters = String::from_utf8_lossy(&bytes.collect::<Vec<u8>>()).into_owned();
        if letters.is_empty() { found[0].into() } else { letters }
    };
    let escapes = Regex::new(r"\\\\|(?:\\x[0-9a-f]{2})+")?;
    Regex::new(&escapes.replace_all(&expression.replace("(?-u)", "(?s)"), letters))
}
