//! What a reader needs beside the tables: what the columns mean, and what was cut short.

use itertools::Itertools;

use super::wording::{has_several_backends, runner_name, workload_title};
use crate::bench::counters::CountedBy;
use crate::bench::row::{Pairing, Row, by_workload};
use crate::bench::task::BenchStage;
use crate::puzzle::Kernel;
use crate::support::printable::{duration, escaped};

pub fn notes(rows: &[Row]) -> Vec<String> {
    let mut notes = legend(rows);
    notes.extend(shortened_inputs(rows));
    notes.extend(shortened_reference(rows));
    notes.extend(external_programs(rows));
    notes.extend(counting(rows));
    notes
}

/// For each row that failed, where and how.
pub fn failures(rows: &[Row]) -> Vec<String> {
    let describe = |row: &Row, among: &[Row]| {
        let (name, failure) = match (&row.figures, &row.pairing) {
            (Err(failure), _) => (runner_name(row, among), failure),
            (_, Some(Pairing { other, ratio: Err(failure), .. })) => {
                (escaped(other.as_bytes()), failure)
            }
            _ => return None,
        };
        Some(format!(
            "{}: {} {} on {}, {}: {}",
            failure.verdict,
            row.stage().name(),
            name,
            row.workload.kind,
            workload_title(&row.workload),
            escaped(failure.message.as_bytes())
        ))
    };
    let of_workload =
        |among| Vec::from_iter(<[Row]>::iter(among).filter_map(|row| describe(row, among)));
    by_workload(rows).flat_map(of_workload).unique().collect()
}

fn legend(rows: &[Row]) -> Vec<String> {
    let mut notes = vec![
        "Times are for one puzzle, and ± is their noise. A speed-up is over scalar, or else over \
         the slowest of the same stage and threads (-j)."
            .to_owned(),
    ];
    if !rows.iter().map(|row| row.threads).all_equal() {
        notes.push("Efficiency is 100% when each added thread does as much as the first.".into());
    }
    if has_several_backends(rows) {
        notes.push("Vector code is named by its back end.".into());
    } else if let Some(backend) = rows.iter().find_map(Row::backend_used) {
        notes.push(format!("Vector code ran on the {backend} back end."));
    }
    if rows.iter().any(|row| row.ratio().is_some()) {
        notes.push("A ratio is the row's time over the other's, with its 95% interval.".into());
    }
    let is_renamed = |among: &[Row]| {
        among.iter().any(|row| row.task().is_some() && runner_name(row, among).contains('→'))
    };
    if by_workload(rows).any(is_renamed) {
        notes.push("A→B: kernel A was asked for, and B did the work.".into());
    }
    notes
}

fn shortened_inputs(rows: &[Row]) -> impl Iterator<Item = String> {
    let cut_short = rows.iter().map(|row| &row.workload).filter(|workload| workload.is_cut_short);
    let paths = cut_short.map(|workload| &workload.shape).unique();
    paths.map(|path| format!("{path} is too large to hold, so only its first puzzles were read."))
}

fn shortened_reference(rows: &[Row]) -> Vec<String> {
    let is_reference = |row: &&Row| row.kernel() == Some(Kernel::Reference);
    let is_shortened = |among: &[Row]| {
        among.iter().filter(is_reference).any(|reference| {
            among.iter().any(|row| row.threads == reference.threads && row.batch > reference.batch)
        })
    };
    let mut notes = Vec::new();
    if by_workload(rows).any(is_shortened) {
        notes.push(
            "On large batches, reference took only the first puzzles. Speed-ups compare the time \
             for a unit of work."
                .into(),
        );
    }
    let was_left_out =
        |row: &Row| row.stage() == BenchStage::Solve && row.workload.is_past_reference;
    let lacks_reference = |among: &[Row]| {
        among.iter().any(was_left_out) && !among.iter().any(|row| is_reference(&row))
    };
    if by_workload(rows).any(lacks_reference) {
        notes.push("On puzzles this large, reference runs only if --kernel names it.".into());
    }
    notes
}

fn external_programs(rows: &[Row]) -> Vec<String> {
    let external = rows.iter().filter(|row| row.task().is_none()).collect_vec();
    if external.is_empty() {
        return Vec::new();
    }
    let mut notes = vec![
        "* An outside program: its times include process start and parsing, and any wait for a \
         core. shark's own rows start no process."
            .to_owned(),
    ];
    let start = |row: &&Row| {
        let name = runner_name(row, &[]);
        let cost = duration(row.start_cost?);
        Some(format!(
            "Starting {name} costs {cost}: its time on the smallest {}.",
            row.workload.kind
        ))
    };
    notes.extend(external.iter().filter_map(start).unique());
    notes
}

fn counting(rows: &[Row]) -> Option<String> {
    let source = match rows.iter().find_map(|row| row.counts)?.counted_by {
        CountedBy::Cpu => "the CPU. IPC is instructions for each cycle",
        CountedBy::Valgrind => {
            "Valgrind, which simulates a 32 KiB L1 and a 1 MiB LLC, and no cycles"
        }
    };
    Some(format!(
        "Counts are without set-up, on one thread, by {source}. L1, LLC and branch are misses: \
         in the first data cache, in the last cache, and of the branch predictor."
    ))
}
