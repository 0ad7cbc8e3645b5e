//! Where a dataset's cases go in its folder.
//!
//! A path within a dataset is a string with `/` between its parts, on every system, as in a zip.

use serde::{Deserialize, Serialize};

/// A path within a dataset, and the file's text.
pub type TextFile = (String, String);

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
    /// 1.in, 1.out, 2.in and so on, in one folder, for most other judges
    Numbered,
}

impl Layout {
    /// A case's input file and its answer file. `group` is empty outside a spec.
    pub fn case_paths(self, group: &str, name: &str, is_sample: bool) -> [String; 2] {
        let slash = if group.is_empty() { "" } else { "/" };
        let (stem, answer_extension) = match self {
            Self::Plain => (format!("{group}{slash}{name}"), "ans"),
            Self::Oj => (format!("test/{name}"), "out"),
            Self::Numbered => (name.into(), "out"),
            Self::Icpc if is_sample => (format!("data/sample/{name}"), "ans"),
            Self::Icpc => (format!("data/secret/{group}{slash}{name}"), "ans"),
        };
        ["in", answer_extension].map(|extension| format!("{stem}.{extension}"))
    }
}

/// The folders on the way to a path, outermost first: `a` and `a/b` for `a/b/c`.
pub fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(slash, _)| &path[..slash])
}
