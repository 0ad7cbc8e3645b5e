//! The page's charts for one puzzle in one shape.

use itertools::Itertools;
use maud::{Markup, html};

use super::findings::largest_workload;
use super::tables::gain_from_threads;
use super::wording::{has_several_backends, runner_cell};
use crate::bench::row::{Row, by_workload};
use crate::report::page::{Bar, Plot, Series, bars, chart, figure};
use crate::support::printable::{self, counted};

/// A sweep over two or three numbers gets a chart for each setting of the others, up to this many.
const MOST_CHARTS_FOR_AN_AXIS: usize = 4;

/// Gives each kind of row a colour of its own, for the whole page.
pub struct Palette {
    names: Vec<String>,
    names_backends: bool,
}

impl Palette {
    pub fn of(rows: &[Row]) -> Self {
        let mut palette = Self { names: Vec::new(), names_backends: has_several_backends(rows) };
        palette.names = rows.iter().map(|row| palette.name(row)).unique().collect();
        palette
    }

    /// By the kernel that was asked for, as the one that runs can change along a line.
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

pub fn charts(family: &[Row], palette: &Palette) -> Markup {
    let places = 0..family[0].workload.kind.header().len();
    let is_swept =
        |&place: &usize| !family.iter().map(|row| &row.workload.asked[place]).all_equal();
    let swept = places.filter(is_swept).collect_vec();
    let largest = largest_workload(family);
    html! {
        @for &axis in &swept { (sweep_charts(family, axis, &swept, palette)) }
        (stage_bars(largest, palette))
        (thread_chart(largest, palette))
    }
}

/// Time against the header's number at `axis`, with the other swept numbers held still.
fn sweep_charts(family: &[Row], axis: usize, swept: &[usize], palette: &Palette) -> Markup {
    let kind = family[0].workload.kind;
    let axis_name = kind.header()[axis].name;
    let held_still = |row: &Row| -> String {
        let setting = |&place: &usize| {
            format!(", {} = {}", kind.header()[place].name, row.workload.asked[place])
        };
        swept.iter().filter(|&&place| place != axis).map(setting).collect()
    };
    let fewest_threads = family[0].threads;
    let mut caption = format!(
        "Medians on {}, on log axes. A growth law is given where one fits.",
        counted(fewest_threads, "thread")
    );
    let settings = by_workload(family).map(|rows| held_still(&rows[0])).unique().collect_vec();
    if settings.len() > MOST_CHARTS_FOR_AN_AXIS {
        caption += " The table has the settings that are not drawn.";
    }
    let chart_for = |setting: &String| {
        let is_shown = |row: &&Row| row.threads == fewest_threads && held_still(row) == *setting;
        let rows = family.iter().filter(is_shown).collect_vec();
        let times = palette.lines(&rows, |row| Some((row.workload.means[axis], row.median()?)));
        let unit_times = palette.lines(&rows, |row| {
            Some((row.workload.means[axis], row.unit_time().filter(|_| row.work > 0.0)?))
        });
        html! {
            @if !times.is_empty() {
                (figure(&format!("Time against {axis_name}{setting}"), &caption, chart(Plot::TimeWithGrowth, axis_name, &times)))
            }
            @if swept.len() == 1 && !unit_times.is_empty() {
                (figure(&format!("Time for each {}", kind.work_unit()), "A level line means that the time grows only as the work does.", chart(Plot::Time, axis_name, &unit_times)))
            }
        }
    };
    html! { @for setting in settings.iter().tail(MOST_CHARTS_FOR_AN_AXIS) { (chart_for(setting)) } }
}

/// A bar for each row of one workload. They are not stacked, as no job runs every stage.
fn stage_bars(rows: &[Row], palette: &Palette) -> Markup {
    let bar = |row: &Row| {
        Some(Bar {
            label: format!("{} {}", row.stage().name(), runner_cell(row, rows)),
            colour: palette.colour(row),
            nanoseconds: row.median()?,
        })
    };
    let threads = rows[0].threads;
    let all = rows.iter().filter(|row| row.threads == threads).filter_map(bar).collect_vec();
    let caption = format!("Medians for one puzzle, on {}.", counted(threads, "thread"));
    figure(&format!("Each stage at {}", rows[0].workload.size()), &caption, bars(&all))
}

fn thread_chart(rows: &[Row], palette: &Palette) -> Markup {
    let point = |row: &Row| Some((row.threads as f64, gain_from_threads(row, rows)?));
    let lines = palette.lines(&rows.iter().collect_vec(), point);
    let caption =
        format!("Against {}, at {}.", counted(rows[0].threads, "thread"), rows[0].workload.size());
    html! {
        @if !lines.is_empty() {
            (figure("Speed-up by threads", &caption, chart(Plot::SpeedUp, "threads", &lines)))
        }
    }
}
