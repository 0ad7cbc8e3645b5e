//! The languages that can be given as source files, and what Baekjoon allows each.

use std::fmt;
use std::path::Path;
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
