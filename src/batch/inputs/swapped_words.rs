//! How a word in the name of an input or its folder turns into that of its answers, and back.

use std::collections::BTreeSet;
use std::ops::Range;

use super::path_bytes::{split_extension, without_gzip};

pub struct Swaps {
    /// A word, and those that may stand in its place. The likeliest comes first.
    words: &'static [(&'static str, &'static [&'static str])],
    /// A swap that also applies to the start of a longer first word, as in `inputs`.
    start: (&'static str, &'static str),
}

pub const TO_ANSWERS: Swaps = Swaps {
    words: &[("in", &["out", "ans", "output"]), ("input", &["output", "out", "ans"])],
    start: ("input", "output"),
};
pub const TO_INPUTS: Swaps = Swaps {
    words: &[("out", &["in", "input"]), ("ans", &["in", "input"]), ("output", &["input", "in"])],
    start: ("output", "input"),
};

impl Swaps {
    /// Such as `out1`, `ans1` and `output1` for `in1`. Most names have no such word, and give none.
    pub fn names_for(&self, name: &[u8]) -> Vec<Vec<u8>> {
        let mut names = Vec::new();
        for word in words(name) {
            let is_word = |text: &str| name[word.clone()].eq_ignore_ascii_case(text.as_bytes());
            let (long_word, its_swap) = self.start;
            if let Some((_, others)) = self.words.iter().find(|(from, _)| is_word(from)) {
                names.extend(others.iter().map(|other| replaced(name, word.clone(), other)));
            } else if word.start == 0
                && word.end > long_word.len()
                && name[..long_word.len()].eq_ignore_ascii_case(long_word.as_bytes())
            {
                names.push(replaced(name, 0..long_word.len(), its_swap));
            }
        }
        names
    }
}

/// The names to look up instead of listing a large folder: those that may hold the answers to the
/// input `name`, and the other inputs that those could belong to. Answer extensions come in every
/// mix of letter case, and stems as given, in lower case and in capitals.
pub fn related_names(name: &[u8]) -> BTreeSet<Vec<u8>> {
    let name = without_gzip(name);
    let (stem, own_extension) = split_extension(name);
    let mut stems = TO_ANSWERS.names_for(stem);
    stems.extend(stems.clone().iter().flat_map(|answers| TO_INPUTS.names_for(answers)));
    stems.extend([stem.into(), name.into()]);
    let in_case = |extension: &[u8], capitals: usize| {
        let letter = |(index, byte): (usize, &u8)| {
            if capitals >> index & 1 == 1 { byte.to_ascii_uppercase() } else { *byte }
        };
        extension.iter().enumerate().map(letter).collect::<Vec<u8>>()
    };
    let mut endings: Vec<Vec<u8>> = [b".ans", b".out"]
        .iter()
        .flat_map(|ending| (0..16).map(|capitals| in_case(*ending, capitals)))
        .collect();
    endings.extend(
        [own_extension, b".in", b".txt", b".TXT", b".ans.gz", b".out.gz", b".txt.gz"]
            .map(Vec::from),
    );
    let spellings = stems
        .into_iter()
        .flat_map(|stem| [stem.to_ascii_lowercase(), stem.to_ascii_uppercase(), stem]);
    spellings
        .flat_map(|stem| endings.iter().map(move |ending| [&stem[..], ending].concat()))
        .collect()
}

/// The runs of letters, which also end before the capital in `sampleInput`.
fn words(name: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let is_one_word = |a: &u8, b: &u8| {
        let starts_anew = a.is_ascii_lowercase() && b.is_ascii_uppercase();
        a.is_ascii_alphabetic() == b.is_ascii_alphabetic() && !starts_anew
    };
    name.chunk_by(is_one_word).scan(0, |end, run| {
        *end += run.len();
        Some(*end - run.len()..*end)
    })
}

/// The new word is written as the old one was: `out`, `Out` or `OUT`.
fn replaced(name: &[u8], old: Range<usize>, word: &str) -> Vec<u8> {
    let mut word = word.as_bytes().to_vec();
    if name[old.start + 1].is_ascii_uppercase() {
        word.make_ascii_uppercase();
    } else if name[old.start].is_ascii_uppercase() {
        word[0].make_ascii_uppercase();
    }
    [&name[..old.start], &word, &name[old.end..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers_to(name: &str) -> String {
        String::from_utf8(TO_ANSWERS.names_for(name.as_bytes()).join(&b' ')).unwrap()
    }

    #[test]
    fn a_whole_word_is_swapped_in_its_own_letter_case() {
        assert_eq!(answers_to("in1"), "out1 ans1 output1");
        assert_eq!(answers_to("sampleInput"), "sampleOutput sampleOut sampleAns");
        assert_eq!(answers_to("예제_IN"), "예제_OUT 예제_ANS 예제_OUTPUT");
        assert_eq!(answers_to("inputs"), "outputs");
    }

    #[test]
    fn letters_inside_another_word_are_left_alone() {
        for name in ["main", "min1", "inner", "spinning", "myinput", "i", ""] {
            assert_eq!(answers_to(name), "");
        }
    }

    #[test]
    fn every_answer_name_leads_back_to_its_input() {
        for name in ["in", "a.in", "Input3", "INPUTA", "in_input", "x-inB", "inputfile"] {
            let answers = TO_ANSWERS.names_for(name.as_bytes());
            assert!(!answers.is_empty());
            assert!(
                answers.iter().all(|answers| TO_INPUTS.names_for(answers).contains(&name.into()))
            );
        }
    }
}
