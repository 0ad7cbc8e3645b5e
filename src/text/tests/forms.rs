//! Texts that are read.

use super::{FIREBALL, TORNADO, outline, read, utf16};
use crate::puzzle::PuzzleKind;
use crate::text::oracle::read_plainly;
use crate::text::{AnswerError, Answers, is_other_text};

fn full_width(character: char) -> char {
    character.to_digit(10).and_then(|digit| char::from_u32(0xff10 + digit)).unwrap_or(character)
}

#[test]
fn untidy_forms_read_as_the_clean_text() {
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
            each_line(|line| format!("'{line}',")),
            each_line(|line| format!("> > {line}")),
            clean.chars().map(full_width).collect(),
            each_line(|line| format!("{line}// 1,000 2\n# 3")),
            format!("예제 입력 1\n[Input]\n```\n{clean}```\n-----\n=>10\n//8"),
        ];
        let encoded = [
            utf16(&format!("입력\r\n{clean}"), u16::to_le_bytes),
            utf16(&format!("{clean}\x1a"), u16::to_be_bytes),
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
fn a_label_may_start_with_a_digit() {
    let labels = [
        "1.",
        "2)",
        "1번 예제",
        "20057 tornado",
        "2026-12-26",
        "2026-12-26 12 30",
        "12:00:30",
        "1 초 512 MB",
        "4 ≤ N ≤ 50",
        "①",
        "10⁵",
        "1.5",
        "3 x 3",
        "Test 1 2",
        "Case 3",
        "3번",
        "x = 1, y = 0, d = 2",
        "1.5 2.5 3.5",
        "5 x 5",
        "[0.05, 0, 0]",
        "int dy[4] = {0, 1, 0, -1};",
        "row_step = [-1, -1, 0, 1, 1, 1, 0, -1]",
        "\0\0\0",
    ];
    for clean in [TORNADO, FIREBALL] {
        for label in labels {
            let text = format!("{label}\n{clean}{label}\n{clean}{label}");
            assert_eq!(outline(&text), (vec![clean.into(); 2], String::new()), "{label}");
        }
    }
}

#[test]
fn the_table_of_directions_gives_no_answer() {
    let prose = "7\t0\t1\n6\t \t2\n5\t4\t3\n1. every ball moves\n";
    for clean in [TORNADO, FIREBALL] {
        let page = format!("{prose}예제 입력 1 복사\n{clean}예제 출력 1\n5\n예제 입력 2\n{clean}");
        assert_eq!(outline(&page), (vec![clean.into(); 2], String::new()));
        let in_cp949 = [prose.as_bytes(), b"\xbf\xb9\xc1\xa6 \xc0\xd4\xb7\xc2\n", clean.as_bytes()];
        assert_eq!(outline(in_cp949.concat()), (vec![clean.into()], String::new()));
        assert_eq!(outline(format!("{clean}예제 입력 2\n{clean}")).0.len(), 2);
        assert_eq!(outline(format!("2\n{clean}예제 입력 2\n{clean}")).0.len(), 2);
        let far_above = format!("{prose}{}예제 입력\n{clean}", "words\n".repeat(11_000));
        assert_eq!(outline(far_above), (vec![clean.into()], String::new()));
        let headed = format!("{prose}### 예제 입력 1\n{clean}예제 입력 2\n{clean}");
        assert_eq!(outline(headed), (vec![clean.into(); 2], String::new()));
        let table = "| 7 | 0 | 1 |\n|---|---|---|\n| 6 | * | 2 |\n| 5 | 4 | 3 |\n";
        assert_eq!(
            outline(format!("{clean}{table}{clean}{prose}")),
            (vec![clean.into(); 2], String::new())
        );
    }
}

#[test]
fn several_puzzles_keep_their_own_stored_answers() {
    for clean in [TORNADO, FIREBALL] {
        let one_line = clean.replace('\n', " ");
        for count in ["", "3\n"] {
            let found =
                read(format!("{count}{clean}{clean}Output\n3\n{one_line}\n\n77000000000\n"));
            let stored =
                found.entries.iter().map(|entry| entry.stored[0].and_then(|stored| stored.value));
            assert_eq!(stored.collect::<Vec<_>>(), [None, Some(3), Some(77_000_000_000)]);
            assert_eq!(found.ending, Ok(()));
        }
    }
}

#[test]
fn an_answer_may_be_stated_after_a_word_or_an_arrow_and_need_not_be_whole() {
    let stored = |text: &str| {
        let found = read(format!("{FIREBALL}{text}"));
        assert_eq!(found.ending, Ok(()), "{text}");
        found.entries[0].stored.iter().flatten().map(|stored| stored.value).collect::<Vec<_>>()
    };
    let stated = [
        "99.0",
        "=> 99",
        "Answer: 99",
        "- **EXPECTED output**: `99`",
        "정답:99.",
        "예제 출력 1: 99 (맞음)",
    ];
    stated.into_iter().for_each(|text| assert_eq!(stored(text), [Some(99)], "{text}"));
    assert_eq!(stored("답: 1,099"), [Some(1_099)]);
    assert_eq!([stored("-5"), stored("16.5")], [[None], [None]]);
    assert_eq!(stored("Expected: 16\n16\nOutput: 15"), [Some(16), Some(15)]);
    let others = [
        "Output: 1 line",
        "오답: 3",
        "None => 0,",
        "map(() => 0)",
        "0.05,",
        &format!("1.1\n{FIREBALL}"),
    ];
    others.into_iter().for_each(|text| assert_eq!(stored(text), [], "{text}"));
}

#[test]
fn text_that_fits_both_puzzles_is_one_tornado_unless_forced() {
    let text = "3\n4 0 1\n5 0 1\n6 0 1\n";
    assert_eq!(outline(text).0, [text]);
    assert_eq!(read_plainly(text.as_bytes(), Some(PuzzleKind::Fireball)).entries.len(), 3);
    assert_eq!(outline(format!("41\n{}", "4 0 1\n".repeat(41))).0.len(), 41);
}

#[test]
fn notes_are_other_text_but_a_broken_puzzle_is_not() {
    let is_other = |text: &[u8]| is_other_text(text).unwrap();
    assert!(is_other(b"Tests for problem\n20057\n1. Run them\n"));
    assert!(is_other(b""));
    assert!(!is_other(b"Some words\n3\n1 2 3\nand many more words\n"));
    assert!(!is_other(b"N\n3\n10\n200\n3\n40\n0\n600\n7\n80\n1000\n"));
    assert!(!is_other(&utf16(TORNADO, u16::to_le_bytes)[2..]));
}

#[test]
fn answer_files_hold_bare_or_numbered_answers() {
    let values = |text: &str| {
        let answers = Answers::new(text.as_bytes());
        answers
            .map(|answer| answer.map(|answer| answer.value.unwrap()))
            .collect::<Result<Vec<_>, _>>()
    };
    let text = "\u{feff}#1 10\r\n\n# a note\n#2 0\rCase #3: 16\nCase 4: 5\nAnswers\n7 // last";
    assert_eq!(values(text).unwrap(), [10, 0, 16, 5, 7]);
    assert!(
        matches!(values("1\n-2"), Err(AnswerError::Malformed(fault)) if fault.line() == Some(2))
    );
}
