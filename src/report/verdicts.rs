//! `verdicts.csv`: a row for each case that a program was judged on.

use serde::Serialize;

use crate::batch::Case;
use crate::process::Execution;
use crate::support::printable;

pub const VERDICTS: &str = "verdicts.csv";

/// A file that holds no valid puzzle has a row too, with only a message.
#[derive(Default, Serialize)]
pub struct VerdictRow {
    case: String,
    verdict: Option<&'static str>,
    expected: Option<u64>,
    got: String,
    wall_ns: Option<u128>,
    cpu_ns: Option<u128>,
    peak_kib: Option<u64>,
    message: String,
}

impl VerdictRow {
    pub fn of(case: &Case, execution: Option<&Execution>) -> Self {
        let messages =
            [execution.map(Execution::message).unwrap_or_default(), case.message.clone()];
        let got = execution.map(Execution::got).unwrap_or_default();
        Self {
            case: case.name.clone(),
            verdict: execution
                .zip(case.answer())
                .map(|(execution, answer)| execution.verdict(answer).code()),
            expected: case.answer(),
            // A negative number is a number to a spreadsheet, and no formula.
            got: if got.parse::<i128>().is_ok_and(|number| number < 0) {
                got
            } else {
                printable::csv_text(&got)
            },
            wall_ns: execution.map(|execution| execution.wall.as_nanos()),
            cpu_ns: execution.map(|execution| execution.cpu.as_nanos()),
            peak_kib: execution.map(|execution| execution.peak_kib),
            message: messages
                .into_iter()
                .filter(|message| !message.is_empty())
                .collect::<Vec<_>>()
                .join("; "),
        }
    }
}
