//! Makes sure that some folders of reports are all the shards of one job, and are whole.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;

use crate::batch::Shard;
use crate::report::files::{ANSWERS, RUN_INFO, SKIPPED, TIMINGS};
use crate::report::job::JobRecord;
use crate::report::run_info::RunInfo;
use crate::support::output::{BOM, Checksum, partial_name};
use crate::support::printable::{self, grouped};

const MOST_MISSING_NAMED: usize = 20;

/// What the command in a report of version 0.1.0 says, which recorded no job.
#[derive(Clone)]
pub struct ReleasedCommand {
    pub job: JobRecord,
    /// The paths of `solve`, sorted.
    pub paths: Vec<String>,
    /// Its flags that choose inputs, in a form that is only compared.
    pub input_flags: String,
    pub has_list: bool,
}

pub struct ShardReport {
    pub folder: PathBuf,
    /// The folder, as messages show it.
    pub name: String,
    pub run_info: RunInfo,
    pub job: JobRecord,
    pub shard: Shard,
    pub released: Option<ReleasedCommand>,
}

impl ShardReport {
    /// Fails unless the folder holds the finished reports of a shard.
    fn open(folder: &Path, parse: impl Fn(&str) -> Option<ReleasedCommand>) -> Result<Self> {
        let name = printable::path(folder);
        ensure!(folder.is_dir(), "{name}: no such folder; expected the --out of a shard");
        let path = folder.join(RUN_INFO.name);
        let interrupted = || anyhow!("{name}: this shard was interrupted; run it again");
        // A finished run removes the `.partial` files. If they are there, any complete report
        // beside them is from an earlier run.
        ensure!(!folder.join(partial_name(RUN_INFO.name)).exists(), interrupted());
        let run_info = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => bail!(
                "{name}: holds no run.json; it is not a shard's --out, or the shard did not finish"
            ),
            text => text.map_err(Into::into).and_then(|text| RunInfo::from_json(&text)),
        };
        let run_info = run_info.with_context(|| printable::path(&path))?;
        ensure!(!run_info.interrupted, interrupted());

        let is_released = run_info.job.is_none() && run_info.reports.is_empty();
        let released = is_released.then(|| parse(&run_info.command)).flatten();
        let job = run_info.job.as_ref().or(released.as_ref().map(|command| &command.job));
        let Some(job) = job.cloned() else {
            bail!("{name}: is not a report of `shark run` or `shark solve`")
        };
        let Some(shard) = job.shard.filter(|shard| (1..=shard.parts).contains(&shard.part)) else {
            bail!("{name}: is not a shard, as it was run without --shard")
        };
        let report = Self { folder: folder.into(), name, run_info, job, shard, released };
        if !is_released {
            let skipped = report.run_info.skipped.map(|_| SKIPPED);
            let mut tables = [ANSWERS, TIMINGS].into_iter().chain(skipped);
            tables.try_for_each(|table| report.check(table.name))?;
        }
        Ok(report)
    }

    fn check(&self, table: &str) -> Result<()> {
        let path = self.folder.join(table);
        let name = printable::path(&path);
        let found = checksum_of(&path).with_context(|| name.clone())?;
        let Some(recorded) = self.run_info.reports.get(table) else {
            bail!("{name}: is not described by its run.json")
        };
        let how = if found.bytes == recorded.bytes {
            "its checksum differs".into()
        } else {
            format!("it has {} bytes, expected {}", grouped(found.bytes), grouped(recorded.bytes))
        };
        ensure!(found == *recorded, "{name}: is not the report that its run.json describes: {how}");
        Ok(())
    }

    /// One way in which it is of another job than `other`.
    fn difference(&self, other: &Self) -> Option<String> {
        let has_same_inputs = match (&self.released, &other.released) {
            (None, None) => true,
            (Some(ours), Some(theirs)) => match (&self.run_info.inputs, &other.run_info.inputs) {
                (Some(ours), Some(theirs)) => ours.fingerprint == theirs.fingerprint,
                _ => ours.paths == theirs.paths && ours.input_flags == theirs.input_flags,
            },
            _ => return Some(format!("only one of it and {} is from version 0.1.0", other.name)),
        };
        let other_inputs = || format!("it found other input files than {}", other.name);
        self.job
            .difference(&other.job, &other.name)
            .or_else(|| (!has_same_inputs).then(other_inputs))
    }
}

