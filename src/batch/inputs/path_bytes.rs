//! Paths as bytes.
//!
//! An archive's member has a name that need not be a valid path on this system, and taking bytes
//! apart is several times as fast as [`Path`]'s methods, which shows over thousands of files.

use std::io;
use std::path::{MAIN_SEPARATOR, Path, is_separator};

use crate::support::printable;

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
pub fn with_main_separators(mut path: Vec<u8>) -> Vec<u8> {
    for byte in path.iter_mut().filter(|byte| is_separator_byte(**byte)) {
        *byte = MAIN_SEPARATOR as u8;
    }
    path
}

/// `data/deep/a.in` as `data/deep/` and `a.in`.
pub fn split_folder(path: &[u8]) -> (&[u8], &[u8]) {
    let last_separator = path.iter().rposition(|&byte| is_separator_byte(byte));
    path.split_at(last_separator.map_or(0, |place| place + 1))
}

/// `a.b.in` as `a.b` and `.in`. A name without an extension has an empty one.
pub fn split_extension(name: &[u8]) -> (&[u8], &[u8]) {
    let last_dot = name.iter().rposition(|&byte| byte == b'.').filter(|&place| place > 0);
    name.split_at(last_dot.unwrap_or(name.len()))
}

/// Whether `name` ends with one of `endings`, in any letter case.
pub fn ends_with_any(name: &[u8], endings: &[&str]) -> bool {
    endings.iter().any(|ending| {
        let start = name.len().saturating_sub(ending.len());
        name[start..].eq_ignore_ascii_case(ending.as_bytes())
    })
}

pub fn is_gzip(name: &[u8]) -> bool {
    ends_with_any(name, &[".gz"])
}

/// The name that a file is read as: `a.in` for `a.in.gz`.
pub fn without_gzip(name: &[u8]) -> &[u8] {
    if is_gzip(name) { &name[..name.len() - ".gz".len()] } else { name }
}
