//! Paths as bytes.
//!
//! An archive's member has a name that need not be a valid path on this system, and taking bytes
//! apart is several times as fast as [`Path`]'s methods, which shows over thousands of files.

use std::borrow::Cow;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, is_separator};

use crate::support::printable;

pub const INPUT_EXTENSIONS: [&str; 2] = [".in", ".txt"];

pub fn of(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

#[cfg(unix)]
pub fn to_path(bytes: &[u8]) -> io::Result<&Path> {
    use std::os::unix::ffi::OsStrExt;
    Ok(Path::new(std::ffi::OsStr::from_bytes(bytes)))
}

#[cfg(not(unix))]
pub fn to_path(bytes: &[u8]) -> io::Result<&Path> {
    let not_unicode = |_| io::Error::new(io::ErrorKind::InvalidFilename, "the name is not Unicode");
    str::from_utf8(bytes).map(Path::new).map_err(not_unicode)
}

/// The path as reports and messages show it, with `/` between its parts on every system.
pub fn shown(path: &[u8]) -> String {
    to_path(path).map(printable::path).unwrap_or_else(|_| {
        let with_slashes = |&byte: &u8| if is_separator_byte(byte) { b'/' } else { byte };
        printable::escaped(&path.iter().map(with_slashes).collect::<Vec<u8>>())
    })
}

pub fn is_separator_byte(byte: u8) -> bool {
    is_separator(char::from(byte))
}

/// Windows takes both `/` and `\`, so one folder would otherwise be known by several paths.
pub fn use_main_separator(path: &mut [u8]) {
    for byte in path.iter_mut().filter(|byte| is_separator_byte(**byte)) {
        *byte = MAIN_SEPARATOR as u8;
    }
}

/// What a name in the folder or the archive at `path` is appended to.
pub fn prefix_of(path: &[u8]) -> Vec<u8> {
    let mut prefix = path.to_vec();
    if !path.last().copied().is_some_and(is_separator_byte) {
        prefix.push(MAIN_SEPARATOR as u8);
    }
    prefix
}

/// The prefix from the root and without links, also for a folder in an archive.
pub fn real_prefix(prefix: &[u8]) -> Vec<u8> {
    let path = match prefix {
        [] => b".",
        [_root] => prefix,
        [path @ .., _separator] => path,
    };
    match to_path(path).and_then(Path::canonicalize) {
        Ok(real) => prefix_of(of(&real)),
        Err(_) if prefix.len() <= 1 => prefix.into(),
        Err(_) => {
            let (above, name) = split_folder(path);
            prefix_of(&[&real_prefix(above), name].concat())
        }
    }
}

pub fn lower_case(name: &[u8]) -> Cow<'_, [u8]> {
    if name.iter().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return name.into();
    }
    let lower = str::from_utf8(name).map(|text| text.to_lowercase().into_bytes());
    lower.unwrap_or_else(|_| name.to_ascii_lowercase()).into()
}

/// `data/deep/a.in` as `data/deep/` and `a.in`.
pub fn split_folder(path: &[u8]) -> (&[u8], &[u8]) {
    let last_separator = path.iter().rposition(|&byte| is_separator_byte(byte));
    path.split_at(last_separator.map_or(0, |index| index + 1))
}

/// `a.b.in` as `a.b` and `.in`. A name without an extension has an empty one.
pub fn split_extension(name: &[u8]) -> (&[u8], &[u8]) {
    let last_dot = name.iter().rposition(|&byte| byte == b'.').filter(|&index| index > 0);
    name.split_at(last_dot.unwrap_or(name.len()))
}

/// Whether `name` ends with one of `endings`, in any letter case.
pub fn ends_with_any(name: &[u8], endings: &[&str]) -> bool {
    endings.iter().any(|ending| {
        let start = name.len().saturating_sub(ending.len());
        name[start..].eq_ignore_ascii_case(ending.as_bytes())
    })
}

pub fn has_input_extension(name: &[u8]) -> bool {
    ends_with_any(name, &INPUT_EXTENSIONS)
}

pub fn has_answer_extension(name: &[u8]) -> bool {
    ends_with_any(name, &[".ans", ".out"])
}

pub fn is_gzip(name: &[u8]) -> bool {
    ends_with_any(name, &[".gz"])
}

/// The name that a file is read as: `a.in` for `a.in.gz`.
pub fn without_gzip(name: &[u8]) -> &[u8] {
    if is_gzip(name) { &name[..name.len() - ".gz".len()] } else { name }
}
