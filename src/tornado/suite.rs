//! The curated tornado cases.

use super::Tornado;
use crate::rules::Family;

pub const FAMILIES: &[Family<Tornado>] = &[];
