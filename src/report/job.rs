//! A job as `run.json` records it: all that its rows depend on, by which `merge` knows its shards.

use flate2::Crc;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::batch::{Input, Numbers, Shard};
use crate::generate::Recipe;
use crate::puzzle::PuzzleKind;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = "struct Job")]
pub struct JobRecord {
    #[serde(flatten)]
    pub cases: JobCases,
    pub verify: bool,
    pub shard: Option<Shard>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(tag = "command", rename_all = "lowercase")]
pub enum JobCases {
    Run { recipes: Vec<RecipeRecord>, first_case: u64, last_case: u64 },
    Solve { puzzle: Option<PuzzleKind>, inputs: Option<InputsRecord> },
}

/// The values of the flags that describe generated puzzles, with the defaults filled in.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct RecipeRecord {
    pub puzzle: PuzzleKind,
    seed: u64,
    size: Vec<[u64; 2]>,
    balls: Vec<[u64; 2]>,
    steps: Vec<[u64; 2]>,
    max_value: u64,
    shapes: Vec<String>,
}

/// The inputs of all the shards.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct InputsRecord {
    files: u64,
    bytes: u64,
    /// Of each one's name and size.
    crc32: u32,
}

impl JobCases {
    /// `numbers` are those of the whole job.
    pub fn generated(recipes: &[Recipe], numbers: Numbers) -> Self {
        let record = |recipe: &Recipe| {
            let [size, balls, steps] = [0, 1, 2].map(|index| {
                let ranges = recipe.choices().get(index).into_iter().flat_map(|list| list.ranges());
                ranges.map(|range| [*range.start(), *range.end()]).collect()
            });
            let (puzzle, seed, max_value) = (recipe.kind(), recipe.seed, recipe.max_value());
            let shapes = recipe.shape_names().map(String::from).collect();
            RecipeRecord { puzzle, seed, size, balls, steps, max_value, shapes }
        };
        let (first_case, last_case) = numbers.range().into_inner();
        Self::Run { recipes: recipes.iter().map(record).collect(), first_case, last_case }
    }
}

impl InputsRecord {
    pub fn of(inputs: &[Input]) -> Self {
        let mut checksum = Crc::new();
        let mut bytes = 0_u64;
        for input in inputs {
            let length = input.stored_length().unwrap_or(0);
            checksum.update(format!("{}\n{length}\n", input.name()).as_bytes());
            bytes = bytes.saturating_add(length);
        }
        Self { files: inputs.len() as u64, bytes, crc32: checksum.sum() }
    }
}

impl JobRecord {
    /// Describes one difference between this job and `other`, whose folder is `other_name`. Two
    /// shards of one job have none.
    pub fn difference(&self, other: &Self, other_name: &str) -> Option<String> {
        let comparable = |job: &Self| {
            let mut value = serde_json::to_value(job).unwrap_or_default();
            value["shard"] = job.shard.map(|shard| shard.parts).into();
            value
        };
        let [ours, theirs] = [self, other].map(comparable);
        let (field, ours, theirs) = first_difference("job", &ours, &theirs)?;
        let what = match field {
            "inputs" | "files" | "bytes" | "crc32" => {
                return Some(format!(
                    "it found other input files, or other sizes, than {other_name}"
                ));
            }
            "recipes" => return Some(format!("it is of other puzzles than {other_name}")),
            "shard" => "the number of shards",
            other => other,
        };
        Some(format!("{what} is {ours}, but {theirs} in {other_name}"))
    }
}

/// The innermost field that differs, and its two values.
fn first_difference<'a>(
    field: &'a str,
    ours: &'a Value,
    theirs: &'a Value,
) -> Option<(&'a str, &'a Value, &'a Value)> {
    let inner = match (ours, theirs) {
        _ if ours == theirs => return None,
        (Value::Object(ours), Value::Object(theirs)) => {
            ours.iter().find_map(|(field, ours)| first_difference(field, ours, theirs.get(field)?))
        }
        (Value::Array(ours), Value::Array(theirs))
            if ours.first().is_some_and(Value::is_object) =>
        {
            ours.iter().zip(theirs).find_map(|(ours, theirs)| first_difference(field, ours, theirs))
        }
        _ => None,
    };
    inner.or(Some((field, ours, theirs)))
}
