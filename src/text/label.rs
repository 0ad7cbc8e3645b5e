//! Tells a label from a faulty part of a puzzle, and finds the puzzles that a label may hide.
//!
//! A label is skipped, and a puzzle never is. So a line with words is a label only if it is not a
//! header, a row or a whole puzzle with one number gone wrong, and it remembers any of its numbers
//! that are a puzzle or could begin one.

use super::header::Header;
use super::line::{Label, Oddity};
use super::tokens::{Form, Token, leading_number};
use crate::puzzle::{Body, PuzzleKind};

/// `예제 입력`, "sample input", without its space, in UTF-8 and in CP949.
const SAMPLE_HEADINGS: [&[u8]; 2] = ["예제입력".as_bytes(), b"\xbf\xb9\xc1\xa6\xc0\xd4\xb7\xc2"];

/// Says what a line is, given its tokens and the first of them that is not a whole number.
pub fn classify(tokens: &[Token<'_>], first_word: Token<'_>) -> Oddity {
    if has_one_bad_number(tokens) {
        return Oddity::BadNumber(first_word.text.into());
    }
    Oddity::Label(Label {
        first_word: first_word.text.into(),
        begun: puzzles_begun(tokens),
        is_numeric: tokens.iter().all(|token| token.form() != Form::Word),
        is_sample_heading: is_sample_heading(tokens),
    })
}

/// Whether the line would be a fireball's header, a row or a whole puzzle but for one token.
fn has_one_bad_number(tokens: &[Token<'_>]) -> bool {
    let mut others = tokens.iter().enumerate().filter(|(_, token)| token.number.is_none());
    let (Some((place, &other)), None) = (others.next(), others.next()) else { return false };
    let width = tokens.len();
    // No header, row or puzzle is 2 or 4 wide, and a label seldom has more numbers.
    let has_width_of_a_part = width == 3 || width >= 5;
    if other.form() != Form::Word {
        return has_width_of_a_part;
    }
    let numbers = || tokens.iter().map(|token| token.number.unwrap_or(1));
    let header = |kind| Header::read(kind, numbers()).ok();
    let is_whole_puzzle =
        |&kind: &PuzzleKind| header(kind).is_some_and(|header| header.numbers_in_puzzle() == width);
    // A word in front is what labels are made of. Further on, it may be a slip of the finger.
    let is_slip = place > 0 && other.starts_like_a_number();
    match width {
        3 => is_slip && header(PuzzleKind::Fireball).is_some(),
        _ if is_slip => has_width_of_a_part,
        _ => place > 0 && PuzzleKind::ALL.iter().any(is_whole_puzzle),
    }
}

/// Looks at each run of numbers between the words: at its end, as in `Case 2: 4 0 1`, and at the
/// start of the line, as in `3 <- N`.
fn puzzles_begun(tokens: &[Token<'_>]) -> Vec<(PuzzleKind, Body)> {
    let mut begun = Vec::new();
    let mut run = Vec::new();
    let mut is_first_run = true;
    for &token in tokens.iter().filter(|token| !names_a_number(token.text)) {
        if let Some(number) = number_meant(token) {
            run.push(number);
            continue;
        }
        if is_first_run {
            begun.extend(begun_by(&run));
        }
        begun.extend(begun_by_end_of(&run).filter(|(_, rest)| rest.rows == 0));
        run.clear();
        run.extend(number_after_colon(token.text));
        is_first_run = false;
    }
    begun.extend(begun_by_end_of(&run));
    begun
}

/// Whether it is the `N` or the `=` of `N = 3`, which do not part the numbers of a header.
fn names_a_number(word: &[u8]) -> bool {
    let name = word.strip_suffix(b"=").or(word.strip_suffix(b":")).unwrap_or(word);
    matches!(name, [] | [b'N' | b'M' | b'K' | b'n' | b'm' | b'k'])
}

/// The 3 of `3`, `-3`, `3.0` and `N=3`.
fn number_meant(token: Token<'_>) -> Option<u64> {
    let (number, len) = leading_number(token.unsigned());
    let is_zero = |decimals: &[u8]| decimals.iter().all(|byte| matches!(byte, b'.' | b'0'));
    match token.form() {
        Form::Whole(_) | Form::Negative => Some(number),
        Form::Fraction => is_zero(&token.unsigned()[len..]).then_some(number),
        Form::Word => {
            let is_named = token.text.get(..2).is_some_and(names_a_number);
            number_after_colon(token.text).filter(|_| is_named)
        }
    }
}

/// The 3 of `input:3` and `size=3`, but not the 30 of `12:30`.
fn number_after_colon(word: &[u8]) -> Option<u64> {
    let colon = word.iter().rposition(|byte| matches!(byte, b':' | b'='))?;
    let (name, digits) = (&word[..colon], &word[colon + 1..]);
    let (number, len) = leading_number(digits);
    let is_time = name.iter().all(|byte| byte.is_ascii_digit() || *byte == b':') && name.len() > 1;
    (len > 0 && len == digits.len() && !is_time).then_some(number)
}

fn begun_by_end_of(run: &[u64]) -> impl Iterator<Item = (PuzzleKind, Body)> {
    (0..run.len()).flat_map(|start| begun_by(&run[start..]))
}

/// The puzzles of which `numbers` are the header and some whole rows, with the rows still to come.
fn begun_by(numbers: &[u64]) -> impl Iterator<Item = (PuzzleKind, Body)> {
    PuzzleKind::ALL.iter().filter_map(|&kind| {
        let header = Header::read(kind, numbers.iter().copied()).ok()?;
        let Body { rows, width } = header.body();
        let values = numbers.len() - header.len();
        let rows = rows.checked_sub(values / width).filter(|_| values.is_multiple_of(width))?;
        Some((kind, Body { rows, width }))
    })
}

/// Also with marks around it, as in `**예제 입력**`, or without its space.
fn is_sample_heading(tokens: &[Token<'_>]) -> bool {
    if tokens.iter().all(|token| token.text.is_ascii()) {
        return false;
    }
    let joined: Vec<u8> = tokens.iter().flat_map(|token| token.text).copied().collect();
    SAMPLE_HEADINGS.iter().any(|heading| memchr::memmem::find(&joined, heading).is_some())
}
