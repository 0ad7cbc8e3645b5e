//! What `shark bench` measures on: each combination of the flags' lists, or the user's files.

use anyhow::Result;
use itertools::iproduct;

use super::flags::Bench;
use crate::batch::Files;
use crate::bench::{DefaultSizes, WorkloadSource, header_combinations};
use crate::cli::console;
use crate::puzzle::PuzzleKind;

impl Bench {
    /// Every flag and path is checked now, before any
    /// puzzle is made or read.
    pub(super) fn sources(&self) -> Result<Vec<WorkloadSource>> {
        let own = self.input_options.search()?.find_separately(&self.inputs)?;
        if own.is_empty() {
            return self.generated();
        }
        own.iter().flat_map(|(_, found)| &found.warnings).for_each(console::warning);
        let kinds = self.puzzle.map_or(PuzzleKind::ALL.to_vec(), |kind| vec![kind]);
        let sources = own.into_iter().map(|(name, found)| WorkloadSource::Files {
            name,
            files: Files { inputs: found.inputs, forced: None },
            kinds: kinds.clone(),
        });
        Ok(sources.collect())
    }

    fn generated(&self) -> Result<Vec<WorkloadSource>> {
        let options = &self.recipe;
        let shapes: Vec<Option<&str>> = match &options.shape {
            Some(list) => list.split(',').map(Some).collect(),
            None => vec![None],
        };
        let defaults =
            if self.profile.is_some() { DefaultSizes::Largest } else { DefaultSizes::All };
        let mut sources = Vec::new();
        for (kind, shape) in iproduct!(options.kinds(self.puzzle)?, shapes) {
            for header in header_combinations(kind, options.choices(), defaults) {
                let recipe =
                    options.recipe_with(kind, header.each_ref().map(Option::as_ref), shape)?;
                sources.push(WorkloadSource::Recipe(recipe));
            }
        }
        Ok(sources)
    }
}
