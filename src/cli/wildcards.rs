//! Expands `*` and `?` in arguments, which Windows shells leave to the program.
//!
//! Quotes cannot protect a pattern, as PowerShell removes them before the program starts. So a
//! word's position on the command line decides whether it is expanded.

use std::ffi::OsString;

/// The flags whose value is a pattern or a command, and so must stay as it was typed.
const FLAGS_WITH_LITERAL_VALUES: [&str; 3] = ["--include", "--exclude", "--against"];

/// Puts the matching paths in place of each pattern. One that matches nothing stays, and is later
/// reported as a missing file.
pub fn expand(mut words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut expanded = Vec::new();
    while let Some(word) = words.next() {
        let paths = matching_paths(&word);
        if !paths.is_empty() {
            expanded.extend(paths);
            continue;
        }
        expanded.push(word.clone());
        if word == "--" {
            // The rest is another program's command.
            expanded.extend(&mut words);
        } else if FLAGS_WITH_LITERAL_VALUES.iter().any(|flag| word == *flag) {
            expanded.extend(words.next());
        }
    }
    expanded
}

fn matching_paths(word: &OsString) -> Vec<OsString> {
    let Some(pattern) = word.to_str().filter(|text| text.contains(['*', '?'])) else {
        return Vec::new();
    };
    // To Windows, a bracket is an ordinary character of a name.
    let pattern = pattern.replace('[', "[[]");
    let options = glob::MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let Ok(matches) = glob::glob_with(&pattern, options) else {
        return Vec::new();
    };
    // A folder that cannot be listed is passed on, so that the command reports it.
    let paths = matches.map(|found| found.unwrap_or_else(|error| error.path().to_owned()));
    paths.map(OsString::from).collect()
}
