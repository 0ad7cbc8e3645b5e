//! Answers stored in a file beside their input.

use std::path::{Path, PathBuf};

use super::input::has_extension;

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
