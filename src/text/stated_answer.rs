//! An answer under a puzzle that is more than a bare number: `=> 16`, `Answer: 16`, `16.0`, `-5`.

use super::numerals::{Numeral, Stripped, holds_letters};

/// The last three are `정답`, `답` and `출력` in CP949.
const WORDS_FOR_ANSWER: [&[u8]; 9] = [
    b"answer",
    b"output",
    b"expected",
    "정답".as_bytes(),
    "답".as_bytes(),
    "출력".as_bytes(),
    b"\xc1\xa4\xb4\xe4",
    b"\xb4\xe4",
    b"\xc3\xe2\xb7\xc2",
];
/// Markdown's marks for emphasis, and quotes, which may stand around the word and the number.
const EMPHASIS: &[u8] = b" \t*`\"'";

pub struct StatedAnswer {
    /// `None` if it is negative or a fraction.
    pub value: Option<u64>,
    /// Whether it is a number alone, which may also be the number of a section.
    pub is_alone: bool,
}

/// The answer on a line that holds no other number than its label's own.
pub fn read(text: &[u8]) -> Option<StatedAnswer> {
    // A quick way out for most labels. An answer needs one of `:` `：` `>` `.` `-` `−`, of which the
    // wide ones are found by their last byte.
    text.iter().find(|byte| b":\x9a>.-\x92".contains(byte))?;
    let line = Stripped::of(text);
    if let [only] = &line.numerals[..]
        && only.span.len() == text.trim_ascii().len()
    {
        return Some(StatedAnswer { value: whole(only), is_alone: true });
    }
    let (label, value) = split(&line)?;
    let is_plain_label = Stripped::of(label).numerals.len() <= 1 && !label.contains(&b'(');
    is_plain_label.then_some(StatedAnswer { value, is_alone: false })
}

/// The line without the `=> 16` or `Answer: 16` at its end.
pub fn without_answer<'a>(line: &Stripped<'a>) -> &'a [u8] {
    split(line).map_or(line.text, |(before, _)| before)
}

/// What comes before the arrow or the word, and the answer.
fn split<'a>(line: &Stripped<'a>) -> Option<(&'a [u8], Option<u64>)> {
    (0..line.numerals.len()).find_map(|index| {
        let numeral = &line.numerals[index];
        let before = before_marker(&line.text[..numeral.span.start])?;
        let mut value = whole(numeral);
        let mut end = numeral.span.end;
        for group in &line.numerals[index + 1..] {
            if group.span != (end + 1..end + 4) || line.text[end] != b',' {
                break;
            }
            value = value.map(|value| value.saturating_mul(1_000).saturating_add(group.value));
            end = group.span.end;
        }
        // A remark in brackets may follow the answer. Words mean that the line is a sentence, and
        // further digits or `,;)}` that it is code.
        let after = line.text[end..].split(|&byte| byte == b'(').next().unwrap_or_default();
        let goes_on = |byte: &u8| b",;)}".contains(byte) || byte.is_ascii_digit();
        (!holds_letters(after) && !after.iter().any(goes_on)).then_some((before, value))
    })
}

/// The text before the `=>` or the `Answer:` that `text` ends with.
fn before_marker(text: &[u8]) -> Option<&[u8]> {
    let text = without_last(text, |byte| EMPHASIS.contains(&byte));
    if let Some(before) = text.strip_suffix(b"=>") {
        return Some(before);
    }
    let label = text.strip_suffix(b":").or(text.strip_suffix("：".as_bytes()))?;
    let label = without_last(label, |byte| EMPHASIS.contains(&byte) || byte.is_ascii_digit());
    WORDS_FOR_ANSWER.iter().find_map(|word| {
        let (before, last) = label.split_at(label.len().checked_sub(word.len())?);
        let is_whole_word = before.last().is_none_or(|byte| byte.is_ascii_whitespace())
            || before.last().is_some_and(u8::is_ascii_punctuation)
            || !holds_letters(before);
        (last.eq_ignore_ascii_case(word) && is_whole_word).then_some(before)
    })
}

fn without_last(text: &[u8], is_dropped: impl Fn(u8) -> bool) -> &[u8] {
    &text[..text.iter().rposition(|&byte| !is_dropped(byte)).map_or(0, |last| last + 1)]
}

fn whole(numeral: &Numeral) -> Option<u64> {
    (!numeral.is_flawed).then_some(numeral.value)
}
