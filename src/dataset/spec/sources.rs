//! The cases that a spec takes from a user's files.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::batch::inputs::Search;
use crate::batch::{Files, Loader, Source, Status};
use crate::dataset::origin::FileCase;
use crate::puzzle::{Kernel, PuzzleKind, solve_together};
use crate::support::printable;

/// Each puzzle in the files that `pattern` matches from `folder`, the spec's, in natural order.
pub fn read(
    folder: &Path,
    pattern: &str,
    kind: PuzzleKind,
    loader: &mut Loader,
) -> Result<Vec<FileCase>> {
    let found = Search::default().find(&matches(folder, pattern)?)?;
    let files = Files { inputs: found.inputs, forced: Some(kind) };
    let backend = loader.workspace.backend;
    let start = printable::path(&folder.join(""));
    let mut cases = Vec::new();
    for (item, input) in (0..).zip(&files.inputs) {
        let name = input.name();
        let source = printable::path(name.strip_prefix(&start).unwrap_or(&name).as_ref());
        for mut case in files.unsolved(item, loader) {
            if let Some(puzzle) = &case.puzzle {
                case.settle(solve_together(&[puzzle], Kernel::Auto, backend)[0]);
            }
            match case.puzzle {
                Some(puzzle) if case.status == Status::Ok => {
                    cases.push(FileCase::new(source.clone(), puzzle));
                }
                _ => bail!("{}", case.message),
            }
        }
    }
    ensure!(!cases.is_empty(), "{pattern:?} holds no puzzle");
    Ok(cases)
}

fn matches(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>> {
    let literal = folder.join(pattern);
    if literal.exists() {
        // By itself, `-` would be standard input.
        return Ok(vec![if pattern == "-" { Path::new(".").join(literal) } else { literal }]);
    }
    let whole = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern);
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
    let mut paths: Vec<PathBuf> =
        glob::glob_with(&whole.to_string_lossy(), options)?.collect::<Result<_, _>>()?;
    // `samples/*` means the inputs, whose answer files are found beside them.
    let is_answers = |extension: &std::ffi::OsStr| {
        extension.eq_ignore_ascii_case("ans") || extension.eq_ignore_ascii_case("out")
    };
    paths.retain(|path| !path.extension().is_some_and(is_answers));
    ensure!(!paths.is_empty(), "{pattern:?} matches no file");
    Ok(paths)
}
