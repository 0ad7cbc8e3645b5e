//! One shard's folder of reports.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::job::{Job, ParsedCommand};
use crate::report::folder::RUN_INFO;
use crate::report::run_info::RunInfo;
use crate::support::printable;
use crate::support::staged::partial_path;

pub struct ShardReport {
    pub folder: PathBuf,
    /// The folder, as messages show it.
    pub name: String,
    pub run_info: RunInfo,
    pub job: Job,
    /// From 1.
    pub part: u64,
}

impl ShardReport {
    /// Fails unless the folder holds the finished reports of a shard.
    pub fn open(folder: &Path, parse: impl Fn(&str) -> Option<ParsedCommand>) -> Result<Self> {
        let name = printable::path(folder);
        ensure!(folder.is_dir(), "{name}: no such folder; expected the --out of a shard");
        let path = folder.join(RUN_INFO);
        let interrupted = || anyhow!("{name}: this shard was interrupted; run it again");
        // A finished run removes these, so any whole report beside them is of an earlier run.
        ensure!(!partial_path(&path).exists(), interrupted());
        let text = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!(
                    "{name}: holds no {RUN_INFO}; it is not a shard's --out, or the shard did not finish"
                )
            }
            text => text.with_context(|| printable::path(&path))?,
        };
        let run_info: RunInfo =
            serde_json::from_slice(&text).with_context(|| printable::path(&path))?;
        ensure!(!run_info.interrupted, interrupted());

        let Some(ParsedCommand { kind, shard, settings }) = parse(&run_info.command) else {
            bail!("{name}: is not a report of `shark run` or `shark solve`")
        };
        let Some(shard) = shard else {
            bail!("{name}: is not a shard, as it was run without --shard")
        };
        let job = Job::new(kind, shard.parts, settings);
        Ok(Self { folder: folder.into(), name, run_info, job, part: shard.part })
    }
}
