//! Writes the reports of the whole job.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::join::{RowTotals, join};
use super::shard_set::ShardSet;
use crate::report::folder::Reports;
use crate::report::run_info::RunInfo;
use crate::support::paths::refuse_to_overwrite;

pub fn write(shards: &ShardSet, folder: &Path, with_page: bool) -> Result<RowTotals> {
    let shard_files = shards.0.iter().flat_map(|shard| Reports::paths(&shard.folder));
    refuse_to_overwrite(&Reports::paths(folder), shard_files)?;
    // A first pass finds a damaged shard before the folder is made, or a pipe gets half a report.
    join(shards, |_, _, _| Ok(()))?;

    let mut reports = Reports::create(folder, with_page)?;
    let totals = join(shards, |answers, timings, rows| reports.append(answers, timings, rows))?;
    let merging =
        RunInfo { rows: Some(totals.rows), ..RunInfo::of_this_process(1, Duration::ZERO) };
    reports.commit(&shards.describe_machines(merging))?;
    Ok(totals)
}
