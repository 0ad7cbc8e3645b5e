//! What `--vs` found, in words.

use itertools::Itertools;

use super::findings::{families, largest_workload};
use super::wording::{runner_name, workload_title};
use crate::bench::paired::{Ratio, SpeedChange};
use crate::bench::row::Row;
use crate::bench::task::BenchStage;
use crate::support::printable::{self, counted, three_digits};

/// A count of each verdict, and then the verdict on each kernel at the largest size and fewest threads.
pub fn pairing_findings(rows: &[Row]) -> Vec<String> {
    let changes = rows.iter().filter_map(Row::ratio).map(Ratio::change).collect_vec();
    let Some(pairing) =
        rows.iter().find_map(|row| row.pairing.as_ref().filter(|_| !changes.is_empty()))
    else {
        return Vec::new();
    };
    let other = printable::escaped(pairing.other.as_bytes());
    let count = |change: &SpeedChange| {
        format!("{} {}", changes.iter().filter(|&found| found == change).count(), change.name())
    };
    let mut counts = format!(
        "{} against {other}: {}",
        counted(changes.len(), "row"),
        SpeedChange::ALL.iter().map(count).join(", ")
    );
    let too_slow = rows
        .iter()
        .filter(|row| row.pairing.as_ref().is_some_and(|pairing| pairing.is_too_slow))
        .count();
    if too_slow > 0 {
        counts += &format!("; {too_slow} past --threshold");
    }
    let mut sentences = vec![counts + "."];
    for among in families(rows).map(largest_workload) {
        let shown = among.iter().filter(|row| row.threads == among[0].threads);
        let verdicts = shown
            .filter_map(|row| {
                Some(format!("{} {}.", subject(row, among), verdict(row.ratio()?, &other)))
            })
            .collect_vec();
        if !verdicts.is_empty() {
            sentences.push(format!(
                "{}, {}:",
                among[0].workload.kind,
                workload_title(&among[0].workload)
            ));
            sentences.extend(verdicts);
        }
    }
    sentences
}

fn subject(row: &Row, among: &[Row]) -> String {
    match (row.stage(), runner_name(row, among)) {
        (BenchStage::Solve, name) => name,
        (stage, name) if name.is_empty() => stage.name().into(),
        (stage, name) => format!("{} on {name}", stage.name()),
    }
}

/// Such as `is 3.1% slower than simd (2.7% to 3.5%)`.
fn verdict(ratio: Ratio, other: &str) -> String {
    let Ratio { value, low, high } = ratio;
    let percent = |ratio: f64| format!("{:.1}%", 100.0 * (ratio - 1.0).abs());
    let ([size, least, most], unit) = match ratio.change() {
        SpeedChange::Same => return format!("is as fast as {other} ({})", interval(ratio)),
        SpeedChange::Unclear => {
            return format!(
                "cannot be told from {other} ({}); a longer --time narrows that",
                interval(ratio)
            );
        }
        SpeedChange::Slower if value >= 2.0 => ([value, low, high].map(three_digits), " times"),
        SpeedChange::Faster if value <= 0.5 => {
            ([value, high, low].map(f64::recip).map(three_digits), " times")
        }
        SpeedChange::Slower => ([value, low, high].map(percent), ""),
        SpeedChange::Faster => ([value, high, low].map(percent), ""),
    };
    format!("is {size}{unit} {} than {other} ({least} to {most})", ratio.change().name())
}

fn interval(Ratio { low, high, .. }: Ratio) -> String {
    format!("{:+.1}% to {:+.1}% in time", 100.0 * (low - 1.0), 100.0 * (high - 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_gives_its_size_and_its_interval_in_one_direction() {
        let said = |low, value, high| verdict(Ratio { value, low, high }, "simd");
        assert_eq!(said(1.027, 1.031, 1.035), "is 3.1% slower than simd (2.7% to 3.5%)");
        assert_eq!(said(0.9, 0.92, 0.94), "is 8.0% faster than simd (6.0% to 10.0%)");
        assert_eq!(said(0.2, 0.25, 0.4), "is 4.00 times faster than simd (2.50 to 5.00)");
        assert_eq!(said(0.998, 1.0, 1.003), "is as fast as simd (-0.2% to +0.3% in time)");
    }
}
