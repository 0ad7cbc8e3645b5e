//! The page for `run --html` and `solve --html`, made from their `answers.csv` and `timings.csv`.

use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use maud::{Markup, html};

use super::chart::{Bar, Plot, Series, bars, chart};
use super::gathered::{
    Band, CaseOutcomes, MOST_LISTED, PuzzleTimings, STAGES, SlowCase, read_timings,
};
use super::{figure, frame};
use crate::puzzle::PuzzleKind;
use crate::report::input_record::SkippedRow;
use crate::report::run_info::RunInfo;
use crate::support::printable::{counted, duration, grouped};

const HEADER_NAMES: [&str; 3] = ["N", "M", "K"];
const QUANTILES: [(&str, f64); 6] =
    [("min", 0.0), ("p10", 0.1), ("median", 0.5), ("p90", 0.9), ("p99", 0.99), ("max", 1.0)];

pub fn render(
    answers: &Path,
    timings: &Path,
    skipped: &[SkippedRow],
    run: &RunInfo,
) -> Result<String> {
    let outcomes = CaseOutcomes::read(answers)?;
    let mut by_name = read_timings(timings)?;
    let in_usual_order =
        PuzzleKind::ALL.iter().filter_map(|kind| by_name.remove_entry(kind.name()));
    let puzzles = in_usual_order.collect_vec();
    let lead = html! {
        p.bad[!outcomes.first_faulty.is_empty()] {
            (counted(grouped(outcomes.total()), "case")) ": "
            (grouped(outcomes.count("ok"))) " ok, "
            (grouped(outcomes.count("mismatch"))) " mismatched, "
            (grouped(outcomes.count("invalid"))) " invalid, "
            (grouped(outcomes.count("unreadable"))) " unreadable."
            @if !skipped.is_empty() { " " a href="#skipped" { (counted(grouped(skipped.len() as u64), "file")) " skipped" } "." }
        }
        @for (puzzle, timings) in &puzzles { (finding(puzzle, timings)) }
    };
    let content = html! {
        p.note {
            "Each case was timed once, by the clock on the wall, so with any wait for a core. Loading is generating, or reading and "
            "parsing. Cases that shared a vector share its time in proportion to their work."
        }
        @if !outcomes.first_faulty.is_empty() { (faulty_cases(&outcomes)) }
        @if puzzles.is_empty() { p { "No case was solved." } }
        @for (puzzle, timings) in &puzzles { (section(puzzle, timings)) }
        @if !skipped.is_empty() { (skipped_files(skipped)) }
    };
    Ok(frame("shark timings", run, lead, content))
}

fn finding(puzzle: &str, timings: &PuzzleTimings) -> Markup {
    let [load, solve] = timings.times.each_ref().map(|times| duration(times.quantile(0.5)));
    html! {
        p {
            (puzzle) ": the median case takes " (load) " to load and " (solve) " to solve."
            @if let Some(case) = timings.slowest.first() { " The slowest is " (case.name) "." }
        }
    }
}

fn faulty_cases(outcomes: &CaseOutcomes) -> Markup {
    let unnamed = outcomes.total() - outcomes.count("ok") - outcomes.first_faulty.len() as u64;
    html! {
        h2 { "Faulty cases" }
        table {
            tr { th.text { "case" } th.text { "status" } th.text { "message" } }
            @for row in &outcomes.first_faulty {
                tr { td.text.name { (row.case) } td.text.bad { (row.status) } td.text.name { (row.message) } }
            }
        }
        @if unnamed > 0 { p.note { (grouped(unnamed)) " more are in answers.csv." } }
    }
}

fn skipped_files(skipped: &[SkippedRow]) -> Markup {
    let unnamed = skipped.len().saturating_sub(MOST_LISTED) as u64;
    html! {
        h2 #skipped { "Skipped files" }
        table {
            tr { th.text { "path" } th.text { "reason" } }
            @for row in skipped.iter().take(MOST_LISTED) {
                tr { td.text.name { (row.path) } td.text.name { (row.reason) } }
            }
        }
        @if unnamed > 0 { p.note { (grouped(unnamed)) " more are in skipped.csv." } }
    }
}

