//! Seeded random puzzles. `docs/formats.md` defines the mapping, which never changes.

mod fireball;
mod range_list;
mod recipe;
mod setting;
mod shape;
mod suite;
#[cfg(test)]
mod tests;
mod tornado;

pub use self::range_list::{RangeList, parse_range};
pub use self::recipe::{Recipe, case_name};
pub use self::setting::{Dimension, RecipeError};
pub use self::shape::Shaped;
pub use self::suite::Curated;
