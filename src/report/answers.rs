//! `answers.csv`: a row for each case, the same on any machine, kernel and thread count.

use serde::Serialize;

use super::rows::CsvText;
use crate::batch::{Case, Status};
use crate::puzzle::Puzzle;

#[derive(Default, Serialize)]
pub struct AnswerRow<'a> {
    case: &'a str,
    puzzle: Option<&'static str>,
    n: Option<u64>,
    m: Option<u64>,
    k: Option<u64>,
    answer: Option<u64>,
    expected: Option<u64>,
    status: Option<Status>,
    message: Option<&'a str>,
}

impl<'a> AnswerRow<'a> {
    pub fn of(case: &'a Case) -> Self {
        let dimensions = case.puzzle.as_ref().map(Puzzle::dimensions);
        Self {
            case: &case.name,
            puzzle: case.puzzle.as_ref().map(|puzzle| puzzle.kind().name()),
            n: dimensions.map(|dimensions| dimensions.n),
            m: dimensions.and_then(|dimensions| dimensions.m),
            k: dimensions.and_then(|dimensions| dimensions.k),
            answer: case.answer(),
            expected: case.expected().and_then(|expected| expected.answer),
            status: Some(case.status),
            message: Some(case.message.as_str()).filter(|message| !message.is_empty()),
        }
    }
}

/// Rows without a header.
pub fn to_csv<'a>(rows: impl IntoIterator<Item = AnswerRow<'a>>) -> Vec<u8> {
    let mut csv = CsvText::default();
    for AnswerRow { case, puzzle, n, m, k, answer, expected, status, message } in rows {
        csv.text(case);
        csv.text(puzzle.unwrap_or_default());
        for number in [n, m, k, answer, expected] {
            csv.number(number);
        }
        csv.text(status.map_or("", status_name));
        csv.text(message.unwrap_or_default());
        csv.end_row();
    }
    csv.into_bytes()
}

fn status_name(status: Status) -> &'static str {
    match status {
        Status::Ok => "ok",
        Status::Mismatch => "mismatch",
        Status::Invalid => "invalid",
        Status::Unreadable => "unreadable",
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::report::rows;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn rows_are_those_that_serde_writes_under_its_header(
            case in "[a 예,\"\r\n#']{0,4}",
            message in prop::option::of("[a,\"]{1,40}"),
            puzzle in prop::option::of(Just("tornado")),
            [n, m, k, answer, expected] in any::<[Option<u64>; 5]>(),
        ) {
            let statuses = [Status::Ok, Status::Mismatch, Status::Invalid, Status::Unreadable];
            let case = case.as_str();
            let message = message.as_deref();
            let row = |status| AnswerRow { case, puzzle, n, m, k, answer, expected, status, message };
            let all = || statuses.map(Some).map(row);
            prop_assert_eq!(rows::header::<AnswerRow<'_>>().unwrap(), crate::report::files::ANSWERS.header());
            prop_assert_eq!(to_csv(all()), rows::to_csv(all()).unwrap());
        }
    }
}
