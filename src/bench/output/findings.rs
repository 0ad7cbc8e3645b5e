//! The sentences that say which kernel, back end or program is fastest, and which rows regressed.

use itertools::Itertools;

use super::wording::{compact, ratio, runner_name, workload_title};
use crate::bench::gate::Basis;
use crate::bench::row::{Row, by_workload};
use crate::bench::task::BenchStage;
use crate::puzzle::Kernel;
use crate::support::printable::{counted, duration};

/// Medians this close are called a tie.
const TIE: f64 = 1.05;
/// A finding that rests on a row with more noise than this says so.
const MUCH_NOISE: f64 = 0.25;

/// For each puzzle and shape, what its largest workload shows on the fewest threads.
pub fn findings(rows: &[Row]) -> Vec<String> {
    let families = families(rows).collect_vec();
    let has_several_shapes = !families.iter().map(|rows| &rows[0].workload.shape).all_equal();
    let mut sentences = Vec::new();
    for family in families {
        let largest = largest_workload(family);
        let workload = &largest[0].workload;
        let mut found = WorkloadRows { rows: largest }.findings();
        let shape =
            if has_several_shapes { format!(", {}", workload.shape) } else { String::new() };
        found.iter_mut().for_each(|text| *text = format!("{}{shape}: {text}", workload.kind));
        sentences.extend(found);
    }
    sentences
}

/// The rows of each puzzle in each shape.
pub fn families(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|a, b| a.workload.kind == b.workload.kind && a.workload.shape == b.workload.shape)
}

/// The rows of the workload with the most work in a puzzle.
pub fn largest_workload(rows: &[Row]) -> &[Row] {
    let most_work = |rows: &[Row]| rows.iter().map(|row| row.work).fold(0.0, f64::max);
    by_workload(rows).max_by(|a, b| most_work(a).total_cmp(&most_work(b))).unwrap_or(rows)
}

/// The rows of one workload, to be compared with each other.
struct WorkloadRows<'a> {
    rows: &'a [Row],
}

impl<'a> WorkloadRows<'a> {
    fn findings(&self) -> Vec<String> {
        let mut found = Vec::from_iter(self.kernels());
        found.extend(self.backends());
        found.extend(self.fastest_first(|row| row.task().is_none()).map(|row| self.external(row)));
        if found.is_empty() {
            found.extend(self.lone_time());
        }
        found
    }

