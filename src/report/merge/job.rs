//! Which job a report is a shard of, as told by the command in its `run.json`.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::batch::Shard;

/// Flags that change no row of `answers.csv`, and so may differ between shards.
const WITHOUT_EFFECT_ON_ROWS: [&str; 8] = [
    "--shard",
    "--out",
    "--html",
    "--threads",
    "--kernel",
    "--quiet",
    "--format",
    "--write-answers",
];
/// Flags whose whole effect is the list of inputs.
const CHOOSING_INPUTS: [&str; 5] = [PATHS, "--files-from", "--null", "--include", "--exclude"];
const PATHS: &str = "PATH";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum JobKind {
    Run,
    Solve,
}

/// A flag's long name, or a positional argument's name in the help, and its values.
pub type Setting = (String, Vec<String>);

/// A `run` or `solve` command, with its defaults filled in.
pub struct ParsedCommand {
    pub kind: JobKind,
    pub shard: Option<Shard>,
    pub settings: Vec<Setting>,
}

/// Equal for the shards of one job.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Job {
    pub kind: JobKind,
    pub shards: u64,
    settings: BTreeMap<String, Vec<String>>,
    /// Stands for the names of all the inputs.
    fingerprint: Option<String>,
}

impl Job {
    pub fn new(kind: JobKind, shards: u64, settings: Vec<Setting>) -> Self {
        let mut settings = BTreeMap::from_iter(settings);
        settings.retain(|flag, _| !WITHOUT_EFFECT_ON_ROWS.contains(&flag.as_str()));
        // Inputs are sorted, so the order in which they were typed does not matter.
        settings.entry(PATHS.into()).and_modify(|paths| paths.sort());
        Self { kind, shards, settings, fingerprint: None }
    }

    /// Compares the inputs that were found, in place of the way that they were asked for.
    pub fn identify_inputs_by(&mut self, fingerprint: &str) {
        self.settings.retain(|flag, _| !CHOOSING_INPUTS.contains(&flag.as_str()));
        self.fingerprint = Some(fingerprint.into());
    }

    pub fn paths(&self) -> &[String] {
        self.settings.get(PATHS).map_or(&[], Vec::as_slice)
    }

    /// One way in which this job is not `other`, which is that of the shard `other_name`.
    pub fn difference(&self, other: &Self, other_name: &str) -> Option<String> {
        let contrast = |what: &str, ours: String, theirs: String| {
            Some(format!("{what} is {ours}, but {theirs} in {other_name}"))
        };
        let mut flags = self.settings.keys().chain(other.settings.keys());
        if self.kind != other.kind {
            contrast("the command", self.kind.name().into(), other.kind.name().into())
        } else if self.shards != other.shards {
            contrast("the number of shards", self.shards.to_string(), other.shards.to_string())
        } else if let Some(flag) =
            flags.find(|&flag| self.settings.get(flag) != other.settings.get(flag))
        {
            contrast(flag, self.shown_values(flag), other.shown_values(flag))
        } else if self.fingerprint != other.fingerprint {
            Some(format!("it found other input files than {other_name} did"))
        } else {
            None
        }
    }

    fn shown_values(&self, flag: &str) -> String {
        match self.settings.get(flag).map(Vec::as_slice) {
            None => "not given".into(),
            Some([first, _, _, _, ..]) => format!("{first} …"),
            Some(values) => values.iter().join(" "),
        }
    }
}

impl JobKind {
    fn name(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Solve => "solve",
        }
    }
}
