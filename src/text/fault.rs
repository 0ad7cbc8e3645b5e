//! Why a text is not a puzzle.

use std::fmt;

/// Why a text is not a supported puzzle, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) line: Option<usize>,
    pub(crate) cause: String,
}

impl ParseError {
    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    pub(crate) fn whole(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    pub(crate) fn no_puzzle() -> Self {
        Self::whole("holds no puzzle: no line has only whole numbers")
    }

    /// The line at fault, counted from 1, unless it is the text as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// As `FILE:LINE: cause`.
    pub(crate) fn in_file(&self, name: &str) -> String {
        match self.line {
            Some(line) => format!("{name}:{line}: {}", self.cause),
            None => format!("{name}: {}", self.cause),
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.cause),
            None => formatter.write_str(&self.cause),
        }
    }
}

impl std::error::Error for ParseError {}
