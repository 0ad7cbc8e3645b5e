use proptest::prelude::*;

use super::{Document, answers, assert_parsers_agree, read_forgiving, strict};
use crate::generate::Recipe;
use crate::puzzle::{Puzzle, PuzzleKind, Workspace};
use crate::rng::CaseRng;
use crate::simd::Backend;
use crate::testing::seeded;

const TORNADO: &str = "3\n10 200 3\n40 0 600\n7 80 1000\n";
const FIREBALL: &str = "4 2 3\n1 1 50 2 2\n1 4 70 1 6\n";

fn read(text: impl AsRef<[u8]>) -> Document {
    read_forgiving(text.as_ref(), None, &mut Workspace::default())
}

/// The texts of the puzzles read, and the fault.
fn outline(text: impl AsRef<[u8]>) -> (Vec<String>, String) {
    let document = read(text);
    (
        document.entries.iter().map(|entry| entry.puzzle.text()).collect(),
        document.fault.map(|fault| fault.to_string()).unwrap_or_default(),
    )
}

fn generated(is_tornado: bool, size: u64, max_value: u64, seed: u64) -> Puzzle {
    let mut recipe =
        Recipe::new(if is_tornado { PuzzleKind::Tornado } else { PuzzleKind::Fireball });
    recipe.choose(0, (size..=size + 1).into()).unwrap();
    recipe.set_max_value(max_value).unwrap();
    recipe.make(seed, &mut Workspace::default())
}

/// The puzzle with random gaps, line ends and leading zeros, of the kinds that are clean.
fn laid_out(puzzle: &Puzzle, indent: usize, seed: u64) -> String {
    let mut draws = CaseRng::new(seed, 0, 0);
    let mut pick = |options: &[&'static str]| options[draws.below(options.len() as u64) as usize];
    let mut text = " ".repeat(indent);
    for line in puzzle.text().lines() {
        for number in line.split(' ') {
            let zeros = pick(&["", "", "", "0", "000"]);
            text.extend([
                &zeros[..zeros.len().min(4 - number.len())],
                number,
                pick(&[" ", " ", " ", "  ", "\t", "     "]),
            ]);
        }
        text.truncate(if pick(&["trim", ""]).is_empty() {
            text.len()
        } else {
            text.trim_end().len()
        });
        text.push_str(pick(&["\n", "\r\n", "\r", "\n\n", "\n \r\n"]));
    }
    text.truncate(if seed.is_multiple_of(2) { text.len() } else { text.trim_end().len() });
    text
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_parser_reads_random_layouts_alike(
        is_tornado: bool,
        size in 3..16_u64,
        max_value in prop::sample::select(&[1, 9, 120, 1_000, 9_999][..]),
        indent in 0..130_usize,
        seed: u64,
    ) {
        let puzzle = generated(is_tornado, size, max_value, seed);
        let text = laid_out(&puzzle, indent, seed);
        prop_assert_eq!(assert_parsers_agree(text.as_bytes()), Backend::available().len());
        prop_assert_eq!(read(text).into_only_puzzle(), Ok(puzzle));
    }
}

proptest! {
    #![proptest_config(seeded(6_000))]

    #[test]
    fn mutated_bytes_give_a_puzzle_or_an_error(
        is_tornado: bool,
        seed: u64,
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..3, prop_oneof![any::<u8>(), prop::sample::select(&b"0019 \n\r,-./#:["[..])]),
            1..4,
        ),
    ) {
        let mut bytes = generated(is_tornado, 4, 1_000, seed).text().into_bytes();
        for (place, edit, byte) in edits {
            let at = place.index(bytes.len());
            match edit {
                0 => bytes[at] = byte,
                1 => bytes.insert(at, byte),
                _ => drop(bytes.remove(at)),
            }
        }
        assert_parsers_agree(&bytes);
        let document = read(&bytes);
        prop_assert!(!document.entries.is_empty() || document.fault.is_some());
    }
}

#[test]
fn numbers_may_straddle_every_vector_and_buffer_boundary() {
    let puzzle = generated(true, 135, 9_999, 1).text();
    assert!(puzzle.len() > 64 << 10);
    for indent in 0..8 {
        assert_eq!(
            assert_parsers_agree((" ".repeat(indent) + &puzzle).as_bytes()),
            Backend::available().len()
        );
    }
    for indent in (0..140).chain((64 << 10) - 40..64 << 10) {
        let with = |number: &str| format!("3\n{}1 2 3\n4 0 {number}\n7 8 9", " ".repeat(indent));
        assert_eq!(assert_parsers_agree(with("9876").as_bytes()), Backend::available().len());
        for declined in ["10000", "00001", "1234567890", "12:4", "1/2", "12\u{e9}"] {
            assert_eq!(
                assert_parsers_agree(with(declined).as_bytes()),
                0,
                "{declined} after {indent} spaces"
            );
        }
    }
}

