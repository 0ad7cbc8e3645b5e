//! Commands that are printed for the user to paste, with every word quoted as their shell needs.

use std::ffi::OsStr;

use super::printable::escaped;

/// Words as a command that can be pasted into this system's shell: PowerShell on Windows.
pub fn command<W: AsRef<OsStr>>(words: impl IntoIterator<Item = W>) -> String {
    if cfg!(windows) { powershell_command(words) } else { posix_command(words) }
}

fn posix_command<W: AsRef<OsStr>>(words: impl IntoIterator<Item = W>) -> String {
    let quote = |word: W| {
        let bytes = word.as_ref().as_encoded_bytes();
        let text = escaped(bytes);
        if text.as_bytes() != bytes {
            return format!("$'{}'", bytes.escape_ascii());
        }
        shlex::try_quote(&text).map_or_else(|_| text.clone(), String::from)
    };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

fn powershell_command<W: AsRef<OsStr>>(words: impl IntoIterator<Item = W>) -> String {
    let words = words.into_iter().map(|word| powershell_word(&word.as_ref().to_string_lossy()));
    let line = words.collect::<Vec<_>>().join(" ");
    // Without the call operator, a quoted first word would be a string and not a program.
    if line.starts_with(['\'', '"']) { format!("& {line}") } else { line }
}

fn powershell_word(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || r"_-./\:=".contains(character);
    // PowerShell splits a word like `-a.b` or `-a:b` in two.
    let would_split = word.starts_with('-') && word.contains(['.', ':']);
    if !word.is_empty() && word.chars().all(is_plain) && !would_split {
        return word.into();
    }
    if escaped(word.as_bytes()) != word {
        // Only double quotes can spell a character by its number.
        let spell = |character: char| match character {
            _ if is_plain(character) => character.to_string(),
            // `[char]` holds one UTF-16 unit.
            _ => (character.encode_utf16(&mut [0; 2]).iter())
                .map(|unit| format!("$([char]{unit})"))
                .collect(),
        };
        return format!("\"{}\"", word.chars().map(spell).collect::<String>());
    }
    // A quote is doubled inside quotes, and PowerShell counts the curly ones too.
    let mut quoted = String::from('\'');
    for character in word.chars() {
        if "'‘’‚‛".contains(character) {
            quoted.push(character);
        }
        quoted.push(character);
    }
    quoted + "'"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_quote_what_a_shell_would_read() {
        let words = ["shark", "a b", "$(x)", "it's\n"];
        assert_eq!(posix_command(words), r"shark 'a b' '$(x)' $'it\'s\n'");
        assert_eq!(powershell_command(words), r#"shark 'a b' '$(x)' "it$([char]39)s$([char]10)""#);
        assert_eq!(powershell_command(["my shark", r"a\b.in"]), r"& 'my shark' a\b.in");
    }

    #[test]
    #[cfg(unix)]
    #[ignore = "needs PowerShell"]
    fn powershell_passes_on_the_words_that_were_quoted() {
        let words = [
            "",
            "a b",
            r"d\예제.in",
            "it's",
            "‘curly’",
            "“double”",
            "$HOME",
            "`n",
            "@a",
            "#a",
            "a;b",
            "9,99",
            "3..99",
            "1/2",
            "007",
            "10k",
            "0x10",
            "-n",
            "-a.b",
            "-a:b",
            "--",
            "--out=a.b",
            "(a)",
            "{a}",
            "a|b",
            "a&b",
            ">a",
            "\x1b[2J $a 🦈\"",
        ];
        let line = powershell_command(["printf", "%s\\n"].into_iter().chain(words));
        let mut pwsh = std::process::Command::new("pwsh");
        let run = pwsh.args(["-NoProfile", "-Command", &line]).output().unwrap();
        assert_eq!(String::from_utf8(run.stdout).unwrap().lines().collect::<Vec<_>>(), words);
    }
}