fn section(puzzle: &str, timings: &PuzzleTimings) -> Markup {
    let varying =
        (0..HEADER_NAMES.len()).filter(|&index| timings.bands[index].len() > 1).collect_vec();
    // Fit a growth law only if just one of `N`, `M` and `K` varies. Otherwise the effect of the
    // others would be attributed to it.
    let plot = if varying.len() == 1 { Plot::TimeWithGrowth } else { Plot::Time };
    let medians = STAGES.iter().zip(&timings.times).enumerate().map(|(colour, (stage, times))| {
        Bar { label: (*stage).into(), colour, nanoseconds: times.quantile(0.5) }
    });
    html! {
        h2 { (puzzle) }
        div.figures {
            @for &index in &varying {
                @let name = HEADER_NAMES[index];
                (figure(&format!("Time against {name}"), &format!("The median of the cases with about the same {name}, on log axes."), chart(plot, name, &median_lines(timings, index, |_| 1.0), &[])))
            }
            @if varying.is_empty() {
                (figure("Time for one case", "The median. The cases are all of about one size.", bars(&medians.collect_vec())))
            } @else if puzzle == "tornado" {
                (figure("Time for each cell", "The same, divided by N².", chart(Plot::Time, "N", &median_lines(timings, 0, |size| size * size), &[])))
            }
            (figure("Where the time goes", "Summed over all cases and threads, for each kernel that did any.", kernel_totals(timings)))
            (figure("Spread", "Over all cases.", spread(timings)))
        }
        (figure("The slowest cases", "By loading and solving together. On a busy machine, a case may only have waited for a core.", slowest_cases(&timings.slowest)))
    }
}

/// A line for each stage, against the header's number at `index`, with times divided by `per(size)`.
fn median_lines(timings: &PuzzleTimings, index: usize, per: fn(f64) -> f64) -> Vec<Series> {
    let line = |(stage, name): (usize, &str)| {
        let point = |band: &Band| {
            let size = band.size.quantile(0.5);
            (size, band.times[stage].quantile(0.5) / per(size))
        };
        let points = timings.bands[index].values().map(point).collect();
        Series { name: name.into(), colour: stage, points }
    };
    STAGES.into_iter().enumerate().map(line).collect()
}

fn kernel_totals(timings: &PuzzleTimings) -> Markup {
    let mut all = Vec::new();
    let mut shares = Vec::new();
    for (kernel, totals) in &timings.by_kernel {
        for (colour, (stage, nanoseconds)) in STAGES.iter().zip(totals.nanoseconds).enumerate() {
            all.push(Bar { label: format!("{kernel}: {stage}"), colour, nanoseconds });
        }
        let lanes = totals.lanes as f64 / totals.cases as f64;
        let sharing = if lanes > 1.0 {
            format!(", {lanes:.1} to a vector on average")
        } else {
            String::new()
        };
        shares
            .push(format!("{kernel} solved {}{sharing}.", counted(grouped(totals.cases), "case")));
    }
    html! { (bars(&all)) p.note { (shares.join(" ")) } }
}

fn spread(timings: &PuzzleTimings) -> Markup {
    html! {
        table {
            tr { th {} @for stage in STAGES { th { (stage) } } }
            @for (name, quantile) in QUANTILES {
                tr { td.text { (name) } @for times in &timings.times { td { (duration(times.quantile(quantile))) } } }
            }
        }
    }
}

fn slowest_cases(cases: &[SlowCase]) -> Markup {
    let header_len = cases.first().map_or(0, |case| case.header.iter().flatten().count());
    html! {
        table {
            tr {
                th.text { "case" }
                @for name in &HEADER_NAMES[..header_len] { th { (name) } }
                th { "kernel" }
                @for stage in STAGES { th { (stage) } }
            }
            @for case in cases {
                tr {
                    td.text.name { (case.name) }
                    @for value in case.header.iter().flatten() { td { (value) } }
                    td { (case.kernel) }
                    @for time in case.nanoseconds { td { (duration(time as f64)) } }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The page for five tornadoes of each size. `solve_ns` gets `N`, and which of the five it is.
    fn page_for(solve_ns: impl Fn(u64, u64) -> u64) -> String {
        let mut timings = String::from("case,puzzle,n,m,k,kernel,lanes,load_ns,solve_ns\n");
        for (n, which) in itertools::iproduct!([31, 61, 125, 249, 499], 0..5) {
            timings +=
                &format!("case-{n}-{which},tornado,{n},,,simd,1,500,{}\n", solve_ns(n, which));
        }
        let folder = tempfile::tempdir().unwrap();
        let saved = |name: &str, text: &str| {
            let path = folder.path().join(name);
            std::fs::write(&path, text).unwrap();
            path
        };
        let answers = saved("answers.csv", "case,status,message\n");
        render(&answers, &saved("timings.csv", &timings), &[], &RunInfo::default()).unwrap()
    }

    #[test]
    fn an_interrupted_case_of_each_size_bends_no_line() {
        let page = page_for(|n, which| if which == 0 { 40_000_000 - n } else { 3 * n * n });
        assert!(page.contains("solve ∝ N<sup>2.00</sup>"), "{page}");
        assert!(page.contains("The slowest is case-31-0."));
    }

    #[test]
    fn times_that_follow_no_law_are_given_none() {
        assert!(!page_for(|n, _| if n == 125 { 90_000 } else { 10 * n }).contains("solve ∝"));
    }
}
