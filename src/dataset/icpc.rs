//! The files of a legacy ICPC problem package, other than its secret cases.

use anyhow::Result;

use super::TextFile;
use super::package::Package;
use crate::puzzle::{self, PuzzleKind};

pub fn support_files(kind: PuzzleKind) -> Result<Vec<TextFile>> {
    let package = Package::of(kind);
    let settings = format!(
        "name: {}\nuuid: {}\nsource: Baekjoon Online Judge {}\n",
        package.title,
        package.uuid,
        kind.number()
    );
    let sample_answer = puzzle::answer(&crate::parse(package.sample)?);
    let files = [
        ("problem.yaml", settings),
        (
            "problem_statement/problem.en.tex",
            format!("\\problemname{{{}}}\n\n{}", package.title, package.statement),
        ),
        ("data/sample/sample.in", package.sample.into()),
        ("data/sample/sample.ans", format!("{sample_answer}\n")),
        (
            "input_validators/validate.cpp",
            [include_str!("strict_reader.cpp"), package.validator].join("\n"),
        ),
        ("submissions/accepted/solution.cpp", package.solution.into()),
    ];
    Ok(files.map(|(path, text)| (path.into(), text)).into())
}
