//! Texts that the reader or the strict validator refuses.

use super::{FIREBALL, TORNADO, outline, utf16};
use crate::text::{assert_readers_agree, strict};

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
        ("예제 입력\n3\n1 2\nwords enough to end a block\n\0", "line 3: row 1 has 2 numbers"),
        ("words only", "holds no puzzle"),
        ("3\0\n\0", "holds binary data"),
        (
            "{\n \"cells\": [\n  {\n   \"cell_type\": \"code\",\n",
            "line 4: this is a Jupyter notebook",
        ),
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
            format!("{TORNADO}3\n1 2 3\n4 0\n7 8 9\n예제 입력 3\n{TORNADO}"),
            TORNADO,
            "line 7: row 2 has 2",
        ),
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
fn a_puzzle_is_never_skipped_as_a_label() {
    let hidden = [
        ("4 0 -1", "the negative number"),
        ("4 0 10⁵", "the word"),
        ("4 1 1.5\n1 1 5 2 2", "the fraction"),
        ("4.0 0.0 1.0", "a fireball starts on this line"),
        ("3 1 2 x 4 0 6 7 8 9", "the word \"x\""),
        ("Case 2: 4 1 1 1 1 5 2 2", "a fireball starts on this line"),
        ("Case 2 3 1 2 3 4 0 6 7 8 9", "a tornado starts on this line"),
        ("2) 4 0 1", "a fireball starts on this line"),
        ("Input:4 0 1 Output: 0", "a fireball starts on this line"),
        ("N = 4, M = 0, K = 1", "a fireball starts on this line"),
        ("N = 3\n36 0 70\n150 0 20\n30 0 833", "a tornado starts on this line"),
        ("N=3\n36 0 70\n150 0 20\n30 0 833", "a tornado starts on this line"),
        ("3 <- N\n36 0 70\n150 0 20\n30 0 833", "a tornado starts on this line"),
        ("3.0\n1.0 2.0 3.0\n1.0 0.0 3.0\n1.0 2.0 3.0", "a tornado starts on this line"),
        ("In: 3 36 0 70\n150 0 20\n30 0 833", "a tornado starts on this line"),
        ("4 O 1", "the word \"O\""),
        ("4 1 1 <- N M K\n1 1 5 1 1 <- ball", "a fireball starts on this line"),
        ("- 4 1 1\n- 1 1 5 1 1", "a fireball starts on this line"),
        ("4 1 1 / 1 1 5 1 1", "a fireball starts on this line"),
        ("`4 1 1 1 1 5 1 1`", "a fireball starts on this line"),
        ("text = \"4 1 1\\n1 1 5 1 1\"", "a fireball starts on this line"),
        ("\0\0\0\x004 0 1", "NUL bytes"),
    ];
    for clean in [TORNADO, FIREBALL] {
        for (text, cause) in hidden {
            let (puzzles, fault) = outline(format!("{clean}8\n-\n{text}\n{clean}"));
            let line = clean.lines().count() + 3;
            assert!(
                puzzles == [clean]
                    && fault.starts_with(&format!("line {line}: "))
                    && fault.contains(cause),
                "{text:?} gave {puzzles:?} and {fault:?}"
            );
        }
    }
}

#[test]
fn a_puzzle_of_the_other_kind_is_named_and_not_misread() {
    let small_numbers = "3\n1 0 3\n4 0 6\n7 0 9\n";
    for (first, second) in [(TORNADO, FIREBALL), (FIREBALL, TORNADO), (FIREBALL, small_numbers)] {
        let (puzzles, fault) = outline(format!("{first}{second}"));
        assert!(puzzles == [first] && fault.contains("only one kind"), "{puzzles:?} {fault}");
    }
}

#[test]
fn a_change_of_encoding_is_refused_where_it_happens() {
    for clean in [TORNADO, FIREBALL, "4 0 1\n"] {
        let little = utf16(clean, u16::to_le_bytes);
        let big = utf16(clean, u16::to_be_bytes);
        let plain = clean.as_bytes();
        for [first, second] in
            [[plain, &little], [plain, &big], [&little, plain], [&big, plain], [&little, &big]]
        {
            let (puzzles, fault) = outline([first, second].concat());
            let line = format!("line {}: ", clean.lines().count() + 1);
            assert!(
                puzzles == [clean] && fault.starts_with(&line) && fault.contains("encoding"),
                "{fault}"
            );
        }
        assert_eq!(
            outline([&little[..], &little].concat()),
            (vec![clean.into(); 2], String::new())
        );
    }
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
        assert_readers_agree(text.as_bytes());
        let found = strict::validate(text.as_bytes(), None).unwrap_err();
        assert!(
            (found.line, found.column) == (line, column) && found.rule.starts_with(start),
            "{text:?} gave {found:?}"
        );
    }
}
