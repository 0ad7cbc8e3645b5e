//! How the name of an input turns into the name of its answers, and back.

use std::ops::Range;

use super::path_bytes::ends_with_any;

pub const INPUT_EXTENSIONS: [&str; 2] = [".in", ".txt"];
pub const ANSWER_EXTENSIONS: [&str; 2] = [".ans", ".out"];

/// A word, and those that may stand in its place. The likeliest comes first.
type Swaps = [(&'static str, &'static [&'static str])];

const TO_ANSWERS: &Swaps =
    &[("in", &["out", "ans", "output"]), ("input", &["output", "out", "ans"])];
const TO_INPUTS: &Swaps =
    &[("out", &["in", "input"]), ("ans", &["in", "input"]), ("output", &["input", "in"])];

pub fn has_input_extension(name: &[u8]) -> bool {
    ends_with_any(name, &INPUT_EXTENSIONS)
}

pub fn has_answer_extension(name: &[u8]) -> bool {
    ends_with_any(name, &ANSWER_EXTENSIONS)
}

/// `out1`, `ans1` and `output1` for `in1`. Most names have no such word, and give nothing.
pub fn answer_names(input: &[u8]) -> Vec<Vec<u8>> {
    with_a_word_swapped(input, TO_ANSWERS, ("input", "output"))
}

/// `in1` and `input1` for `out1`.
pub fn input_names(answers: &[u8]) -> Vec<Vec<u8>> {
    with_a_word_swapped(answers, TO_INPUTS, ("output", "input"))
}

/// `start` is a swap that also applies to the start of a longer first word, as in `inputs`.
fn with_a_word_swapped(name: &[u8], swaps: &Swaps, start: (&str, &str)) -> Vec<Vec<u8>> {
    let mut names = Vec::new();
    for word in words(name) {
        let is_word = |text: &str| name[word.clone()].eq_ignore_ascii_case(text.as_bytes());
        let (long_word, its_swap) = start;
        if let Some((_, others)) = swaps.iter().find(|(from, _)| is_word(from)) {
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
        String::from_utf8(answer_names(name.as_bytes()).join(&b' ')).unwrap()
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
            let answers = answer_names(name.as_bytes());
            assert!(!answers.is_empty());
            assert!(answers.iter().all(|answers| input_names(answers).contains(&name.into())));
        }
    }
}