#[test]
fn untidy_forms_read_as_the_clean_text() {
    let utf16 = |text: String, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    for clean in [TORNADO, FIREBALL] {
        let each_line = |change: fn(&str) -> String| {
            clean.lines().map(|line| change(line) + "\n").collect::<String>()
        };
        let texts = [
            format!("\u{feff}{clean}\x1a"),
            clean.replace(' ', "\u{a0}\u{200b}\u{3000}"),
            clean.replace('\n', " "),
            clean.replace(' ', ",").replace('\n', ",,\r\n"),
            clean.replace(' ', ";"),
            clean.replace(' ', " 000000000000000000000000"),
            each_line(|line| format!("[{}],", line.replace(' ', ", "))),
            each_line(|line| format!("\"{}\"", line.replace(' ', "\",\""))),
            each_line(|line| format!("{line}// 1,000 2\n# 3")),
            format!("예제 입력 1\n[Input]\n```\n{clean}```\n-----\n=>10\n//8"),
        ];
        let encoded = [
            utf16(format!("입력\r\n{clean}"), u16::to_le_bytes),
            utf16(format!("{clean}\x1a"), u16::to_be_bytes),
            [b"\xc0\xd4\xb7\xc2 1\r\n\xa1\xa1", clean.as_bytes()].concat(),
        ];
        for text in texts.map(String::into_bytes).into_iter().chain(encoded) {
            assert_eq!(
                outline(&text),
                (vec![clean.into()], String::new()),
                "{}",
                text.escape_ascii()
            );
        }
    }
}

#[test]
fn several_puzzles_keep_their_own_stored_answers() {
    for clean in [TORNADO, FIREBALL] {
        let one_line = clean.replace('\n', " ");
        for count in ["", "3\n"] {
            let document = read(format!("{count}{clean}{clean}Output\n3\n{one_line}\n\n77\n"));
            let stored: Vec<_> = document
                .entries
                .iter()
                .map(|entry| entry.stored.map(|stored| stored.value))
                .collect();
            assert_eq!((stored, document.fault), (vec![None, Some(3), Some(77)], None));
        }
    }
}

#[test]
fn text_that_fits_both_puzzles_is_one_tornado_unless_forced() {
    let text = "3\n4 0 1\n5 0 1\n6 0 1\n";
    assert_eq!(outline(text).0, [text]);
    assert_eq!(
        read_forgiving(text.as_bytes(), Some(PuzzleKind::Fireball), &mut Workspace::default())
            .entries
            .len(),
        3
    );
}

#[test]
fn faults_name_their_line_and_cause() {
    let faults = [
        ("3\n1 2\n3 4 5 6\n7 8 9", "line 2: row 1 has 2 numbers, expected 3"),
        (
            "5\n9 2 3\n1 2 3 4 5\n1 2 3 4 5\n1 2 3 4 5\n1 2 3 4 5",
            "line 2: row 1 has 3 numbers, expected 5",
        ),
        (
            "3\n1 2 3\n4 0 1,000\n7 8 9",
            "line 3: row 2 has 4 numbers, expected 3; \"1,000\" reads as separate",
        ),
        ("3\n1 2 3\n4 1,000\n7 8 9", "line 3: the separators are mixed; \"1,000\""),
        ("3\n4 0 1\n5 0 1\n", "line 3: the file ends after 2 rows"),
        ("3\n1 2 3\n4 0 6\n7 8 9\n\n1 2 3", "line 6: found a row too many"),
        ("4 1 1\n1 1 5 2 2\n1 2 5 2", "line 3: found a row too many"),
        ("3\n1 2 3\n4 0 -6\n7 8 9", "line 3: row 2: found the negative number \"-6\""),
        ("-3\n4 0 1\n5 0 1\n6 0 1", "line 1: found the negative number"),
        ("3\n1 2.0 3\n4 0 6\n7 8 9", "line 2: row 1: found the fraction"),
        ("3\n1 2 3\n\x1b[0mrow\n4 0 6\n7 8 9", "line 3: row 2: found the word \"\\x1b\""),
        (
            "3\n1 2 18446744073709551617\n4 0 6\n7 8 9",
            "line 2: row 1: a cell is 18446744073709551617, expected 0 to 1000000000",
        ),
        ("4\n1 2 3 4", "line 1: N is 4, expected an odd number from 3 to 4999"),
        ("4 1 1\n5 1 1 1 1", "line 2: row 1: the ball's row is 5, expected 1 to 4"),
        ("4 1 1\n1 1 0 1 1", "line 2: row 1: the mass is 0"),
        ("4 1 1\n1 1 1 1 8", "line 2: row 1: the direction is 8"),
        ("4 0 1000000000000000001", "line 1: K is 1000000000000000001"),
        ("2\n4 1 1\n1 1 1 1 9\n4 0 1", "line 3: row 1: the direction is 9"),
        (
            "3 1 2 3 4 0 6 7 8",
            "line 1: found 9 numbers, expected a header: N (a tornado, or 10 numbers if",
        ),
        ("words only", "holds no puzzle"),
        ("3\0\n\0", "holds binary data"),
    ];
    for (text, start) in faults {
        let (puzzles, fault) = outline(text);
        assert!(
            puzzles.is_empty() && fault.starts_with(start),
            "{text:?} gave {puzzles:?} and {fault:?}"
        );
    }
}

