//! Where a dataset's cases go in its folder.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// NAME.in and NAME.ans
    #[default]
    Plain,
    /// test/NAME.in and test/NAME.out, for online-judge-tools
    Oj,
    /// A legacy problem package, for Kattis and DOMjudge
    Icpc,
}

impl Layout {
    /// The folders that any layout makes in a dataset's.
    pub const FOLDERS: [&str; 5] =
        ["test", "data", "problem_statement", "input_validators", "submissions"];

    /// A case's input file and its answer file.
    pub fn case_paths(self, folder: &Path, name: &str) -> [PathBuf; 2] {
        let (folder, answer_extension) = match self {
            Self::Plain => (folder.into(), "ans"),
            Self::Oj => (folder.join("test"), "out"),
            Self::Icpc => (folder.join("data").join("secret"), "ans"),
        };
        ["in", answer_extension].map(|extension| folder.join(format!("{name}.{extension}")))
    }
}
