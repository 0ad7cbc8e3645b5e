//! `run.json`: the command and the machine that a report came from.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::input_record::InputRecord;
use super::job::JobRecord;
use crate::batch::StageTimes;
use crate::simd::Backend;
use crate::support::output::{BOM, Checksum};
use crate::support::shell_words;

/// Fields that a file lacks are left empty, so that one from any release opens.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct RunInfo {
    pub format: u32,
    pub command: String,
    pub version: String,
    /// When it ended, in UTC.
    pub date: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rustc: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub cpu: String,
    pub simd: String,
    pub os: String,
    pub threads: usize,
    pub wall_ns: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stages_ns: Option<StageTimes>,
    pub interrupted: bool,
    /// The number of rows in `answers.csv`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<u64>,
    /// The rows of `skipped.csv`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<JobRecord>,
    /// By the name of each CSV file.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub reports: BTreeMap<String, Checksum>,
    /// Only a shard of `solve` has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inputs: Option<InputRecord>,
}

impl RunInfo {
    pub fn of_this_process(threads: usize, wall: Duration) -> Self {
        Self {
            format: 1,
            command: shell_words::command(
                ["shark".into()].into_iter().chain(std::env::args_os().skip(1)),
            ),
            version: env!("CARGO_PKG_VERSION").into(),
            date: humantime::format_rfc3339_seconds(SystemTime::now().max(UNIX_EPOCH)).to_string(),
            rustc: option_env!("SHARK_RUSTC").map(String::from),
            commit: option_env!("SHARK_COMMIT").map(String::from),
            cpu: cpu_name(),
            simd: Backend::chosen().name().into(),
            os: std::env::consts::OS.into(),
            threads,
            wall_ns: wall.as_nanos() as u64,
            ..Self::default()
        }
    }

    pub fn from_json(text: &[u8]) -> Result<Self> {
        Ok(serde_json::from_slice(text.strip_prefix(BOM).unwrap_or(text))?)
    }

    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }
}

/// With family and model, as virtual machines give whole generations one name.
pub fn cpu_name() -> String {
    let lines = File::open("/proc/cpuinfo")
        .into_iter()
        .flat_map(|file| BufReader::new(file).lines().map_while(Result::ok));
    let first_core: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let field = |name: &str| {
        let mut fields = first_core.iter().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    let name = field("model name").unwrap_or(std::env::consts::ARCH);
    match (field("cpu family"), field("model")) {
        (Some(family), Some(model)) => format!("{name} (family {family}, model {model})"),
        _ => name.into(),
    }
}
