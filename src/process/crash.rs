//! Picks the lines of standard error that say why a program crashed, and where.
//!
//! Java, Node and the sanitizers name the error first and then list every frame of the stack, so
//! their last lines say nothing. Python lists the frames first.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::support::printable;

const LINES_SHOWN: usize = 6;
const FRAMES_SHOWN: usize = 2;
/// A longer line loses its middle. Its end is kept, because a frame ends with its file and line.
const LONGEST_LINE: usize = 200;

/// Text that marks the line which names an error, for each runtime.
const ERROR_MARKS: [&str; 8] = [
    "Exception in thread ",    // Java
    "Caused by: ",             // Java
    "ERROR: AddressSanitizer", // C and C++
    "runtime error: ",         // the undefined-behaviour sanitizer
    "terminate called ",       // a C++ exception
    "Assertion ",              // C and C++
    " panicked at ",           // Rust
    "FATAL ERROR: ",           // Node
];
/// The sanitizer's report of an `abort`, whose real cause is on an earlier line.
const ABORT_MARK: &str = "AddressSanitizer: ABRT";
/// The line that opens that report.
const SANITIZER_BANNER: &str = "AddressSanitizer:DEADLYSIGNAL";

/// Text in the frames of runtimes and standard libraries.
const LIBRARY_MARKS: [&str; 17] = [
    "at java.",
    "at jdk.",
    "node:",
    "/lib/python",
    "\\Lib\\",
    "<frozen ",
    "/rustc/",
    "/usr/include/",
    "/include/c++/",
    "libsanitizer/",
    "compiler-rt/",
    "libstdc++",
    "sysdeps/",
    "csu/libc",
    "nptl/",
    "stdlib/",
    "assert/assert.c",
];

/// The most useful lines of standard error: at most six, in their original order and safe to print.
pub fn excerpt(errors: &[u8]) -> Vec<String> {
    let lines: Vec<String> = printable_lines(errors).collect();
    let last = |count: usize| lines.len().saturating_sub(count)..lines.len();
    let chosen: BTreeSet<usize> = match lines.iter().rposition(|line| names_an_error(line)) {
        Some(error) if lines.len() > LINES_SHOWN => {
            let mut chosen = users_frames(&lines, error);
            if chosen.is_empty() {
                chosen.extend(last(LINES_SHOWN - 2));
            }
            chosen.insert(error);
            // The next line often goes on with the message, as in `what(): vector::at`.
            let next = error + 1;
            if lines.get(next).is_some_and(|line| !is_frame(line) && line != SANITIZER_BANNER) {
                chosen.insert(next);
            }
            chosen
        }
        _ => last(LINES_SHOWN).collect(),
    };
    chosen.into_iter().map(|index| shortened(&lines[index])).collect()
}

/// The lines that are not blank.
pub fn printable_lines(text: &[u8]) -> impl Iterator<Item = String> {
    let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    lines
        .filter(|line| !line.is_empty())
        .map(|line| line.split(|&byte| byte == b'\t').map(printable::escaped).join("    "))
}

pub fn shortened(line: &str) -> String {
    let characters: Vec<char> = line.chars().collect();
    if characters.len() <= LONGEST_LINE {
        return line.into();
    }
    let start = String::from_iter(&characters[..LONGEST_LINE / 2]);
    let end = String::from_iter(&characters[characters.len() - LONGEST_LINE / 2..]);
    format!("{start} … {end}")
}

fn names_an_error(line: &str) -> bool {
    // Python and Node start the line with the error's type, such as `IndexError:`.
    let first_word = line.split([':', ' ']).next().unwrap_or_default();
    let starts_with_a_type = first_word.ends_with("Error") || first_word.ends_with("Exception");
    let is_marked = ERROR_MARKS.iter().any(|mark| line.contains(mark));
    starts_with_a_type || (is_marked && !line.contains(ABORT_MARK))
}

/// The innermost frames in the user's own code.
fn users_frames(lines: &[String], error: usize) -> BTreeSet<usize> {
    let is_users = |&index: &usize| is_users_frame(&lines[index]);
    // A recursion repeats one frame, which is shown once.
    let text = |&index: &usize| &lines[index];
    let after = (error + 1..lines.len()).filter(is_users).unique_by(text);
    let after: BTreeSet<usize> = after.take(FRAMES_SHOWN).collect();
    if !after.is_empty() {
        return after;
    }
    // Python quotes the line of code under each frame.
    let before = (0..error).rev().filter(is_users).unique_by(text).take(FRAMES_SHOWN);
    before.flat_map(|frame| [frame, frame + 1]).collect()
}

fn is_frame(line: &str) -> bool {
    let line = line.trim_start();
    let is_numbered =
        line.strip_prefix('#').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    is_numbered || line.starts_with("at ") || line.starts_with("File \"")
}

fn is_users_frame(line: &str) -> bool {
    let has_line_number = line.contains(", line ")
        || line.bytes().tuple_windows().any(|(colon, next)| colon == b':' && next.is_ascii_digit());
    is_frame(line) && has_line_number && !LIBRARY_MARKS.iter().any(|mark| line.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_gives_the_error_and_the_first_frame_outside_the_library() {
        let errors = "debug\n".repeat(50)
            + "Exception in thread \"main\" java.lang.NumberFormatException: null\n"
            + &"\tat java.base/java.lang.Integer.parseInt(Integer.java:630)\n".repeat(9)
            + &"\tat Main.read(Main.java:7)\n".repeat(900)
            + "\tat Main.main(Main.java:3)\n";
        assert_eq!(
            excerpt(errors.as_bytes()),
            [
                "Exception in thread \"main\" java.lang.NumberFormatException: null",
                "    at Main.read(Main.java:7)",
                "    at Main.main(Main.java:3)",
            ]
        );
    }

    #[test]
    fn debug_text_that_looks_like_an_error_does_not_hide_the_end() {
        let errors = format!("Error: 0\n{}last\n", "debug\n".repeat(50));
        let lines = excerpt(errors.as_bytes());
        assert_eq!(lines.len(), LINES_SHOWN);
        assert_eq!(lines.last().unwrap(), "last");
    }

    #[test]
    fn a_long_frame_keeps_its_place() {
        let frame = format!("#0 0x1 in {} mine.cpp:12", "std::vector<".repeat(99));
        let lines = excerpt(frame.as_bytes());
        assert!(lines[0].ends_with("mine.cpp:12") && lines[0].len() < 2 * LONGEST_LINE);
    }
}
