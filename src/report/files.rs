//! The name of each report, and the test that recognises one written by any release of `shark`.

use crate::support::output::{Output, Own};

pub const ANSWERS: Output<'_> = Output {
    name: "answers.csv",
    own: Own::Header(&["case,puzzle,n,m,k,answer,expected,status,message"]),
};
pub const TIMINGS: Output<'_> = Output {
    name: "timings.csv",
    own: Own::Header(&["case,puzzle,n,m,k,kernel,lanes,load_ns,solve_ns"]),
};
pub const SKIPPED: Output<'_> = Output { name: "skipped.csv", own: Own::Header(&["path,reason"]) };
pub const VERDICTS: Output<'_> = Output {
    name: "verdicts.csv",
    own: Own::Header(&["case,verdict,expected,got,wall_ns,cpu_ns,peak_kib,message"]),
};
pub const RUN_INFO: Output<'_> = Output { name: "run.json", own: Own::Start(is_run_info) };
pub const PAGE: Output<'_> = Output { name: "report.html", own: Own::Start(is_page) };

impl Output<'_> {
    /// The header line of a CSV report, as this release writes it.
    pub fn header(self) -> Vec<u8> {
        let Own::Header([header, ..]) = self.own else { return Vec::new() };
        format!("{header}\n").into()
    }
}

pub fn is_run_info(start: &str) -> bool {
    let text: String = start.split_whitespace().collect();
    text.starts_with('{') && text.contains(r#""format":1,"#) && text.contains(r#""command":"shark"#)
}

fn is_page(start: &str) -> bool {
    let titles = ["<title>shark timings</title><style>", "<title>shark bench</title><style>"];
    start.starts_with("<!DOCTYPE html>") && titles.iter().any(|title| start.contains(title))
}
