//! Checks the datasets in a folder or an archive against their manifests, by generating each case
//! again.

mod compare;
mod listed;
mod tree;

use std::path::Path;

use anyhow::{Result, ensure};

use self::compare::{Comparer, compare_file, read_listed};
use self::listed::Listed;
use self::tree::Tree;
use crate::batch::{Case, Loaded, Loader, Pipeline, Source, Status};
use crate::support::locking::Spares;
use crate::support::printable;

/// The datasets under one path, with their manifests read.
pub struct Verifier {
    tree: Tree,
    listed: Listed,
    /// What was found wrong while they were read.
    early_problems: Vec<String>,
}

impl Verifier {
    /// Fails if there is nothing to verify.
    pub fn open(path: &Path) -> Result<Self> {
        let mut early_problems = Vec::new();
        let tree = Tree::open(path, &mut early_problems)?;
        let listed = Listed::read(&tree, &mut early_problems);
        ensure!(
            !listed.manifests.is_empty() || !early_problems.is_empty(),
            "{} holds no manifest.csv, so it is not a dataset that gen wrote",
            printable::path(path)
        );
        Ok(Self { tree, listed, early_problems })
    }

    pub fn manifests(&self) -> usize {
        self.listed.manifests.len()
    }

    /// What the user should know, though it is no fault.
    pub fn warnings(&self) -> Vec<String> {
        self.listed.absent_shards(&self.tree)
    }

    /// `report` gets each count of further cases that have been compared, and a line for each
    /// problem. The lines come in the same order for any number of threads.
    pub fn run(
        &self,
        pipeline: Pipeline,
        mut report: impl FnMut(u64, &[String]) + Send,
    ) -> Result<()> {
        report(0, &self.early_problems);
        let comparers = Spares::<Comparer>::default();
        let compare = |_, cases: &[Case]| {
            let mut comparer = comparers.take().unwrap_or_default();
            let mut problems = Vec::new();
            for case in cases {
                let Some((puzzle, answer)) = case.puzzle.as_ref().zip(case.answer()) else {
                    problems.push(case.message.clone());
                    continue;
                };
                let listed = &self.listed.cases[case.item as usize];
                let manifest = &self.listed.manifests[listed.manifest];
                problems.extend(comparer.problems(&self.tree, manifest, listed, puzzle, answer));
            }
            comparers.put_back(comparer);
            Ok((cases.len() as u64, problems))
        };
        pipeline.run(self, compare, |(count, problems)| {
            report(count, &problems);
            Ok(())
        })?;

        let of_samples = self.listed.samples.iter().filter_map(|(path, text)| {
            compare_file(&self.tree, path, text.as_bytes(), &mut Vec::new())
        });
        let unlisted_files = self.listed.unlisted_files(&self.tree);
        let of_unlisted = unlisted_files
            .map(|path| format!("{}: not listed in any manifest", self.tree.shown(path)));
        report(0, &of_samples.chain(of_unlisted).collect::<Vec<_>>());
        Ok(())
    }
}

impl Source for Verifier {
    fn items(&self) -> u64 {
        self.listed.cases.len() as u64
    }

    fn load(&self, item: u64, loader: &mut Loader) -> Loaded<'_> {
        let case = &self.listed.cases[item as usize];
        let puzzle = match &case.origin {
            Some((origin, number)) => Ok(origin.load(*number, loader)),
            None => read_listed(&self.tree, &self.listed.manifests[case.manifest], &case.row),
        };
        Loaded::Case(match puzzle {
            Ok(puzzle) => Case::new(item, String::new(), puzzle, 0),
            Err(problem) => Case::without_puzzle(item, String::new(), Status::Invalid, problem),
        })
    }
}
