//! Where numbered cases come from, and the command in a manifest that says so.

use std::fmt;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::suite;
use crate::batch::Loader;
use crate::generate::{Dimension, RangeList, Recipe, case_name};
use crate::puzzle::{Puzzle, PuzzleKind, Workspace};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Random(Recipe),
    Suite(PuzzleKind),
    Files(PuzzleKind, Arc<[FileCase]>),
}

/// A puzzle from a user's file.
#[derive(PartialEq, Eq)]
pub struct FileCase {
    /// The file, as the spec names it.
    pub source: String,
    pub puzzle: Puzzle,
    /// Of its official text.
    pub checksum: u32,
}

impl FileCase {
    pub fn new(source: String, puzzle: Puzzle) -> Self {
        Self { checksum: checksum_of(puzzle.text().as_bytes()), source, puzzle }
    }
}

/// The CRC-32 that a manifest records for an input.
pub fn checksum_of(bytes: &[u8]) -> u32 {
    let mut checksum = flate2::Crc::new();
    checksum.update(bytes);
    checksum.sum()
}

impl fmt::Debug for FileCase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:08x}", self.checksum)
    }
}

impl Origin {
    pub fn kind(&self) -> PuzzleKind {
        match self {
            Self::Random(recipe) => recipe.kind(),
            Self::Suite(kind) | Self::Files(kind, _) => *kind,
        }
    }

    /// How many cases there are, if they come to an end.
    pub fn count(&self) -> Option<u64> {
        match self {
            Self::Random(_) => None,
            Self::Suite(kind) => Some(suite::cases(*kind).len() as u64),
            Self::Files(_, cases) => Some(cases.len() as u64),
        }
    }

    pub fn is_meant_to_have_one_answer(&self) -> bool {
        let is_constant = |shape| {
            matches!(
                (self.kind(), shape),
                (_, "all-zero" | "empty") | (PuzzleKind::Tornado, "all-max")
            )
        };
        matches!(self, Self::Random(recipe) if recipe.shape_names().all(is_constant))
    }

    /// About the most bytes in one case's input.
    pub fn longest_input(&self) -> u64 {
        let recipe = match self {
            Self::Random(recipe) => recipe,
            Self::Suite(kind) | Self::Files(kind, _) => &Recipe::new(*kind),
        };
        let header = recipe.largest_header();
        let body = self.kind().body(&header);
        // A ball's row and column go up to the grid's size.
        let digits_and_space = u64::from(recipe.max_value().max(header[0]).ilog10()) + 2;
        (body.rows as u64 + 1) * body.width as u64 * digits_and_space
    }

    /// The name of a case. In a group, the group's name comes first, so that no other has it.
    pub fn name(&self, group: &str, number: u64) -> String {
        let name = match self {
            Self::Random(_) | Self::Files(..) => case_name(self.kind(), number),
            Self::Suite(kind) => suite::case(*kind, number).name.clone(),
        };
        if group.is_empty() { name } else { format!("{group}-{name}") }
    }

    /// The number of the case that has this name.
    pub fn number_named(&self, group: &str, name: &str) -> Option<u64> {
        let has_the_name = |number: &u64| self.name(group, *number) == name;
        match self {
            Self::Suite(_) => (1..=self.count()?).find(has_the_name),
            _ => name.rsplit_once('-')?.1.parse().ok().filter(has_the_name),
        }
    }

    pub fn make(&self, number: u64, workspace: &mut Workspace) -> Puzzle {
        match self {
            Self::Random(recipe) => recipe.make(number, workspace),
            Self::Suite(kind) => suite::case(*kind, number).puzzle.clone(),
            Self::Files(_, cases) => cases[number as usize - 1].puzzle.clone(),
        }
    }

    /// Makes a case for a batch, once the batch has the memory for it.
    pub fn load(&self, number: u64, loader: &mut Loader) -> Puzzle {
        let Self::Random(recipe) = self else { return self.make(number, &mut loader.workspace) };
        let mut planned = recipe.plan(number);
        loader.reserve(planned.footprint());
        planned.make(&mut loader.workspace)
    }

    /// With each list cut down to the item that this case takes.
    pub fn for_case(&self, number: u64) -> Self {
        match self {
            Self::Random(recipe) => Self::Random(recipe.for_case(number)),
            other => other.clone(),
        }
    }

    /// The command that prints one case. It spells out every setting. A case from a file has none.
    pub fn command(&self, number: u64) -> String {
        let settings = match self {
            Self::Random(recipe) => flags_of(&recipe.for_case(number)),
            Self::Suite(_) => "--suite".into(),
            Self::Files(..) => return String::new(),
        };
        format!("shark gen {} {settings} --case {number}", self.kind())
    }

    /// Reads back what [`Origin::command`] wrote in any release, as the origin of that one case
    /// and its number. Nothing is run.
    pub fn from_command(command: &str) -> Result<(Self, u64)> {
        let words: Vec<&str> = command.split(' ').collect();
        let ["shark", "gen", kind, settings @ .., "--case", number] = words.as_slice() else {
            bail!("expected shark gen PUZZLE … --case NUMBER");
        };
        let kind = kind.parse()?;
        let number: u64 = number.parse().context("--case")?;
        let origin = match settings {
            ["--suite"] => Self::Suite(kind),
            settings => Self::Random(recipe_from(kind, settings)?),
        };
        let last = origin.count().unwrap_or(u64::MAX);
        ensure!((1..=last).contains(&number), "there is no case {number}");
        Ok((origin.for_case(number), number))
    }
}

fn flags_of(recipe: &Recipe) -> String {
    let dimensions = Dimension::ALL.into_iter().zip(recipe.choices());
    format!(
        "--seed {} {} --max-value {} --shape {}",
        recipe.seed,
        dimensions.format_with(" ", |(dimension, ranges), show| {
            show(&format_args!("{} {ranges}", dimension.flag()))
        }),
        recipe.max_value(),
        recipe.shape()
    )
}

fn recipe_from(kind: PuzzleKind, settings: &[&str]) -> Result<Recipe> {
    settings.chunks(2).try_fold(Recipe::new(kind), |recipe, setting| {
        let &[flag, value] = setting else { bail!("{} has no value", setting[0]) };
        let dimension = Dimension::ALL.into_iter().find(|dimension| dimension.flag() == flag);
        Ok(match (flag, dimension) {
            (_, Some(dimension)) => recipe.with_range(dimension, value.parse::<RangeList>()?)?,
            ("--seed", _) => recipe.with_seed(value.parse().context("--seed")?),
            ("--max-value", _) => recipe.with_max_value(value.parse().context("--max-value")?)?,
            ("--shape", _) => recipe.with_shapes(value)?,
            _ => bail!("{flag} is not a setting"),
        })
    })
}
