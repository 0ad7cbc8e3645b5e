//! `skipped.csv`: a row for each file that is neither an input nor an input's answers.

use serde::{Deserialize, Serialize};

use crate::batch::inputs::Skipped;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct SkippedRow {
    pub path: String,
    pub reason: String,
}

impl SkippedRow {
    pub fn of(file: &Skipped) -> Self {
        Self { path: file.path.clone(), reason: file.reason.to_string() }
    }
}
