//! What a search found.

use super::input::Input;
use super::skipped::Skipped;
use crate::batch::shard::Shard;

pub struct Found {
    /// In natural order.
    pub inputs: Vec<Input>,
    pub skipped: Vec<Skipped>,
    /// The CSV files among those, or beside the inputs, of which one may be their manifest.
    pub tables: Vec<Input>,
    /// What the user must hear of even with `--quiet`, besides [`Skipped::warnings`].
    pub warnings: Vec<String>,
    /// Whether a folder or an archive was searched.
    pub has_folder: bool,
}

impl Found {
    pub fn keep_shard(&mut self, shard: Shard) {
        let mut numbers = 1..;
        self.inputs.retain(|_| numbers.next().is_some_and(|number| shard.holds(number)));
    }
}
