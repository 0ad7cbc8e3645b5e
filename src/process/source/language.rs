//! The languages that can be given as source files, what Baekjoon allows each, and whether a file
//! has to be built at all.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::process::limits::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    JavaScript,
    Python,
    Rust,
}

impl Language {
    /// By the file's extension.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "js" | "cjs" | "mjs" => Some(Self::JavaScript),
            "py" => Some(Self::Python),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }

    pub fn official_limits(self) -> Limits {
        let Limits { time, memory_bytes, .. } = Limits::OFFICIAL;
        let second = Duration::from_secs(1);
        let (time, memory_bytes) = match self {
            Self::Java => (2 * time + second, 2 * memory_bytes + (16 << 20)),
            Self::JavaScript => (3 * time + 2 * second, 2 * memory_bytes),
            Self::Python => (3 * time + 2 * second, 2 * memory_bytes + (32 << 20)),
            Self::C | Self::Cpp | Self::Rust => (time, memory_bytes),
        };
        Limits { time, memory_bytes, ..Limits::OFFICIAL }
    }

    /// Whether Baekjoon gives it more than the puzzles' own limits.
    pub fn has_allowance(self) -> bool {
        self.official_limits() != Limits::OFFICIAL
    }

    pub fn has_sanitizers(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::JavaScript => "JavaScript",
            Self::Python => "Python",
            Self::Rust => "Rust",
        })
    }
}

fn is_bare_name(command: &Path) -> bool {
    command.file_name() == Some(command.as_os_str())
}

/// The file to start, if `command` is named like a source file but can be executed as it is.
#[cfg(unix)]
pub fn as_executable(command: &Path) -> Option<PathBuf> {
    Language::of(command)?;
    let search_path = std::env::var_os("PATH").filter(|_| is_bare_name(command));
    let folders = search_path.iter().flat_map(std::env::split_paths).chain([".".into()]);
    folders.map(|folder| folder.join(command)).find(|file| can_be_executed(file))
}

/// Checks the contents as well as the execute permission, because on a disk that is shared with
/// Windows every file has that permission.
#[cfg(unix)]
fn can_be_executed(file: &Path) -> bool {
    use std::ffi::OsStr;
    use std::io::Read;
    use std::os::unix::ffi::OsStrExt;

    if !file.is_file() || rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_err() {
        return false;
    }
    let mut start = Vec::new();
    let _ = std::fs::File::open(file).and_then(|file| file.take(256).read_to_end(&mut start));
    let Some(script) = start.strip_prefix(b"#!") else {
        // The magic numbers of ELF and Mach-O executables.
        return start.starts_with(b"\x7fELF") || start.starts_with(b"\xcf\xfa\xed\xfe");
    };
    let line = script.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let interpreter = line.trim_ascii().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    // The system would take the carriage return of a Windows line end as part of a name.
    !line.ends_with(b"\r") && Path::new(OsStr::from_bytes(interpreter)).is_file()
}

/// The file to start, if `command` names a program in the current folder, with or without its
/// `.exe`. The command prompt looks there, but the standard library does not.
#[cfg(windows)]
pub fn as_executable(command: &Path) -> Option<PathBuf> {
    let mut file = Path::new(".").join(command);
    if !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe")) {
        file.as_mut_os_string().push(".exe");
    }
    let is_source = Language::of(command).is_some();
    (is_bare_name(command) && !is_source && file.is_file()).then_some(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_gets_baekjoons_allowance() {
        let limits = [
            ("a.c", 1, 512),
            ("a.cpp", 1, 512),
            ("a.rs", 1, 512),
            ("a.java", 3, 1_040),
            ("a.js", 5, 1_024),
            ("a.py", 5, 1_056),
        ];
        for (file, seconds, mib) in limits {
            let limits = Language::of(Path::new(file)).unwrap().official_limits();
            assert_eq!(
                (limits.time.as_secs(), limits.memory_bytes >> 20),
                (seconds, mib),
                "{file}"
            );
        }
    }
}