#[test]
fn puzzles_before_a_fault_are_kept_and_none_after_it() {
    let faults = [
        (format!("{TORNADO}3\n1 2 3\n{TORNADO}"), TORNADO, "line 7: row 2 has 1 number"),
        (
            format!("{FIREBALL}5\n1 2 3 4 5"),
            FIREBALL,
            "line 4: found 1 number, expected a header: N M K",
        ),
        (
            format!("2\n{FIREBALL}"),
            FIREBALL,
            "line 1: this line promises 2 puzzles, but the file holds 1",
        ),
        (
            format!("1\n{TORNADO}{TORNADO}"),
            TORNADO,
            "line 1: this line promises 1 puzzle, but another starts at line 6",
        ),
    ];
    for (text, kept, start) in faults {
        let (puzzles, fault) = outline(&text);
        assert!(
            puzzles == [kept] && fault.starts_with(start),
            "{text:?} gave {puzzles:?} and {fault:?}"
        );
    }
}

#[test]
fn notes_hold_no_puzzle_but_a_broken_puzzle_does() {
    assert!(read("Tests for problem\n20057\n1. Run them\n").holds_no_puzzle);
    assert!(!read("3\n1 2 3\n").holds_no_puzzle);
    assert!(
        !read(TORNADO.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
            .holds_no_puzzle
    );
}

#[test]
fn answer_files_hold_bare_or_numbered_answers() {
    let values = |text: &str| {
        answers::read(text.as_bytes())
            .map(|answers| answers.iter().map(|answer| answer.value).collect::<Vec<_>>())
    };
    assert_eq!(values("\u{feff}#1 10\r\n\n# a note\n#2 0\n7 // last"), Ok(vec![10, 0, 7]));
    assert_eq!(values("1\n-2").unwrap_err().line(), Some(2));
}

#[test]
fn the_validator_names_line_column_and_rule() {
    let violations = [
        (TORNADO.replace('\n', "\r\n"), 1, 2, "found a carriage return"),
        (TORNADO.trim_end().into(), 4, 10, "found the end of the file, expected a line end"),
        (TORNADO.replace("40 ", "40  "), 3, 4, "found a space, expected a cell"),
        (TORNADO.replace("40 0", "40 5"), 3, 4, "the centre is 5"),
        (TORNADO.replace("1000", "1001"), 4, 6, "a cell is 1001, expected 0 to 1000"),
        (TORNADO.replace("80", "080"), 4, 3, "a cell has a leading zero"),
        (format!("{FIREBALL}\n"), 4, 1, "found a line end, expected the end of the file"),
        (FIREBALL.replace("1 4", "1 1"), 3, 1, "a second ball starts at (1, 1)"),
        (FIREBALL.replace("50 2", "50 0"), 2, 8, "the speed is 0"),
        (format!("4 17 1\n{}", "1 1 1 1 1\n".repeat(17)), 1, 3, "M is 17, expected at most"),
    ];
    for (text, line, column, start) in violations {
        let found = strict::validate(text.as_bytes(), None).unwrap_err();
        assert!(
            (found.line, found.column) == (line, column) && found.rule.starts_with(start),
            "{text:?} gave {found:?}"
        );
    }
}
