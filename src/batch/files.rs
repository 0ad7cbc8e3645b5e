//! Cases read from files and standard input.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::case::{Case, Claim, Status};
use super::discover::has_extension;
use super::{Loader, Source, sidecar};
use crate::kernel::nanoseconds_since;
use crate::printable;
use crate::puzzle::PuzzleKind;
use crate::scan::{self, Document};

/// About the most memory that a byte of text turns into while it is read and solved.
const FOOTPRINT_PER_BYTE: u64 = 8;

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
            Self::Standard => scan::standard_input(),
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

/// An item that loads as no case at all was skipped.
pub struct Files {
    pub inputs: Vec<Input>,
    /// Read every file as this puzzle.
    pub forced: Option<PuzzleKind>,
}

impl Files {
    /// The puzzles, and the time spent waiting for memory.
    fn read(&self, input: &Input, loader: &mut Loader<'_>) -> io::Result<(Document, Duration)> {
        let file = input.open()?;
        let metadata = file.metadata()?;
        let len = metadata.is_file().then_some(metadata.len());
        let waited = loader.reserve(len.unwrap_or(0).saturating_mul(FOOTPRINT_PER_BYTE));
        Ok((
            scan::read_file(&file, len, self.forced, &mut loader.scanner, &mut loader.workspace)?,
            waited,
        ))
    }
}

impl Source for Files {
    fn items(&self) -> u64 {
        self.inputs.len() as u64
    }

    fn load(&self, item: u64, loader: &mut Loader<'_>) {
        let (input, start) = (&self.inputs[item as usize], Instant::now());
        let file_name = input.name();
        let (Document { entries, fault, holds_no_puzzle }, waited) = match self.read(input, loader)
        {
            Ok(read) => read,
            Err(error) => {
                let status = if error.kind() == io::ErrorKind::FileTooLarge {
                    Status::Invalid
                } else {
                    Status::Unreadable
                };
                let message = format!("{file_name}: {error}");
                return loader.cases.push(Case::without_puzzle(item, file_name, status, message));
            }
        };
        if holds_no_puzzle && input.may_be_other_text() {
            return;
        }
        let (first, puzzles) = (loader.cases.len(), entries.len());
        let nanoseconds = nanoseconds_since(start + waited) / puzzles.max(1) as u64;
        let is_one_of_several = puzzles + usize::from(fault.is_some()) > 1;
        let name = |index: usize| {
            if is_one_of_several { format!("{file_name}#{}", index + 1) } else { file_name.clone() }
        };
        for (index, entry) in entries.into_iter().enumerate() {
            let mut case = Case::new(item, name(index), entry.puzzle, nanoseconds);
            let claim = |stored: scan::StoredAnswer| Claim {
                answer: stored.value,
                origin: format!("{file_name}:{}: the stored answer", stored.line),
            };
            case.claims.extend(entry.stored.map(claim));
            loader.cases.push(case);
        }
        if let Some(path) = input.path().filter(|_| puzzles > 0) {
            sidecar::attach(path, &mut loader.cases[first..], fault.is_none());
        }
        if let Some(fault) = fault {
            loader.cases.push(Case::without_puzzle(
                item,
                name(puzzles),
                Status::Invalid,
                fault.in_file(&file_name),
            ));
        }
    }
}
