//! Seeded random puzzles. `docs/formats.md` defines the mapping, which never changes.

mod fireball;
mod range_list;
mod recipe;
mod shape;
mod suite;
#[cfg(test)]
mod tests;
mod tornado;

pub use self::range_list::RangeList;
pub use self::recipe::{DIMENSION_FLAGS, Recipe, case_name};
pub use self::shape::Shaped;
pub use self::suite::Curated;
