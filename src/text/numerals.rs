//! A line with words or marks, stripped to its numbers.
//!
//! ```text
//!  line       Case 2: 4 1 1 / 1 1 -5 2 2
//!  numerals        2  4 1 1   1 1  5 2 2
//!  is_parted          ^       ^
//!  is_flawed                       ^
//! ```

use std::ops::Range;

use super::tokens::{MINUS_SIGNS, leading_number, separator_len};

/// A line with more one-letter words than this is prose or code, so none is tried as a mistyped
/// digit.
const MOST_TYPOS_TRIED: usize = 16;

/// A run of digits, wherever it stands.
#[derive(Clone, Debug)]
pub struct Numeral {
    /// Without its sign and its decimals.
    pub value: u64,
    /// Whether it is negative, a fraction or mistyped. `3.0` is whole.
    pub is_flawed: bool,
    /// Whether more than separators and table bars stand between it and the one before.
    pub is_parted: bool,
    /// Where it stands in the line, with its sign and decimals.
    pub span: Range<usize>,
}

/// A word of one letter and perhaps some digits, such as `O` or `1O0`, which may be a number.
pub struct Typo {
    span: Range<usize>,
    letter: Range<usize>,
}

pub struct Stripped<'a> {
    pub text: &'a [u8],
    pub numerals: Vec<Numeral>,
    pub typos: Vec<Typo>,
    pub has_letters: bool,
}

impl<'a> Stripped<'a> {
    pub fn of(text: &'a [u8]) -> Self {
        let mut line = Self { text, numerals: Vec::new(), typos: Vec::new(), has_letters: false };
        let mut at = 0;
        while at < text.len() {
            at = line.read_word(at);
        }
        if line.typos.len() > MOST_TYPOS_TRIED {
            line.typos.clear();
        }
        mark_parted(&mut line.numerals, text);
        line
    }

    /// Reads the letters and digits from `start` on, and the mark after them. Returns their end.
    fn read_word(&mut self, start: usize) -> usize {
        let mut at = start;
        let mut letters = 0;
        let mut letter = 0..0;
        loop {
            if let Some(numeral) = numeral_at(self.text, at) {
                at = numeral.span.end;
                self.numerals.push(numeral);
                continue;
            }
            let (len, is_letter) = first_character(&self.text[at..]);
            if !is_letter {
                self.has_letters |= letters > 0;
                self.typos.extend((letters == 1).then_some(Typo { span: start..at, letter }));
                return at + len;
            }
            letters += 1;
            letter = at..at + len;
            at += len;
        }
    }

    /// The numerals if the letter of `typo` was meant as `digit`.
    pub fn corrected(&self, typo: &Typo, digit: u8) -> Vec<Numeral> {
        let before = &self.text[typo.span.start..typo.letter.start];
        let after = &self.text[typo.letter.end..typo.span.end];
        let (value, _) = leading_number(&[before, &[b'0' + digit], after].concat());
        let meant = Numeral { value, is_flawed: true, is_parted: false, span: typo.span.clone() };
        let first = self.numerals.partition_point(|other| other.span.end <= typo.span.start);
        let end = self.numerals.partition_point(|other| other.span.start < typo.span.end);
        let mut numerals = self.numerals.clone();
        numerals.splice(first..end, [meant]);
        mark_parted(&mut numerals, self.text);
        numerals
    }
}

fn numeral_at(text: &[u8], start: usize) -> Option<Numeral> {
    let (value, len @ 1..) = leading_number(&text[start..]) else { return None };
    let sign = MINUS_SIGNS.iter().find(|sign| text[..start].ends_with(sign));
    let (decimals, decimals_len) = match text[start + len..].strip_prefix(b".").map(leading_number)
    {
        Some((decimals, len @ 1..)) => (decimals, len + 1),
        _ => (0, 0),
    };
    let span = start - sign.map_or(0, |sign| sign.len())..start + len + decimals_len;
    Some(Numeral { value, is_flawed: sign.is_some() || decimals > 0, is_parted: false, span })
}

fn mark_parted(numerals: &mut [Numeral], text: &[u8]) {
    for index in 1..numerals.len() {
        let mut gap = text.get(numerals[index - 1].span.end..numerals[index].span.start);
        while let Some(rest @ [first, ..]) = gap {
            let len = if *first == b'|' { 1 } else { separator_len(rest) };
            gap = (len > 0).then(|| &rest[len..]);
        }
        numerals[index].is_parted = gap.is_none();
    }
}

/// Its length, and whether it is a letter. A byte that is not UTF-8 is taken for part of one.
fn first_character(text: &[u8]) -> (usize, bool) {
    match text {
        [first @ ..0x80, ..] => return (1, first.is_ascii_alphabetic()),
        // These lead bytes cover the Hangul syllables, which most labels are made of.
        [0xea..=0xed, 0x80..=0xbf, 0x80..=0xbf, ..] => return (3, true),
        _ => {}
    }
    let Some(chunk) = text[..text.len().min(4)].utf8_chunks().next() else { return (0, false) };
    match chunk.valid().chars().next() {
        Some(character) => (character.len_utf8(), character.is_alphabetic()),
        None => (separator_len(text).max(1), separator_len(text) == 0),
    }
}

pub fn holds_letters(mut text: &[u8]) -> bool {
    while let (len @ 1.., false) = first_character(text) {
        text = &text[len..];
    }
    !text.is_empty()
}
