//! Merges the shards' rows into one order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use anyhow::{Context, Result, ensure};
use csv::{Reader, StringRecord, Writer};
use serde::Serialize;

use super::order::RowOrder;
use super::shard_report::ShardReport;
use super::shard_set::ShardSet;
use super::table_reader::TableReader;
use crate::report::answers::{ANSWER_COLUMN, AnswerRow, CASE_COLUMN, STATUS_COLUMN};
use crate::report::folder::{ANSWERS, TIMINGS};
use crate::report::rows;
use crate::report::timings::TimingRow;
use crate::support::printable::{counted, grouped};

const ROWS_PER_PIECE: u64 = 1_024;

#[derive(Default)]
pub struct RowTotals {
    pub rows: u64,
    /// Those whose status is not `ok`.
    pub faulty: u64,
}

/// Hands `append` the job's rows a piece at a time: those of `answers.csv`, those of `timings.csv`,
/// and how many the first are. Fails at the first sign that a shard's files are not whole.
pub fn join(
    shards: &ShardSet,
    mut append: impl FnMut(&[u8], &[u8], u64) -> Result<()>,
) -> Result<RowTotals> {
    let all_have_records = shards.0.iter().all(|shard| shard.run_info.inputs.is_some());
    let open = |shard| ShardRows::open(shard, RowOrder::of(shard, all_have_records));
    let mut sources = shards.0.iter().map(open).collect::<Result<Vec<_>>>()?;

    // Holds the key of each shard's present row, with the least on top.
    let mut waiting = BinaryHeap::new();
    for (index, source) in sources.iter_mut().enumerate() {
        waiting.extend(source.advance()?.map(|key| Reverse((key, index))));
    }
    let mut totals = RowTotals::default();
    while !waiting.is_empty() {
        let mut answers = Writer::from_writer(Vec::new());
        let mut timings = Writer::from_writer(Vec::new());
        let mut rows = 0;
        while rows < ROWS_PER_PIECE
            && let Some(Reverse((_, index))) = waiting.pop()
        {
            let source = &mut sources[index];
            answers.write_byte_record(source.answers.row.as_byte_record())?;
            if source.is_solved() {
                timings.write_byte_record(source.timings.row.as_byte_record())?;
            }
            rows += 1;
            totals.faulty += u64::from(&source.answers.row[STATUS_COLUMN] != "ok");
            waiting.extend(source.advance()?.map(|key| Reverse((key, index))));
        }
        totals.rows += rows;
        append(&answers.into_inner()?, &timings.into_inner()?, rows)?;
    }
    Ok(totals)
}

/// One shard's two tables, read in step.
struct ShardRows<'a> {
    answers: TableReader,
    timings: TableReader,
    order: RowOrder<'a>,
    rows_read: u64,
    rows_written: Option<u64>,
}

impl<'a> ShardRows<'a> {
    fn open(shard: &ShardReport, order: RowOrder<'a>) -> Result<Self> {
        Ok(Self {
            answers: TableReader::open(shard.folder.join(ANSWERS), &header::<AnswerRow<'_>>()?)?,
            timings: TableReader::open(shard.folder.join(TIMINGS), &header::<TimingRow<'_>>()?)?,
            order,
            rows_read: 0,
            rows_written: shard.run_info.rows,
        })
    }

    /// Only a solved case has a row in `timings.csv`.
    fn is_solved(&self) -> bool {
        !self.answers.row[ANSWER_COLUMN].is_empty()
    }

    /// Reads the next case. Returns the key that it sorts by, or `None` after the last.
    fn advance(&mut self) -> Result<Option<Vec<u8>>> {
        if !self.answers.advance()? {
            return self.check_end().map(|()| None);
        }
        self.rows_read += 1;
        let case = &self.answers.row[CASE_COLUMN];
        let name = &self.answers.name;
        let key = self.order.next_key(case);
        let key = key.with_context(|| format!("{name}: has a row that its shard did not write"))?;
        if self.is_solved() {
            let is_timed = self.timings.advance()? && &self.timings.row[CASE_COLUMN] == case;
            ensure!(is_timed, self.disagreement());
        }
        Ok(Some(key))
    }

    fn check_end(&mut self) -> Result<()> {
        if let Some(written) = self.rows_written {
            ensure!(
                self.rows_read == written,
                "{}: has {}, but its shard wrote {}",
                self.answers.name,
                counted(grouped(self.rows_read), "row"),
                grouped(written)
            );
        }
        ensure!(!self.timings.advance()?, self.disagreement());
        Ok(())
    }

    fn disagreement(&self) -> String {
        format!("{} and {} do not list the same cases", self.answers.name, self.timings.name)
    }
}

fn header<Row: Serialize + Default>() -> Result<StringRecord> {
    Ok(Reader::from_reader(&rows::header::<Row>()?[..]).headers()?.clone())
}
