//! One thing to read puzzles from.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crate::support::printable;
use crate::text;

#[derive(Clone, Debug)]
pub enum Input {
    Standard,
    /// On the command line, and so read whatever it is.
    Named(PathBuf),
    /// Found in a folder.
    Listed(PathBuf),
    /// A folder, and why it cannot be listed.
    Unlistable(PathBuf, String),
}

impl Input {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Standard => None,
            Self::Named(path) | Self::Listed(path) | Self::Unlistable(path, _) => Some(path),
        }
    }

    /// A path that leads to the file, also when standard input is redirected from one.
    pub fn path_on_disk(&self) -> &Path {
        self.path().unwrap_or(Path::new("/dev/stdin"))
    }

    pub fn name(&self) -> String {
        self.path().map_or_else(|| "stdin".into(), printable::path)
    }

    pub fn open(&self) -> io::Result<File> {
        match self {
            Self::Standard => text::standard_input(),
            Self::Named(path) | Self::Listed(path) => {
                File::open(path).map_err(|error| match path.read_link() {
                    Ok(target) => io::Error::other(format!(
                        "the link to {} cannot be followed: {error}",
                        printable::path(&target)
                    )),
                    Err(_) => error,
                })
            }
            Self::Unlistable(_, cause) => {
                Err(io::Error::other(format!("the folder cannot be listed: {cause}")))
            }
        }
    }

    /// Whether to pass over it if it holds no puzzle, as over a `README.txt`.
    pub fn may_be_other_text(&self) -> bool {
        matches!(self, Self::Listed(path) if has_extension(path, &["txt"]))
    }
}

pub fn is_absent(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory | io::ErrorKind::InvalidFilename
    )
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
    })
}
