//! The page for `shark bench`, with charts for each puzzle and shape.

use itertools::Itertools;
use maud::{Markup, html};

use super::findings::{families, findings, largest_workload};
use super::format::verdicts;
use super::notes::{failures, notes};
use super::tables::{TableWidth, gain_from_threads, tables};
use super::wording::{has_several_backends, runner_cell};
use crate::bench::row::{Row, by_workload};
use crate::bench::task::BenchStage;
use crate::bench::working_set;
use crate::puzzle::{Kernel, PuzzleKind};
use crate::report::page::{Bar, Plot, Series, bars, chart, figure, frame};
use crate::report::run_info::RunInfo;
use crate::support::printable::{self, counted};

/// A sweep over two or three numbers gets a chart for each setting of the others, up to this many.
const MOST_CHARTS_FOR_AN_AXIS: usize = 4;

/// `warnings` are those about the baseline.
pub fn page(rows: &[Row], warnings: &[String], run: &RunInfo) -> String {
    let is_bad = rows.iter().any(Row::is_bad);
    let lead = html! {
        @for failure in failures(rows) { p.bad { (failure) } }
        @for verdict in verdicts(rows) { p.bad[is_bad] { (verdict) } }
        @for warning in warnings { p { "Warning: " (warning) "." } }
        @for finding in findings(rows) { p { (finding) } }
    };
    let caches = working_set::caches();
    let palette = Palette::of(rows);
    let content = html! {
        @for family in families(rows) {
            h2 { (family[0].workload.kind) ", " (family[0].workload.shape) }
            div.figures { (charts(family, &palette, &caches)) }
        }
        @for table in tables(rows, TableWidth::Wide) {
            h2 { (table.title) }
            (table.as_html())
        }
        h2 { "Notes" }
        ul.note {
            @for note in notes(rows) { li { (note) } }
            @if rows.iter().any(|row| row.kernel() == Some(Kernel::Auto)) {
                li { "auto is the kernel that shark picks by itself. The tables name the one that ran." }
            }
            li { "The best sample is the shortest of a row's samples. Every answer was checked while it was timed." }
        }
    };
    frame("shark bench", run, lead, content)
}

/// Gives each kind of row a colour of its own, for the whole page.
struct Palette {
    names: Vec<String>,
    names_backends: bool,
}

impl Palette {
    fn of(rows: &[Row]) -> Self {
        let mut palette = Self { names: Vec::new(), names_backends: has_several_backends(rows) };
        palette.names = rows.iter().map(|row| palette.name(row)).unique().collect();
        palette
    }

    /// The name of a row's line. It uses the kernel that was asked for, because the kernel that
    /// really runs can change from one point to the next.
    fn name(&self, row: &Row) -> String {
        let solver = printable::escaped(row.solver_name().as_bytes());
        let backend = row.backend_used().filter(|_| self.names_backends).unwrap_or_default();
        let mark = if row.task().is_none() { "*" } else { "" };
        [row.stage().name(), &solver, backend, mark]
            .iter()
            .filter(|part| !part.is_empty())
            .join(" ")
    }

    fn colour(&self, row: &Row) -> usize {
        let name = self.name(row);
        self.names.iter().position(|known| *known == name).unwrap_or_default()
    }

    /// A line for each kind of row that has two points or more.
    fn lines(&self, rows: &[&Row], point: impl Fn(&Row) -> Option<(f64, f64)>) -> Vec<Series> {
        let line = |(colour, name): (usize, &String)| {
            let points =
                rows.iter().filter(|row| self.name(row) == *name).filter_map(|row| point(row));
            let points = points.sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
            (points.len() > 1).then(|| Series { name: name.clone(), colour, points })
        };
        self.names.iter().enumerate().filter_map(line).collect()
    }
}

/// `caches` are the name and the bytes of each.
fn charts(family: &[Row], palette: &Palette, caches: &[(String, u64)]) -> Markup {
    let is_swept = |&index: &usize| {
        !family.iter().map(|row| row.workload.axes().swap_remove(index).asked).all_equal()
    };
    let swept = (0..family[0].workload.axes().len()).filter(is_swept).collect_vec();
    let largest = largest_workload(family);
    html! {
        @for &axis in &swept { (Sweep { family, axis, swept: &swept, palette, caches }.charts()) }
        (stage_bars(largest, palette))
        (thread_chart(largest, palette))
    }
}

/// Time against one of a family's axes, with the other swept ones held still.
struct Sweep<'a> {
    family: &'a [Row],
    axis: usize,
    swept: &'a [usize],
    palette: &'a Palette,
    caches: &'a [(String, u64)],
}

