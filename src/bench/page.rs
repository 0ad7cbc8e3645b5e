//! The page for `shark bench`.

use maud::{Markup, html};

use crate::bench::csv::{Finding, OUTSIDE_NOTE, by_subject};
use crate::bench::{Stage, Subject};
use crate::report::page::chart::{Plot, Series, chart};
use crate::report::page::{figure, page, shares_bar};
use crate::report::run_info::RunInfo;
use crate::support::printable::duration;

pub fn render(findings: &[Finding<'_>], run: &RunInfo) -> String {
    let is_same_family = |a: &Finding<'_>, b: &Finding<'_>| {
        (a.row.subject.kind, &a.row.subject.shape) == (b.row.subject.kind, &b.row.subject.shape)
    };
    let content = html! {
        p.note {
            "Times are medians for one puzzle. Every answer was checked while it was timed."
            @if findings.iter().any(|finding| finding.row.is_outside) { br; "* " (OUTSIDE_NOTE) }
        }
        @for family in findings.chunk_by(is_same_family) { (section(family)) }
    };
    page("shark bench", run, content)
}

/// One puzzle in one shape, at any sizes.
fn section(findings: &[Finding<'_>]) -> Markup {
    let subject = findings[0].row.subject;
    let fewest_threads = findings.iter().map(|finding| finding.row.threads).min().unwrap_or(1);
    let on_fewest = || findings.iter().filter(move |finding| finding.row.threads == fewest_threads);
    let threads = crate::support::printable::counted(fewest_threads, "thread");
    let unit = subject.kind.work_unit();
    let time = series(on_fewest(), findings, |finding| {
        Some((mean_size(finding.row.subject), finding.median()?))
    });
    let unit_time = series(on_fewest(), findings, |finding| {
        Some((
            mean_size(finding.row.subject),
            finding.median().filter(|_| finding.row.work > 0.0)? / finding.row.work,
        ))
    });
    let stage_bars: Vec<Markup> =
        by_subject(findings).filter_map(|findings| stage_bar(findings, fewest_threads)).collect();
    html! {
        h2 { (subject.kind) ", " (subject.shape) }
        div.figures {
            (figure("Time against size", &format!("On {threads}, log axes, with the growth that fits best."), chart(Plot::Time, &time)))
            (figure(&format!("Time for each {unit}"), "A level line means that the time grows only as the work does.", chart(Plot::UnitTime, &unit_time)))
            @if !stage_bars.is_empty() {
                (figure("Where the time goes", "Each stage alone, with the fastest kernel. A job generates or parses, then solves.", html! { @for bar in stage_bars { (bar) } }))
            }
            @if let Some(largest) = by_subject(findings).last().filter(|largest| largest.iter().any(|finding| finding.row.threads > fewest_threads)) {
                (figure("Speed-up by threads", &format!("Against {threads}, for {}.", largest[0].subject_title()), speed_up(largest, fewest_threads)))
            }
        }
        div.figures { @for findings in by_subject(findings) { (table(findings)) } }
    }
}

fn mean_size(subject: &Subject) -> f64 {
    subject.specimens.iter().map(|specimen| specimen.puzzle.dimensions().n as f64).sum::<f64>()
        / subject.specimens.len() as f64
}

/// A line for each stage and kernel; and for each `M` and `K`, if `all` has several at one size.
fn series<'a>(
    findings: impl Iterator<Item = &'a Finding<'a>>,
    all: &[Finding<'_>],
    point: impl Fn(&Finding<'_>) -> Option<(f64, f64)>,
) -> Vec<Series> {
    let subjects: Vec<&Subject> = by_subject(all).map(|findings| findings[0].row.subject).collect();
    let varies = |place: usize| {
        let differ = |a: &Subject, b: &Subject| {
            a.dimensions[0] == b.dimensions[0] && a.dimensions[place] != b.dimensions[place]
        };
        subjects.iter().any(|a| subjects.iter().any(|b| differ(a, b)))
    };
    let mut lines: Vec<Series> = Vec::new();
    for (finding, point) in findings.filter_map(|finding| Some((finding, point(finding)?))) {
        let subject = finding.row.subject;
        let others =
            subject.kind.header().iter().enumerate().skip(1).filter(|&(place, _)| varies(place));
        let others: String = others
            .map(|(place, field)| format!(", {} = {}", field.name, subject.dimensions[place]))
            .collect();
        let name = format!("{} {}", finding.row.stage.name(), finding.kernel_label())
            .trim_end()
            .to_owned()
            + &others;
        match lines.iter_mut().find(|line| line.name == name) {
            Some(line) => line.points.push(point),
            None => lines.push(Series { name, colour: lines.len(), points: vec![point] }),
        }
    }
    lines.iter_mut().for_each(|line| line.points.sort_by(|a, b| a.0.total_cmp(&b.0)));
    lines
}

fn stage_bar(findings: &[Finding<'_>], threads: usize) -> Option<Markup> {
    let fastest = |stage: Stage| {
        let of_stage = findings
            .iter()
            .filter(|finding| finding.row.stage == stage && finding.row.threads == threads);
        Some((stage.name(), of_stage.filter_map(Finding::median).reduce(f64::min)?))
    };
    let parts: Vec<_> =
        [Stage::Generate, Stage::Parse, Stage::Solve].into_iter().filter_map(fastest).collect();
    (parts.len() > 1).then(|| shares_bar(&findings[0].subject_title(), &parts))
}

fn speed_up(findings: &[Finding<'_>], fewest_threads: usize) -> Markup {
    let point = |finding: &Finding<'_>| {
        let is_base = |base: &&Finding<'_>| {
            (base.row.stage, base.row.kernel, base.row.threads)
                == (finding.row.stage, finding.row.kernel, fewest_threads)
        };
        Some((
            finding.row.threads as f64,
            findings.iter().find(is_base)?.median()? / finding.median()?,
        ))
    };
    let mut lines = series(findings.iter(), findings, point);
    lines.retain(|line| line.points.len() > 1);
    chart(Plot::SpeedUp, &lines)
}

fn table(findings: &[Finding<'_>]) -> Markup {
    let per_unit = format!("ns/{}", findings[0].row.subject.kind.work_unit());
    let content = html! {
        div.scroll { table {
            tr { th.text { "stage" } th.text { "kernel" } th { "threads" } th { "median" } th { "noise" } th { (per_unit) } th { "fastest" } }
            @for finding in findings {
                @let is_bad = finding.measurement.is_err() || finding.is_regression();
                tr.bad[is_bad] {
                    td.text { (finding.row.stage.name()) }
                    td.text { (finding.kernel_label()) }
                    td { (finding.row.threads) }
                    @for figure in finding.figures() { td { (figure) } }
                    td { @if let Ok(figures) = &finding.measurement { (duration(figures.min)) } }
                }
                @if !finding.remark().is_empty() { tr.bad[is_bad] { td.note colspan="7" { (finding.remark()) } } }
            }
        } }
    };
    figure(&findings[0].subject_title(), "Every row, with the spread of its samples.", content)
}
