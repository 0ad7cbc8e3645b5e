//! The strict validator.

use super::{FIREBALL, TORNADO};
use crate::text::{assert_readers_agree, strict};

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
