//! The flags that several subcommands share.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use crate::batch::{Generated, Numbers, Pipeline, Shard};
use crate::generate::{DIMENSION_FLAGS, RangeList, Recipe};
use crate::puzzle::{Kernel, OFFICIAL_MAX_VALUE, PuzzleKind};

pub const DEFAULT_REPORT_FOLDER: &str = "results/latest";

#[derive(Args)]
#[command(next_help_heading = "Everywhere")]
pub struct Globals {
    /// Threads to use; a list for bench [default: every core]
    #[arg(short = 'j', long, global = true, value_name = "T", value_delimiter = ',', value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Vec<u16>,
    /// How to solve; a list for bench [default: auto, the fastest]
    #[arg(long, global = true, value_name = "KERNEL", value_delimiter = ',', value_parser = kernel_parser())]
    pub kernel: Vec<Kernel>,
    /// No progress bar and no summary
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

fn kernel_parser() -> impl TypedValueParser<Value = Kernel> {
    let by_name = |name: String| {
        Kernel::ALL.into_iter().find(|kernel| kernel.name() == name).unwrap_or_default()
    };
    PossibleValuesParser::new(Kernel::ALL.map(Kernel::name)).map(by_name)
}

pub fn every_core() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn at_most_one<T: Copy>(values: &[T], flag: &str) -> Result<Option<T>> {
    match values {
        [_, _, ..] => bail!("{flag} takes one value here; only bench takes a list"),
        _ => Ok(values.first().copied()),
    }
}

impl Globals {
    /// The threads for a job of so many items.
    pub fn threads_for(&self, items: u64) -> Result<usize> {
        let asked = at_most_one(&self.threads, "--threads")?.map(usize::from);
        // Counting the cores reads several files, which a lone puzzle would notice.
        Ok(if items < 2 {
            1
        } else {
            asked.unwrap_or_else(every_core).min(items.try_into().unwrap_or(usize::MAX))
        })
    }

    pub fn pipeline(&self, items: u64, verify: bool) -> Result<Pipeline> {
        let kernel = at_most_one(&self.kernel, "--kernel")?.unwrap_or_default();
        Ok(Pipeline { threads: self.threads_for(items)?, kernel, verify, groups_items: true })
    }
}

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
    #[arg(long, value_name = "V", default_value_t = OFFICIAL_MAX_VALUE)]
    pub max_value: u64,
    /// The family of puzzles; --help lists them [default: uniform]
    #[arg(long, value_name = "NAME", long_help = shapes_help())]
    pub shape: Option<String>,
}

fn shapes_help() -> String {
    let mut help = String::from("The family of puzzles [default: uniform]\n");
    for kind in PuzzleKind::ALL {
        let _ = write!(help, "\n{kind}:");
        for (name, about) in kind.shapes() {
            let _ = write!(help, "\n  {name:<12}{about}");
        }
    }
    help
}

impl RecipeOptions {
    /// `-n`, `-m` and `-k`.
    pub fn choices(&self) -> [Option<&RangeList>; 3] {
        [&self.size, &self.balls, &self.steps].map(Option::as_ref)
    }

    /// The named puzzle, or all of them.
    pub fn kinds(&self, named: Option<PuzzleKind>) -> Result<Vec<PuzzleKind>> {
        match (named, self.choices().iter().position(Option::is_some)) {
            (Some(kind), _) => Ok(vec![kind]),
            (None, Some(place)) => {
                bail!("{} needs a named puzzle: add tornado or fireball", DIMENSION_FLAGS[place])
            }
            (None, None) => Ok(PuzzleKind::ALL.to_vec()),
        }
    }

    pub fn recipe(&self, kind: PuzzleKind) -> Result<Recipe> {
        self.recipe_with(kind, self.choices(), self.shape.as_deref())
    }

    /// With other sizes and another shape than the flags say.
    pub fn recipe_with(
        &self,
        kind: PuzzleKind,
        choices: [Option<&RangeList>; 3],
        shape: Option<&str>,
    ) -> Result<Recipe> {
        let mut recipe = Recipe::new(kind);
        recipe.seed = self.seed;
        for (place, choice) in choices.into_iter().enumerate() {
            if let Some(choice) = choice {
                recipe
                    .choose(place, choice.clone())
                    .map_err(|cause| anyhow!("{}: {cause}", DIMENSION_FLAGS[place]))?;
            }
        }
        recipe.set_max_value(self.max_value).map_err(|cause| anyhow!("--max-value: {cause}"))?;
        shape
            .map_or(Ok(()), |shape| recipe.set_shape(shape))
            .map_err(|cause| anyhow!("--shape: {cause}"))?;
        Ok(recipe)
    }
}

// Which generated cases to take.
#[derive(Args)]
#[command(next_help_heading = "Choosing puzzles")]
pub struct CaseOptions {
    /// Cases for each puzzle
    #[arg(long, value_name = "C", value_parser = value_parser!(u64).range(1..))]
    pub count: Option<u64>,
    /// Just case number I, to make one again
    #[arg(long, value_name = "I", value_parser = value_parser!(u64).range(1..))]
    pub case: Option<u64>,
    /// Only cases I, I + T, I + 2T, …, to split a job between machines
    #[arg(long, value_name = "I/T")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub recipe: RecipeOptions,
}

impl CaseOptions {
    pub fn numbers(&self, default_count: u64) -> Numbers {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        self.case.map_or(Numbers::up_to(self.count.unwrap_or(default_count), shard), |number| {
            Numbers::only(number, shard)
        })
    }

    pub fn cases(&self, named: Option<PuzzleKind>, default_count: u64) -> Result<Generated> {
        let recipes = self.recipe.kinds(named)?.into_iter().map(|kind| self.recipe.recipe(kind));
        Ok(Generated {
            recipes: recipes.collect::<Result<_>>()?,
            numbers: self.numbers(default_count),
        })
    }
}

/// Reads a time such as `2` or `0.5`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (1e-6..=1e7).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected seconds above 0 and up to 10000000, such as 2 or 0.5")
}