    /// The chosen rows that have a time, on the fewest threads.
    fn fastest_first(&self, is_chosen: impl Fn(&Row) -> bool) -> std::vec::IntoIter<&'a Row> {
        let threads = self.rows[0].threads;
        let timed = self.rows.iter().filter(|row| row.threads == threads && row.figures.is_ok());
        timed.filter(|row| is_chosen(row)).sorted_by(|a, b| time(a).total_cmp(&time(b)))
    }

    /// Compares the fastest kernel with the user's own, or else with `scalar`, or else with the
    /// second fastest.
    fn kernels(&self) -> Option<String> {
        [BenchStage::Solve, BenchStage::EndToEnd].into_iter().find_map(|stage| {
            let mut rows = self.fastest_first(|row| row.stage() == stage && row.task().is_some());
            let winner = rows.next()?;
            // Skip a row whose puzzles were solved by the same built-in kernels as the winner's.
            let is_own = |row: &&Row| row.kernel().is_none();
            let mut rivals =
                rows.filter(|row| row.kernels_used != winner.kernels_used || is_own(row));
            let own = rivals.clone().find(is_own);
            let scalar = rivals.clone().find(|row| row.kernel() == Some(Kernel::Scalar));
            Some(self.describe_lead(winner, own.or(scalar).or(rivals.next())?))
        })
    }

    /// Compares the fastest back end with the slowest, in the first of these stages that ran on
    /// several.
    fn backends(&self) -> Option<String> {
        let stages = [
            BenchStage::Solve,
            BenchStage::EndToEnd,
            BenchStage::Parse,
            BenchStage::Generate,
            BenchStage::Write,
        ];
        stages.into_iter().find_map(|stage| {
            let mut rows =
                self.fastest_first(|row| row.stage() == stage && row.backend_used().is_some());
            let winner = rows.next()?;
            Some(self.describe_lead(winner, rows.rfind(|row| row.kernel() == winner.kernel())?))
        })
    }

    fn describe_lead(&self, winner: &Row, rival: &Row) -> String {
        let stage = match winner.stage() {
            BenchStage::Solve => String::new(),
            stage => format!(" in the {} stage", stage.name()),
        };
        let [best, other] = [winner, rival].map(time);
        let figures = match winner.work > 0.0 {
            true => format!(
                "{} against {} ns/{}",
                compact(best),
                compact(other),
                winner.workload.kind.work_unit()
            ),
            false => format!("{} against {}", duration(best), duration(other)),
        };
        format!(
            "{} is {} as fast as {}{stage} at {} ({figures}).{}",
            runner_name(winner, self.rows),
            times(time(rival) / time(winner)),
            runner_name(rival, self.rows),
            winner.workload.size(),
            noise_warning(&[winner, rival]),
        )
    }

    /// An outside program against ours, with how much of its time is only its start.
    fn external(&self, program: &Row) -> String {
        let name = runner_name(program, self.rows);
        const OURS: &str = "shark's end-to-end stage";
        let size = program.workload.size();
        let whole = program.median().unwrap_or_default();
        let mut ours =
            self.fastest_first(|row| row.stage() == BenchStage::EndToEnd && row.task().is_some());
        let mut text = match ours.next().map(|ours| time(program) / time(ours)) {
            Some(lead) if lead >= 1.0 => {
                format!("{OURS} is {} as fast as the program {name} at {size}.", times(lead))
            }
            Some(lead) => {
                format!("the program {name} is {} as fast as {OURS} at {size}.", times(1.0 / lead))
            }
            None => format!("{name} takes {} at {size}.", duration(whole)),
        };
        if let Some(start) = program.start_cost {
            text += &format!(" It takes {name} {} just to start", duration(start));
            text += &if start > whole / 2.0 {
                ", so this race is mostly about starting a process.".into()
            } else {
                format!(", of {} in all.", duration(whole))
            };
        }
        text + noise_warning(&[program])
    }

    fn lone_time(&self) -> Option<String> {
        let solving = self.fastest_first(|row| row.stage() == BenchStage::Solve).next();
        let row = solving.or_else(|| self.fastest_first(|_| true).next_back())?;
        let runner = runner_name(row, self.rows);
        let for_unit = format!(" ({} ns/{})", compact(time(row)), row.workload.kind.work_unit());
        Some(format!(
            "{}{} takes {} at {}{}.",
            row.stage().name(),
            if runner.is_empty() { runner } else { format!(" on {runner}") },
            duration(row.median()?),
            row.workload.size(),
            if row.work > 0.0 { for_unit } else { String::new() },
        ))
    }
}

fn time(row: &Row) -> f64 {
    row.unit_time().unwrap_or(f64::INFINITY)
}

fn noise_warning(rows: &[&Row]) -> &'static str {
    let mut figures = rows.iter().filter_map(|row| row.figures.as_ref().ok());
    let is_noisy = figures.any(|figures| figures.noise() > MUCH_NOISE);
    if is_noisy { " The samples were noisy, so this is rough." } else { "" }
}

fn times(lead: f64) -> String {
    if lead < TIE { "about".into() } else { format!("{} times", ratio(lead)) }
}

/// The baseline's verdict if any row was compared, and the rows that have regressed most.
pub fn gate_findings(rows: &[Row]) -> Vec<String> {
    const MOST_NAMED: usize = 8;
    let bases = rows.iter().filter_map(|row| Some(row.comparison?.basis)).collect_vec();
    let basis = match bases.iter().all_equal_value() {
        Err(None) => return Vec::new(),
        Ok(Basis::FastestSample) => "their fastest samples",
        Ok(Basis::Instructions) => "their instructions",
        Err(Some(_)) => "instructions where both sides have them, else fastest samples",
    };
    let regressed = rows
        .iter()
        .filter(|row| row.is_regression())
        .filter_map(|row| Some((row, row.comparison?.ratio())));
    let regressed = regressed.sorted_by(|a, b| b.1.total_cmp(&a.1));
    let summary = format!(
        "{} among the {} compared with the baseline, by {basis}.",
        counted(regressed.len(), "regression"),
        counted(bases.len(), "row")
    );
    let name = |(row, ratio): (&Row, f64)| {
        let work = [row.stage().name(), &runner_name(row, &[])].join(" ");
        let (kind, title) = (row.workload.kind, workload_title(&row.workload));
        format!("{ratio:.2} × baseline: {} -j {} on {kind}, {title}", work.trim_end(), row.threads)
    };
    [summary].into_iter().chain(regressed.take(MOST_NAMED).map(name)).collect()
}
