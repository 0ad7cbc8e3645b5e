//! Cases made in memory.

use std::ops::RangeInclusive;
use std::time::Instant;

use super::case::Case;
use super::loader::Loader;
use super::shard::Shard;
use super::source::{Loaded, Source};
use crate::generate::{Recipe, case_name};
use crate::puzzle::nanoseconds_since;

/// Evenly spaced case numbers.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    first: u64,
    stride: u64,
    len: u64,
    /// The first and the last case of all the shards.
    ends: [u64; 2],
}

impl Numbers {
    /// The shard's part of the cases in `range`, which starts at 1 or later.
    pub fn within(range: RangeInclusive<u64>, shard: Shard) -> Self {
        // How many of the shard's cases have a number up to `last`.
        let held_up_to =
            |last: u64| last.checked_sub(shard.part).map_or(0, |rest| rest / shard.parts + 1);
        let skipped = held_up_to(range.start() - 1);
        let first = shard.part.saturating_add(skipped.saturating_mul(shard.parts));
        let len = held_up_to(*range.end()).saturating_sub(skipped);
        Self { first, stride: shard.parts, len, ends: [*range.start(), *range.end()] }
    }

    /// The cases of all the shards.
    pub fn range(self) -> RangeInclusive<u64> {
        self.ends[0]..=self.ends[1]
    }

    pub fn iter(self) -> impl Iterator<Item = u64> {
        (0..self.len).map(move |index| self.get(index))
    }

    pub fn len(self) -> u64 {
        self.len
    }

    pub fn get(self, index: u64) -> u64 {
        self.first + index * self.stride
    }

    pub fn contains(self, number: u64) -> bool {
        number
            .checked_sub(self.first)
            .is_some_and(|offset| offset % self.stride == 0 && offset / self.stride < self.len)
    }
}

/// The same case numbers of each recipe in turn.
pub struct Generated {
    pub recipes: Vec<Recipe>,
    pub numbers: Numbers,
}

impl Source for Generated {
    fn items(&self) -> u64 {
        self.numbers.len.saturating_mul(self.recipes.len() as u64)
    }

    fn load(&self, item: u64, loader: &mut Loader) -> Loaded<'_> {
        let start = Instant::now();
        let recipe = &self.recipes[(item / self.numbers.len) as usize];
        let number = self.numbers.get(item % self.numbers.len);
        let mut plan = recipe.plan(number);
        let waited = loader.reserve(plan.footprint());
        let puzzle = plan.make(&mut loader.workspace);
        let nanoseconds = nanoseconds_since(start + waited);
        loader.times.generate += nanoseconds;
        Loaded::Case(Case::new(item, case_name(recipe.kind(), number), puzzle, nanoseconds))
    }
}
