//! Seeded random puzzles. `docs/formats.md` defines the mapping, which never changes.

mod family;
mod fireball;
mod range_list;
mod recipe;
mod setting;
#[cfg(test)]
mod tests;
mod tornado;

pub use self::family::{Curated, Shaped};
pub use self::range_list::{RangeList, parse_range};
pub use self::recipe::{Recipe, case_name};
pub use self::setting::{Dimension, RecipeError};
