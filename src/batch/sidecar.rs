//! Answers stored in a file beside their input.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::case::{Case, Claim, Status};
use super::discover::{has_extension, is_absent};
use crate::printable::{self, counted};
use crate::scan::{self, answers};

const SPELLINGS: [(&str, &str); 3] =
    [("input", "output"), ("Input", "Output"), ("INPUT", "OUTPUT")];

/// `input3.txt` to `output3.txt`, or back.
fn renamed(
    path: &Path,
    prefixes: impl IntoIterator<Item = (&'static str, &'static str)>,
) -> Option<PathBuf> {
    let name = path.file_name()?.to_str().filter(|_| has_extension(path, &["txt"]))?;
    let name = prefixes
        .into_iter()
        .find_map(|(from, to)| Some([to, name.strip_prefix(from)?].concat()))?;
    Some(path.with_file_name(name))
}

pub fn is_answer_file(path: &Path) -> bool {
    has_extension(path, &["ans", "out"])
        || renamed(path, SPELLINGS.map(|(input, output)| (output, input)))
            .is_some_and(|input| input.symlink_metadata().is_ok())
}

/// Where `--write-answers` puts the answers to `input`, if it has such a place.
pub fn answer_path(input: &Path) -> Option<PathBuf> {
    has_extension(input, &["in", "txt"]).then(|| input.with_extension("ans"))
}

/// Every place where answers to `input` are looked for.
pub fn candidates(input: &Path) -> Vec<PathBuf> {
    let Some(answers) = answer_path(input) else { return Vec::new() };
    let mut paths = vec![answers, input.with_extension("out")];
    if input
        .extension()
        .is_some_and(|extension| extension.as_encoded_bytes().iter().any(u8::is_ascii_uppercase))
    {
        paths.extend([input.with_extension("ANS"), input.with_extension("OUT")]);
    }
    paths.extend(renamed(input, SPELLINGS));
    paths
}

/// Gives `cases`, the puzzles of `input`, the answers stored for them. If the input broke off,
/// there may be answers to spare.
pub fn attach(input: &Path, cases: &mut [Case], is_whole: bool) {
    for path in candidates(input) {
        let Some(read) = read_if_present(&path).transpose() else { continue };
        let name = printable::path(&path);
        let problem = match read.map(|bytes| answers::read(&bytes)) {
            Err(error) => Some((Status::Unreadable, format!("{name}: {error}"))),
            Ok(Err(fault)) => Some((Status::Mismatch, fault.in_file(&name))),
            Ok(Ok(stored)) => {
                for (case, stored) in cases.iter_mut().zip(&stored) {
                    case.claims.push(Claim {
                        answer: stored.value,
                        origin: format!("{name}:{}: the stored answer", stored.line),
                    });
                }
                let miscount = || {
                    format!(
                        "{name}: holds {} for {}",
                        counted(stored.len(), "answer"),
                        counted(cases.len(), "puzzle")
                    )
                };
                (stored.len() < cases.len() || is_whole && stored.len() > cases.len())
                    .then(|| (Status::Mismatch, miscount()))
            }
        };
        if let (Some((status, message)), Some(last)) = (problem, cases.last_mut()) {
            last.note_problem(status, &message);
        }
    }
}

/// Only a regular file is opened: a named pipe would wait for ever.
fn read_if_present(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => scan::read_limited(&File::open(path)?).map(Some),
        Err(error) if !is_absent(&error) => Err(error),
        _ => Ok(None),
    }
}
