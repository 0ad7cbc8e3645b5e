//! `answers.csv`: a row for each case, the same on any machine, kernel and thread count.

use serde::Serialize;

use crate::batch::{Case, Status};
use crate::puzzle::Puzzle;

// Where some of the fields below stand in a row.
pub const CASE_COLUMN: usize = 0;
pub const ANSWER_COLUMN: usize = 5;
pub const STATUS_COLUMN: usize = 7;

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
            expected: case.expected().map(|claim| claim.answer),
            status: Some(case.status),
            message: Some(case.message.as_str()).filter(|message| !message.is_empty()),
        }
    }
}
