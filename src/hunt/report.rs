//! A hunt's outcome in words.

use std::path::Path;

use super::outcome::{Failure, HuntOutcome};
use super::setup::SetupProblem;
use crate::process::Verdict;
use crate::puzzle::Puzzle;
use crate::support::printable::{self, counted, grouped};
use crate::support::shell_words;

/// A larger counterexample is left to its file.
const MOST_PRINTED_BYTES: usize = 2_000;

/// What the report needs beside the outcome.
pub struct Circumstances<'a> {
    /// Where the failing case was saved.
    pub file: &'a Path,
    pub elapsed: &'a str,
    pub slowest: Option<String>,
}

/// For standard output.
pub fn results(outcome: &HuntOutcome, circumstances: &Circumstances<'_>) -> String {
    let slowest = circumstances.slowest.as_ref().map(|slowest| format!("slowest: {slowest}"));
    let crash = crash_in_place_of_setup_problem(outcome);
    let is_crash_shown = crash.is_some();
    let mut lines = crash.unwrap_or_else(|| {
        Vec::from_iter(outcome.setup_problem.map(|problem| format!("setup problem: {problem}")))
    });
    match &outcome.failure {
        None => {
            let cases = counted(grouped(outcome.counts.finished), "case");
            lines.push(format!("no counterexample: {cases} passed in {}", circumstances.elapsed));
            lines.extend(slowest);
        }
        Some(failure) => {
            lines.extend(outcome.setup_problem.map(|_| String::new()));
            lines.extend(the_run(failure, circumstances.file));
            if !is_crash_shown {
                lines.extend(standard_error(failure));
            }
            lines.push(String::new());
            lines.extend(the_reasons(failure));
            lines.extend(slowest);
            if failure.reply.number().is_some() || failure.is_counterexample {
                lines.extend(how_to_trace(circumstances.file));
            }
        }
    }
    lines.join("\n") + "\n"
}

/// For standard error: whatever was left undone.
pub fn warnings(outcome: &HuntOutcome) -> Vec<String> {
    let stages = outcome.unfinished.iter();
    let mut warnings: Vec<String> =
        stages.map(|stage| format!("{}; try a longer --time", stage.warning())).collect();
    if outcome.counts.may_hang && outcome.failure.is_none() {
        warnings.push(
            "a case was still running after most of --time; to learn whether the program is too \
             slow or hangs, add --official, or set --time-limit below --time"
                .into(),
        );
    }
    if outcome.counts.lost_to_debug_text > 0 {
        let cases = counted(outcome.counts.lost_to_debug_text, "large case");
        warnings.push(format!("debug text used up the time or the output limit in {cases}"));
    }
    warnings
}

/// If a program passes no case and crashes, its own error says more than general advice would.
fn crash_in_place_of_setup_problem(outcome: &HuntOutcome) -> Option<Vec<String>> {
    let Some(SetupProblem::AlwaysFails { cases }) = outcome.setup_problem else { return None };
    let failure = outcome.failure.as_ref()?;
    let reply = &failure.reply;
    // A program that prints an answer and no error may only have the wrong exit code.
    let is_crash = reply.verdict == Verdict::RuntimeError
        && (reply.got.is_empty() || !reply.error_excerpt.is_empty());
    let heading = format!("crash: {}; none of the {cases} cases tried passed", reply.message);
    is_crash.then(|| [heading].into_iter().chain(standard_error(failure)).collect())
}

fn the_run(failure: &Failure, file: &Path) -> Vec<String> {
    let reply = &failure.reply;
    let label = if failure.is_counterexample { "counterexample" } else { "tried on" };
    let got = if reply.got.is_empty() { "(no output)" } else { &reply.got };
    let mut verdict = reply.verdict.to_string();
    if !reply.message.is_empty() {
        verdict += &format!(" ({})", reply.message);
    }
    vec![
        format!("{label}: {}\n", printable::path(file)),
        shortened_input(&failure.puzzle),
        format!("expected: {}", failure.expected),
        format!("got:      {got}"),
        format!("verdict:  {verdict}"),
    ]
}

fn standard_error(failure: &Failure) -> impl Iterator<Item = String> {
    failure.reply.error_excerpt.iter().map(|line| format!("stderr:   {line}"))
}

fn shortened_input(puzzle: &Puzzle) -> String {
    let input = puzzle.text();
    if input.len() <= MOST_PRINTED_BYTES {
        return input;
    }
    let header = input.lines().next().unwrap_or_default();
    format!("{header}\n… and {}\n", counted(input.lines().count() - 1, "more line"))
}

fn the_reasons(failure: &Failure) -> Vec<String> {
    let mut lines: Vec<String> =
        failure.mistakes.iter().map(|mistake| format!("likely mistake: {mistake}")).collect();
    if lines.is_empty() && failure.is_counterexample {
        lines.push("likely mistake: none known".into());
    }
    lines.extend(failure.condition.iter().map(|condition| format!("fails when: {condition}")));
    lines
}

fn how_to_trace(file: &Path) -> [String; 2] {
    // A path that starts with a hyphen would be read as a flag.
    let is_like_a_flag = file.as_os_str().as_encoded_bytes().starts_with(b"-");
    let file = if is_like_a_flag { Path::new(".").join(file) } else { file.into() };
    [
        "\nTo see it solved step by step (add --html trace.html to animate it):".into(),
        shell_words::command([Path::new("shark"), Path::new("trace"), &file]),
    ]
}
