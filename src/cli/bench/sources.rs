//! What `shark bench` measures on: each combination of the flags' lists, or the user's files.

use std::rc::Rc;

use anyhow::Result;
use itertools::{Itertools, iproduct};

use super::flags::Bench;
use crate::batch::Files;
use crate::bench::{BatchSize, DefaultSizes, PuzzleSource, WorkloadSource, header_combinations};
use crate::cli::console;
use crate::cli::options::{kinds, recipe};
use crate::puzzle::PuzzleKind;

impl Bench {
    /// Every flag and path is checked now, before any puzzle is made or read.
    pub(super) fn sources(&self, default_batch: BatchSize) -> Result<Vec<WorkloadSource>> {
        let own = self.own_files()?;
        let puzzles = if own.is_empty() { self.generated()? } else { own };
        let asked =
            self.batch.iter().unique().map(|&len| BatchSize::Exactly(len as usize)).collect_vec();
        let batch_sizes = if asked.is_empty() { vec![default_batch] } else { asked };
        let source = |(puzzles, &batch_size): (PuzzleSource, &BatchSize)| {
            let mut settings = Vec::new();
            if let (PuzzleSource::Recipe(recipe), [_, _, ..]) =
                (&puzzles, &self.puzzles.max_value[..])
            {
                settings.push(("max value", recipe.max_value()));
            }
            if let (BatchSize::Exactly(len), [_, _, ..]) = (batch_size, &batch_sizes[..]) {
                settings.push(("batch", len as u64));
            }
            WorkloadSource { puzzles, batch_size, settings }
        };
        Ok(iproduct!(puzzles, &batch_sizes).map(source).collect())
    }

    fn own_files(&self) -> Result<Vec<PuzzleSource>> {
        let own = self.input_options.search()?.find_separately(&self.inputs)?;
        own.iter().flat_map(|(_, found)| &found.warnings).for_each(console::warning);
        let kinds = self.puzzle.map_or(PuzzleKind::ALL.to_vec(), |kind| vec![kind]);
        let sources = own.into_iter().map(|(name, found)| PuzzleSource::Files {
            name,
            files: Rc::new(Files { inputs: found.inputs, forced: None }),
            kinds: kinds.clone(),
        });
        Ok(sources.collect())
    }

    fn generated(&self) -> Result<Vec<PuzzleSource>> {
        let lists = &self.puzzles;
        let sizes = [&lists.size, &lists.balls, &lists.steps].map(Option::as_ref);
        let shapes: Vec<Option<&str>> = match &lists.shape {
            Some(list) => list.split(',').map(Some).collect(),
            None => vec![None],
        };
        let defaults =
            if self.profile.is_some() { DefaultSizes::Largest } else { DefaultSizes::All };
        let mut sources = Vec::new();
        for (kind, shape) in iproduct!(kinds(self.puzzle, sizes)?, shapes) {
            for (header, &max_value) in
                iproduct!(header_combinations(kind, sizes, defaults), &lists.max_value)
            {
                let choices = header.each_ref().map(Option::as_ref);
                sources.push(PuzzleSource::Recipe(recipe(
                    kind, lists.seed, choices, max_value, shape,
                )?));
            }
        }
        Ok(sources)
    }
}
