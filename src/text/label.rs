//! Decides which lines between puzzles are labels, and can be skipped. A line that may hold a
//! mistyped puzzle is an error instead, so that no puzzle is silently lost.

use super::header::Header;
use super::line::Line;
use super::numerals::{Numeral, Stripped, holds_letters};
use super::view::{Halt, View};
use super::{shape, stated_answer};
use crate::puzzle::PuzzleKind::{self, Fireball};
use crate::puzzle::fireball;

/// The only lines of bare numbers in either problem's statement.
const TABLE_OF_DIRECTIONS: [&[u64]; 3] = [&[7, 0, 1], &[6, 2], &[5, 4, 3]];

/// What is known of the text above a line.
#[derive(Clone, Copy, Default)]
pub struct Context {
    pub kind: Option<PuzzleKind>,
    /// Whether the user chose the kind, so that nothing is taken for the other.
    pub is_forced: bool,
    /// Whether a label has come since the last line of a puzzle.
    pub follows_label: bool,
}

/// How many lines from `index` on can be skipped as labels; 0 if that line is not one. It fails if
/// a puzzle seems to start on a line that has words.
#[inline]
pub fn lines_to_skip(view: View<'_>, index: usize, context: Context) -> Result<usize, Halt> {
    let line = &view.lines[index];
    let Some(text) = line.words() else {
        let table = table_of_directions(view, index)?;
        return table.map_or_else(|| is_source_code(view, index, context).map(usize::from), Ok);
    };
    let stripped = Stripped::of(text);
    if stripped.numerals.len() == TABLE_OF_DIRECTIONS[0].len()
        && let Some(lines) = table_of_directions(view, index)?
    {
        return Ok(lines);
    }
    for &kind in PuzzleKind::ALL {
        let is_possible = !context.is_forced || context.kind == Some(kind);
        let is_empty_fireball = || kind == Fireball && is_fireball_without_balls(&stripped);
        if is_possible && (is_empty_fireball() || shape::starts_in(view, index, &stripped, kind)?) {
            let word = line.complaint().unwrap_or_default();
            let advice = "so write it in bare numbers, with any label on a line of its own";
            return Err(Halt::at(line, format!("{word}: a {kind} starts on this line, {advice}")));
        }
    }
    Ok(1)
}

/// If the statement's table of directions starts at `first`, the number of its lines. A Markdown
/// table has a `|---|` line after its first row, which is counted too.
fn table_of_directions(view: View<'_>, first: usize) -> Result<Option<usize>, Halt> {
    let holds = |line: &Line, row: &[u64]| match line.words() {
        Some(text) => Stripped::of(text).numerals.iter().map(|numeral| &numeral.value).eq(row),
        None => view.numbers(line).eq(row.iter().copied()),
    };
    let mut index = first;
    for row in TABLE_OF_DIRECTIONS {
        if index > first && view.get(index)?.is_some_and(|line| holds(line, &[])) {
            index += 1;
        }
        if !view.get(index)?.is_some_and(|line| holds(line, row)) {
            return Ok(None);
        }
        index += 1;
    }
    Ok(Some(index - first))
}

/// Whether a line of numbers is a row of a table in source code, such as `{0, 2, 4, 6},`. It is if
/// it is in brackets, follows a label, and does not look like the start of a puzzle.
fn is_source_code(view: View<'_>, index: usize, context: Context) -> Result<bool, Halt> {
    let line = &view.lines[index];
    if !line.is_in_brackets || !context.follows_label || !line.holds_only_numbers() {
        return Ok(false);
    }
    let starts = |kind| view.starts_puzzle(kind, line);
    if line.width() != Fireball.header().len() {
        return Ok(!PuzzleKind::ALL.iter().copied().any(starts));
    }
    let is_likely_header = view
        .header(Fireball, line)
        .is_ok_and(|header| context.kind.map_or(header.is_official(), |kind| kind == Fireball));
    let is_ball =
        |next: &Line| next.holds_only_numbers() && next.width() == fireball::format::WIDTH;
    Ok(!is_likely_header && !view.get(index + 1)?.is_some_and(is_ball))
}

/// Whether a line with words holds a fireball with `M` = 0, which is only a header.
///
/// Three numbers with a 0 in the middle often occur by chance. So they count only if they are named
/// `N`, `M` and `K`, or if they end the line and follow nothing but a bullet or a `label:`. If one
/// of them is mistyped, the header must also be within the official limits.
fn is_fireball_without_balls(whole_line: &Stripped<'_>) -> bool {
    if whole_line.numerals.len() < 2 {
        return false;
    }
    let line = Stripped::of(stated_answer::without_answer(whole_line));
    let letters = line.text.iter().filter(|byte| byte.is_ascii_alphabetic());
    let is_named = letters.map(u8::to_ascii_uppercase).eq(*b"NMK");
    let is_one = |numerals: &[Numeral]| {
        let Some((earlier, three @ [size, balls, steps])) = numerals.split_last_chunk() else {
            return false;
        };
        let before = line.text[..size.span.start].trim_ascii_end();
        let is_bullet = !holds_letters(before) && earlier.len() <= 1;
        let is_alone = is_named
            || (is_bullet || before.ends_with(b":"))
                && !(balls.is_parted || steps.is_parted)
                && !holds_letters(&line.text[steps.span.end..]);
        let Ok(header) = Header::read(Fireball, three.iter().map(|numeral| numeral.value)) else {
            return false;
        };
        let has_sound_numbers = match three.iter().filter(|numeral| numeral.is_flawed).count() {
            0 => true,
            1 => header.is_official(),
            _ => false,
        };
        // `5 x 5` is the size of a grid.
        let is_product = line.text[balls.span.clone()].eq_ignore_ascii_case(b"x");
        is_alone && balls.value == 0 && has_sound_numbers && !is_product
    };
    let is_one_if_corrected = |typo| (0..10).any(|digit| is_one(&line.corrected(typo, digit)));
    is_one(&line.numerals) || line.typos.iter().any(is_one_if_corrected)
}
