//! Merges the shards' rows into one order, and writes the reports of the whole job.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::order::{RowKey, RowOrder};
use super::shard_set::{ShardReport, ShardSet};
use super::table_reader::TableReader;
use crate::batch::inputs::natural;
use crate::report::files::{ANSWERS, RUN_INFO, SKIPPED, TIMINGS};
use crate::report::folder::{ReportChoice, Reports};
use crate::report::input_record::SkippedRow;
use crate::report::run_info::RunInfo;
use crate::support::output::refuse_to_overwrite;
use crate::support::printable::{self, counted, grouped};

const ROWS_PER_PIECE: u64 = 2_048;
/// For reading all the shards' files.
const BUFFER_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct RowTotals {
    pub rows: u64,
    /// Those whose status is not `ok`.
    pub faulty: u64,
}

pub fn write(shards: &ShardSet, choice: ReportChoice<'_>) -> Result<RowTotals> {
    let names = [ANSWERS, TIMINGS, RUN_INFO].map(|output| output.name);
    let shard_files = shards.0.iter().flat_map(|shard| names.map(|name| shard.folder.join(name)));
    refuse_to_overwrite(&names.map(|name| choice.folder.join(name)), shard_files)?;
    // Reports of version 0.1.0 have no checksums, so a dry run finds any damage before writing.
    if shards.0[0].released.is_some() {
        join(shards, |_, _, _| Ok(()))?;
    }
    let with_skipped = shards.0[0].run_info.skipped.is_some();
    let skipped = if with_skipped { skipped_by_any(shards)? } else { Vec::new() };

    let mut reports = Reports::create(ReportChoice { with_skipped, ..choice })?;
    let totals = join(shards, |answers, timings, rows| reports.append(answers, timings, rows))?;
    reports.commit(shards.describe(RunInfo::of_this_process(1, Duration::ZERO)), &skipped)?;
    Ok(totals)
}

/// Every shard lists what the search skipped, and those of its own inputs that held no puzzle.
fn skipped_by_any(shards: &ShardSet) -> Result<Vec<SkippedRow>> {
    let mut all = std::collections::BTreeSet::<SkippedRow>::new();
    for shard in &shards.0 {
        let path = shard.folder.join(SKIPPED.name);
        let read = || csv::Reader::from_path(&path)?.deserialize().collect::<Result<Vec<_>, _>>();
        all.extend(read().with_context(|| printable::path(&path))?);
    }
    let mut all = Vec::from_iter(all);
    natural::sort(&mut all, |row| row.path.as_bytes());
    Ok(all)
}

/// Hands `append` the job's rows a piece at a time: those of `answers.csv`, those of `timings.csv`,
/// and how many the first are. Fails at the first sign that a shard's files are not whole.
fn join(
    shards: &ShardSet,
    mut append: impl FnMut(&[u8], &[u8], u64) -> Result<()>,
) -> Result<RowTotals> {
    let open = |shard| ShardRows::open(shard, shards);
    let mut sources = shards.0.iter().map(open).collect::<Result<Vec<_>>>()?;
    // Holds the key of each shard's present row, with the least on top.
    let mut waiting = BinaryHeap::new();
    for (index, source) in sources.iter_mut().enumerate() {
        waiting.extend(source.advance()?.map(|key| Reverse((key, index))));
    }
    refuse_copies(shards, waiting.iter().map(|Reverse((_, index))| &sources[*index].answers))?;
    let mut totals = RowTotals::default();
    let (mut answers, mut timings) = (Vec::new(), Vec::new());
    while !waiting.is_empty() {
        let mut rows = 0;
        while rows < ROWS_PER_PIECE
            && let Some(Reverse((_, index))) = waiting.pop()
        {
            let source = &mut sources[index];
            answers.extend_from_slice(&source.answers.row);
            if source.is_solved {
                timings.extend_from_slice(&source.timings.row);
            }
            rows += 1;
            totals.faulty += u64::from(!source.answers.row.ends_with(b",ok,\n"));
            waiting.extend(source.advance()?.map(|key| Reverse((key, index))));
        }
        totals.rows += rows;
        append(&answers, &timings, rows)?;
        answers.clear();
        timings.clear();
    }
    Ok(totals)
}

/// Version 0.1.0 recorded no checksums, so one shard's files may have been copied over another's.
/// That shows as two shards with the same first case. The check is left out where the job's paths
/// could name one file twice.
fn refuse_copies<'a>(
    shards: &ShardSet,
    tables: impl Iterator<Item = &'a TableReader>,
) -> Result<()> {
    let Some(command) = shards.0[0].released.as_ref().filter(|command| !command.has_list) else {
        return Ok(());
    };
    let may_repeat = command.paths.windows(2).any(|pair| pair[1].starts_with(&pair[0]));
    let mut first_cases = HashMap::new();
    for table in tables.filter(|_| !may_repeat) {
        let (case, _) = table.split_case();
        if let Some(other) = first_cases.insert(case, &table.name) {
            bail!("{} comes twice: in {other} and {}", printable::escaped(case), table.name);
        }
    }
    Ok(())
}

/// One shard's two tables, read in step.
struct ShardRows<'a> {
    answers: TableReader,
    timings: TableReader,
    /// Only a solved case has a row in `timings.csv`.
    is_solved: bool,
    order: RowOrder<'a>,
    rows_read: u64,
    rows_written: Option<u64>,
}

impl<'a> ShardRows<'a> {
    fn open(shard: &'a ShardReport, all: &ShardSet) -> Result<Self> {
        let buffer_bytes = (BUFFER_BYTES / all.0.len()).clamp(8 << 10, 128 << 10);
        Ok(Self {
            answers: TableReader::open(&shard.folder, ANSWERS, buffer_bytes)?,
            timings: TableReader::open(&shard.folder, TIMINGS, buffer_bytes)?,
            is_solved: false,
            order: RowOrder::of(shard, all),
            rows_read: 0,
            rows_written: shard.run_info.rows,
        })
    }

    /// Reads the next case. Returns the key that it sorts by, or `None` after the last.
    fn advance(&mut self) -> Result<Option<RowKey>> {
        if !self.answers.advance()? {
            return self.check_end().map(|()| None);
        }
        self.rows_read += 1;
        let (case, rest) = self.answers.split_case();
        let key = self.order.next_key(case).with_context(|| {
            let (name, case) = (&self.answers.name, printable::excerpt(case));
            format!("{name}: has a row for {case}, which its shard did not write there")
        })?;
        // An unsolved case has an empty `puzzle` column, and no row in `timings.csv`.
        self.is_solved = !rest.starts_with(b",,");
        if self.is_solved {
            let is_timed = self.timings.advance()? && self.timings.split_case().0 == case;
            ensure!(is_timed, self.disagreement());
        }
        Ok(Some(key))
    }

    fn check_end(&mut self) -> Result<()> {
        let name = &self.answers.name;
        if let Some(written) = self.rows_written {
            let found = counted(grouped(self.rows_read), "row");
            let written_rows = grouped(written);
            ensure!(
                self.rows_read == written,
                "{name}: has {found}, but its shard wrote {written_rows}"
            );
        }
        ensure!(self.order.has_ended(), "{name}: lacks the last cases of its shard");
        ensure!(!self.timings.advance()?, self.disagreement());
        Ok(())
    }

    fn disagreement(&self) -> String {
        format!("{} and {} do not list the same cases", self.answers.name, self.timings.name)
    }
}
