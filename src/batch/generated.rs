//! Cases made in memory.

use std::time::Instant;

use super::{Case, Loader, Shard, Source};
use crate::generate::{Recipe, case_name};
use crate::puzzle::nanoseconds_since;

/// Evenly spaced case numbers.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    first: u64,
    stride: u64,
    len: u64,
}

impl Numbers {
    /// The shard's part of cases 1 to `count`.
    pub fn up_to(count: u64, shard: Shard) -> Self {
        let len =
            count.checked_sub(shard.part).map_or(0, |after_first| after_first / shard.parts + 1);
        Self { first: shard.part, stride: shard.parts, len }
    }

    pub fn only(number: u64, shard: Shard) -> Self {
        Self { first: number, stride: 1, len: shard.holds(number).into() }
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

    fn load(&self, item: u64, loader: &mut Loader<'_>) {
        let start = Instant::now();
        let recipe = &self.recipes[(item / self.numbers.len) as usize];
        let number = self.numbers.get(item % self.numbers.len);
        let mut plan = recipe.plan(number);
        let waited = loader.reserve(plan.footprint());
        let puzzle = plan.make(&mut loader.workspace);
        let nanoseconds = nanoseconds_since(start + waited);
        loader.cases.push(Case::new(item, case_name(recipe.kind(), number), puzzle, nanoseconds));
    }
}