fn checksum_of(path: &Path) -> io::Result<Checksum> {
    let mut file = BufReader::with_capacity(128 << 10, File::open(path)?);
    if file.fill_buf()?.starts_with(BOM) {
        file.consume(BOM.len());
    }
    let mut crc = flate2::CrcWriter::new(io::sink());
    let bytes = io::copy(&mut file, &mut crc)?;
    Ok(Checksum { bytes, crc32: crc.crc().sum() })
}

/// Shards 1 to T of one job, in that order.
pub struct ShardSet(pub Vec<ShardReport>);

impl ShardSet {
    /// `parse` reads the command in a `run.json` that has no job. The error has a line for each fault.
    pub fn open(
        folders: &[PathBuf],
        parse: impl Fn(&str) -> Option<ReleasedCommand>,
    ) -> Result<Self, Vec<String>> {
        let open = |folder: &PathBuf| {
            ShardReport::open(folder, &parse).map_err(|error| format!("{error:#}"))
        };
        let (mut shards, mut faults): (Vec<_>, Vec<_>) =
            folders.iter().map(open).partition_result();
        shards.sort_by_key(|report| report.shard.part);
        faults.extend(remove_other_jobs(&mut shards));
        faults.extend(repeated(&shards));
        // Report missing shards only if every folder was usable, or a faulty one would be reported
        // twice.
        faults.extend(missing(&shards).filter(|_| shards.len() == folders.len()));
        if faults.is_empty() { Ok(Self(shards)) } else { Err(faults) }
    }

    /// The `run.json` of the merged report: that of the `merging` command, with the shards' job,
    /// machines and times.
    pub(super) fn describe(&self, merging: RunInfo) -> RunInfo {
        let runs = || self.0.iter().map(|shard| &shard.run_info);
        let listed = |field: fn(&RunInfo) -> &String| runs().map(field).unique().join("; ");
        RunInfo {
            cpu: listed(|run| &run.cpu),
            simd: listed(|run| &run.simd),
            os: listed(|run| &run.os),
            threads: runs().map(|run| run.threads).fold(0, usize::saturating_add),
            wall_ns: runs().map(|run| run.wall_ns).max().unwrap_or(0),
            job: Some(JobRecord { shard: None, ..self.0[0].job.clone() }),
            ..merging
        }
    }
}

/// Keeps the shards of the job that most of them belong to, and returns a fault for each other one.
fn remove_other_jobs(shards: &mut Vec<ShardReport>) -> Vec<String> {
    let mut jobs: Vec<Vec<ShardReport>> = Vec::new();
    for shard in shards.drain(..) {
        match jobs.iter_mut().find(|job| shard.difference(&job[0]).is_none()) {
            Some(job) => job.push(shard),
            None => jobs.push(vec![shard]),
        }
    }
    // The sort keeps the order of equal counts, so of those the lowest shard's job is taken.
    jobs.sort_by_key(|job| std::cmp::Reverse(job.len()));
    let mut jobs = jobs.into_iter();
    *shards = jobs.next().unwrap_or_default();
    let fault = |shard: ShardReport| {
        Some(format!("{}: is from another job: {}", shard.name, shard.difference(&shards[0])?))
    };
    jobs.flatten().filter_map(fault).collect()
}

fn repeated(shards: &[ShardReport]) -> impl Iterator<Item = String> {
    shards.chunk_by(|a, b| a.shard == b.shard).filter(|same| same.len() > 1).map(|same| {
        let names = same.iter().map(|shard| &shard.name).join(" and ");
        format!("shard {} is repeated: in {names}", same[0].shard)
    })
}

fn missing(shards: &[ShardReport]) -> Option<String> {
    let total = shards.first()?.shard.parts;
    let present: Vec<u64> = shards.iter().map(|report| report.shard.part).dedup().collect();
    let absent = (1..=total).filter(|part| present.binary_search(part).is_err());
    let named = absent.take(MOST_MISSING_NAMED).map(|part| format!("{part}/{total}")).join(", ");
    match total - present.len() as u64 {
        0 => None,
        1 => Some(format!("shard {named} is missing")),
        count if count <= MOST_MISSING_NAMED as u64 => Some(format!("shards {named} are missing")),
        count => Some(format!("{} shards are missing, among them {named}", grouped(count))),
    }
}
