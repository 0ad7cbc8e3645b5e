//! The flags that several subcommands share, and the parsers for counts and times.

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;

use super::console;
use crate::batch::{Generated, Numbers, Shard};
use crate::generate::{Dimension, RangeList, Recipe, parse_range};
use crate::puzzle::{OFFICIAL_MAX_VALUE, PuzzleKind};
use crate::support::units::{parse_count, parse_time};

pub const DEFAULT_REPORT_FOLDER: &str = "results/latest";

// What generated puzzles are like.
#[derive(Args)]
#[command(next_help_heading = "Choosing puzzles")]
pub struct RecipeOptions {
    /// Any number below 2⁶⁴; the same seed always gives the same puzzles
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Grid size: a number, a range 3..99 or a list 9,99,499 [default: the official range]
    #[arg(short = 'n', long, value_name = "N")]
    pub size: Option<RangeList>,
    /// Fireballs, chosen like -n and capped at N²
    #[arg(short = 'm', long, value_name = "M")]
    pub balls: Option<RangeList>,
    /// Fireball steps, chosen like -n
    #[arg(short = 'k', long, value_name = "K")]
    pub steps: Option<RangeList>,
    /// The largest cell, mass and speed
    #[arg(long, value_name = "V", default_value_t = OFFICIAL_MAX_VALUE, value_parser = whole_number)]
    pub max_value: u64,
    /// The family of puzzles, or a list of them; --help names them [default: uniform]
    #[arg(long, value_name = "NAME", long_help = shapes_help())]
    pub shape: Option<String>,
}

pub fn shapes_help() -> String {
    let mut help = String::from("The family of puzzles, or a list of them [default: uniform]\n");
    for kind in PuzzleKind::ALL {
        let _ = write!(help, "\n{kind}:");
        for (name, about) in kind.shapes() {
            let _ = write!(help, "\n  {name:<12}{about}");
        }
    }
    help
}

impl RecipeOptions {
    /// `-n`, `-m` and `-k`, in the order of [`Dimension::ALL`].
    pub fn choices(&self) -> [Option<&RangeList>; 3] {
        [&self.size, &self.balls, &self.steps].map(Option::as_ref)
    }

    /// Warns of flags that the chosen shapes do not heed.
    pub fn recipe(&self, kind: PuzzleKind) -> Result<Recipe> {
        let recipe =
            recipe(kind, self.seed, self.choices(), self.max_value, self.shape.as_deref())?;
        let shape = self.shape.as_deref().unwrap_or_default();
        if self.balls.is_some() && !recipe.uses_ball_count() {
            console::warning(format_args!("--balls has no effect with --shape {shape}"));
        }
        if self.max_value != OFFICIAL_MAX_VALUE && !recipe.uses_max_value() {
            console::warning(format_args!("--max-value has no effect with --shape {shape}"));
        }
        Ok(recipe)
    }
}

/// The named puzzle, or all of them. `sizes` are the values of `-n`, `-m` and `-k`.
pub fn kinds<T>(named: Option<PuzzleKind>, sizes: [Option<T>; 3]) -> Result<Vec<PuzzleKind>> {
    match (named, chosen(sizes).next()) {
        (Some(kind), _) => Ok(vec![kind]),
        (None, Some((dimension, _))) => {
            bail!("{} needs a named puzzle: add tornado or fireball", dimension.flag())
        }
        (None, None) => Ok(PuzzleKind::ALL.to_vec()),
    }
}

/// Builds a recipe from the flags' values. An error names the flag that caused it.
pub fn recipe(
    kind: PuzzleKind,
    seed: u64,
    sizes: [Option<&RangeList>; 3],
    max_value: u64,
    shapes: Option<&str>,
) -> Result<Recipe> {
    let mut recipe = Recipe::new(kind).with_seed(seed);
    for (dimension, ranges) in chosen(sizes) {
        recipe = recipe.with_range(dimension, ranges.clone()).context(dimension.flag())?;
    }
    recipe = recipe.with_max_value(max_value).context("--max-value")?;
    if let Some(shapes) = shapes {
        recipe = recipe.with_shapes(shapes).context("--shape")?;
    }
    Ok(recipe)
}

/// The dimensions that have a list, each with its list.
fn chosen<T>(sizes: [Option<T>; 3]) -> impl Iterator<Item = (Dimension, T)> {
    Dimension::ALL.into_iter().zip(sizes).filter_map(|(dimension, list)| Some((dimension, list?)))
}

// Which generated cases to take.
#[derive(Args)]
#[command(next_help_heading = "Choosing puzzles")]
pub struct CaseOptions {
    /// Cases for each puzzle, such as 500, 10k or 2M
    #[arg(long, value_name = "C", value_parser = count)]
    pub count: Option<u64>,
    /// Just case number I, or a range 5..9, to make them again
    #[arg(long, value_name = "I", value_parser = case_range)]
    pub case: Option<RangeInclusive<u64>>,
    /// Only cases I, I + T, I + 2T, …, to split a job between machines
    #[arg(long, value_name = "I/T")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub recipe: RecipeOptions,
}

impl CaseOptions {
    /// Warns if `--case` overrules `--count`.
    pub fn numbers(&self, default_count: u64) -> Numbers {
        if self.case.is_some() && self.count.is_some() {
            console::warning("--count has no effect with --case");
        }
        let range = self.case.clone().unwrap_or(1..=self.count.unwrap_or(default_count));
        Numbers::within(range, self.shard.unwrap_or(Shard::WHOLE))
    }

    pub fn cases(&self, named: Option<PuzzleKind>, default_count: u64) -> Result<Generated> {
        let recipes =
            kinds(named, self.recipe.choices())?.into_iter().map(|kind| self.recipe.recipe(kind));
        Ok(Generated {
            recipes: recipes.collect::<Result<_>>()?,
            numbers: self.numbers(default_count),
        })
    }
}

pub fn whole_number(text: &str) -> Result<u64, &'static str> {
    parse_count(text).ok_or("expected a whole number, such as 500, 10k or 2M")
}

/// Reads a count from 1 up, such as `500`, `10k` or `2M`.
pub fn count(text: &str) -> Result<u64, &'static str> {
    parse_count(text)
        .filter(|&count| count > 0)
        .ok_or("expected a whole number from 1 up, such as 500, 10k or 2M")
}

fn case_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    parse_range(text)
        .filter(|range| *range.start() > 0 && !range.is_empty())
        .ok_or("expected a case's number from 1 up, or a rising range such as 5..9")
}

/// Reads a time such as `2`, `2s` or `500ms`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let allowed = Duration::from_micros(1)..=Duration::from_secs(10_000_000);
    parse_time(text)
        .filter(|time| allowed.contains(time))
        .ok_or("expected seconds above 0 and up to 10000000, such as 2, 0.5s or 500ms")
}
