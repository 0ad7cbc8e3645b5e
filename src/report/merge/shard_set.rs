//! Makes sure that some reports are all the shards of one job.

use std::collections::HashMap;
use std::path::PathBuf;

use itertools::Itertools;

use super::job::ParsedCommand;
use super::shard_report::ShardReport;
use crate::report::run_info::RunInfo;
use crate::support::printable::grouped;

const MOST_MISSING_NAMED: usize = 20;

/// Shards 1 to T of one job, in that order.
pub struct ShardSet(pub(super) Vec<ShardReport>);

impl ShardSet {
    /// `parse` reads the command in a `run.json`. The error has a line for each fault.
    pub fn open(
        folders: &[PathBuf],
        parse: impl Fn(&str) -> Option<ParsedCommand>,
    ) -> Result<Self, Vec<String>> {
        let open = |folder: &PathBuf| {
            ShardReport::open(folder, &parse).map_err(|error| format!("{error:#}"))
        };
        let (mut shards, mut faults): (Vec<_>, Vec<_>) =
            folders.iter().map(open).partition_result();
        // Reports from before there were fingerprints can be compared only by their commands.
        if shards.iter().all(|shard| shard.run_info.inputs.is_some()) {
            for shard in &mut shards {
                if let Some(inputs) = &shard.run_info.inputs {
                    shard.job.identify_inputs_by(&inputs.fingerprint);
                }
            }
        }
        shards.sort_by_key(|shard| shard.part);
        faults.extend(remove_foreign(&mut shards));
        faults.extend(repeated(&shards));
        faults.extend(missing(&shards));
        if faults.is_empty() { Ok(Self(shards)) } else { Err(faults) }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// `merging` with the shards' machines in place of its own, as the timings are theirs.
    pub(super) fn describe_machines(&self, merging: RunInfo) -> RunInfo {
        let runs = || self.0.iter().map(|shard| &shard.run_info);
        let listed = |field: fn(&RunInfo) -> &String| runs().map(field).unique().join("; ");
        RunInfo {
            cpu: listed(|run| &run.cpu),
            simd: listed(|run| &run.simd),
            os: listed(|run| &run.os),
            threads: runs().map(|run| run.threads).fold(0, usize::saturating_add),
            wall_ns: runs().map(|run| run.wall_ns).max().unwrap_or(0),
            ..merging
        }
    }
}

/// The job is the one that most of the shards belong to.
fn remove_foreign(shards: &mut Vec<ShardReport>) -> Vec<String> {
    let counts: HashMap<_, usize> = shards.iter().map(|shard| &shard.job).counts();
    // Of equal counts the last wins, so this takes the lowest shard's job.
    let Some(usual) = shards.iter().rev().max_by_key(|shard| counts[&shard.job]) else {
        return Vec::new();
    };
    let job = usual.job.clone();
    let usual_name = usual.name.clone();
    let mut faults = Vec::new();
    shards.retain(|shard| {
        let difference = shard.job.difference(&job, &usual_name);
        faults.extend(
            difference.iter().map(|how| format!("{}: is from another job: {how}", shard.name)),
        );
        difference.is_none()
    });
    faults
}

fn repeated(shards: &[ShardReport]) -> impl Iterator<Item = String> {
    shards.chunk_by(|a, b| a.part == b.part).filter(|same| same.len() > 1).map(|same| {
        let names = same.iter().map(|shard| &shard.name).join(" and ");
        format!("shard {}/{} is repeated: in {names}", same[0].part, same[0].job.shards)
    })
}

fn missing(shards: &[ShardReport]) -> Option<String> {
    let total = shards.first()?.job.shards;
    let present: Vec<u64> = shards.iter().map(|shard| shard.part).dedup().collect();
    let absent = (1..=total).filter(|part| present.binary_search(part).is_err());
    let named = absent.take(MOST_MISSING_NAMED).map(|part| format!("{part}/{total}")).join(", ");
    match total - present.len() as u64 {
        0 => None,
        1 => Some(format!("shard {named} is missing")),
        count if count <= MOST_MISSING_NAMED as u64 => Some(format!("shards {named} are missing")),
        count => Some(format!("{} shards are missing, among them {named}", grouped(count))),
    }
}
