//! The curated fireball cases.

use super::Fireball;
use crate::rules::Family;

pub const FAMILIES: &[Family<Fireball>] = &[];