impl Sweep<'_> {
    fn charts(&self) -> Markup {
        let name = self.family[0].workload.axes()[self.axis].name;
        let threads = self.family[0].threads;
        let settings = by_workload(self.family)
            .map(|rows| self.held_still(&rows[0]))
            .duplicates()
            .collect_vec();
        let mut caption = format!(
            "Medians on {}, on log axes. A growth law is given where one fits.",
            counted(threads, "thread")
        );
        if settings.len() > MOST_CHARTS_FOR_AN_AXIS {
            caption += " The table has the settings that are not drawn.";
        }
        html! {
            @for setting in settings.iter().tail(MOST_CHARTS_FOR_AN_AXIS) {
                @let is_shown = |row: &&Row| row.threads == threads && self.held_still(row) == *setting;
                @let rows = self.family.iter().filter(is_shown).collect_vec();
                @let times = self.palette.lines(&rows, |row| Some((self.x(row), row.median()?)));
                @if !times.is_empty() {
                    (figure(&format!("Time against {name}{setting}"), &caption, chart(Plot::TimeWithGrowth, name, &times, &[])))
                }
                @for stage in BenchStage::ALL { (self.unit_chart(stage, &rows, name, setting)) }
            }
        }
    }

    fn x(&self, row: &Row) -> f64 {
        row.workload.axes()[self.axis].mean
    }

    /// Such as `, K = 8`: what was measured, since `M` may have been capped.
    fn held_still(&self, row: &Row) -> String {
        let axes = row.workload.axes();
        self.swept
            .iter()
            .filter(|&&index| index != self.axis)
            .map(|&index| format!(", {}", axes[index]))
            .collect()
    }

    /// The time for a unit of work in one stage. Stages get separate charts because their working
    /// sets differ. If several axes are swept, only `solve` gets one.
    fn unit_chart(&self, stage: BenchStage, rows: &[&Row], name: &str, setting: &str) -> Markup {
        // A fireball's steps say nothing of the time to generate, write or parse it.
        let follows_work =
            |row: &Row| stage.has_kernel() || row.workload.kind == PuzzleKind::Tornado;
        let is_drawn = |row: &&Row| row.stage() == stage && row.work > 0.0 && follows_work(row);
        let rows = rows.iter().copied().filter(is_drawn).collect_vec();
        let lines = self.palette.lines(&rows, |row| Some((self.x(row), row.unit_time()?)));
        let Some(marked) =
            lines.last().filter(|_| self.swept.len() == 1 || stage == BenchStage::Solve)
        else {
            return html! {};
        };
        let marked = rows
            .iter()
            .filter(|row| row.task().is_some())
            .rfind(|row| self.palette.colour(row) <= marked.colour);
        let mut caption =
            String::from("A level line means that the time grows only as the work does.");
        let marks = marked.map_or(Vec::new(), |marked| self.cache_marks(&rows, marked));
        if let Some(marked) = marked.filter(|_| !marks.is_empty()) {
            caption += &format!(
                " The marks are where the working set of {} outgrows each cache.",
                self.palette.name(marked)
            );
        }
        let title = format!(
            "Time for each {}: {}{setting}",
            rows[0].workload.kind.work_unit(),
            stage.name()
        );
        figure(&title, &caption, chart(Plot::Time, name, &lines, &marks))
    }

    /// For each cache, its name and the x at which the working set of the rows like `marked`
    /// outgrows it, interpolated between two rows on log axes.
    fn cache_marks(&self, rows: &[&Row], marked: &Row) -> Vec<(String, f64)> {
        let alike = rows.iter().filter(|row| row.does_the_same_as(marked));
        let points = alike.filter_map(|row| Some((self.x(row), row.working_set_bytes? as f64)));
        let points =
            points.filter(|&(x, _)| x > 0.0).sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
        let mark = |(name, bytes): &(String, u64)| {
            let bytes = *bytes as f64;
            let (before, after) = points
                .iter()
                .tuple_windows()
                .find(|(before, after)| before.1 <= bytes && bytes < after.1)?;
            let part = (bytes / before.1).ln() / (after.1 / before.1).ln();
            Some((name.clone(), before.0 * (after.0 / before.0).powf(part)))
        };
        self.caches.iter().filter_map(mark).collect()
    }
}

/// The fastest row of each stage, and then all the rows of each stage that has several.
fn stage_bars(rows: &[Row], palette: &Palette) -> Markup {
    let threads = rows[0].threads;
    let bars_of = |stage: BenchStage| {
        let bar = |row: &Row| {
            let label = format!("{} {}", stage.name(), runner_cell(row, rows));
            Some(Bar { label, colour: palette.colour(row), nanoseconds: row.median()? })
        };
        rows.iter()
            .filter(|row| row.threads == threads && row.stage() == stage)
            .filter_map(bar)
            .collect_vec()
    };
    let fastest =
        |stage| bars_of(stage).into_iter().min_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds));
    let fastest = BenchStage::ALL.into_iter().filter_map(fastest).collect_vec();
    let rivals = BenchStage::ALL
        .map(|stage| (stage, bars_of(stage)))
        .into_iter()
        .filter(|(_, all)| all.len() > 1)
        .collect_vec();
    let caption = format!("Medians for one puzzle, on {}.", counted(threads, "thread"));
    let size = rows[0].workload.size();
    html! {
        @if fastest.len() > 1 || fastest.len() == 1 && rivals.is_empty() {
            (figure(&format!("Each stage at {size}"), &format!("{caption} A stage is shown at its fastest."), bars(&fastest)))
        }
        @for (stage, all) in &rivals { (figure(&format!("The {} stage at {size}", stage.name()), &caption, bars(all))) }
    }
}

fn thread_chart(rows: &[Row], palette: &Palette) -> Markup {
    let point = |row: &Row| Some((row.threads as f64, gain_from_threads(row, rows)?));
    let lines = palette.lines(&rows.iter().collect_vec(), point);
    let caption =
        format!("Against {}, at {}.", counted(rows[0].threads, "thread"), rows[0].workload.size());
    html! {
        @if !lines.is_empty() {
            (figure("Speed-up by threads", &caption, chart(Plot::SpeedUp, "threads", &lines, &[])))
        }
    }
}
