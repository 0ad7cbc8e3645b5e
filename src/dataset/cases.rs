//! What goes into a dataset: seeded random cases, or the curated suite.

use super::Suite;
use crate::batch::{Case, Generated, Loader, Numbers, Source};
use crate::dataset::manifest::ManifestRow;
use crate::generate::{Dimension, case_name};
use crate::puzzle::{Puzzle, PuzzleKind, Workspace};

pub enum Cases {
    /// With one recipe.
    Random(Generated),
    Suite(Suite),
}

impl Cases {
    pub fn kind(&self) -> PuzzleKind {
        match self {
            Self::Random(generated) => generated.recipes[0].kind(),
            Self::Suite(suite) => suite.kind,
        }
    }

    /// The case numbers that were asked for, one for each item.
    pub fn numbers(&self) -> Numbers {
        match self {
            Self::Random(Generated { numbers, .. }) | Self::Suite(Suite { numbers, .. }) => {
                *numbers
            }
        }
    }

    /// The number of the case with this name, whether or not it is included.
    pub fn number_named(&self, name: &str) -> Option<u64> {
        match self {
            Self::Random(_) => name
                .rsplit_once('-')?
                .1
                .parse()
                .ok()
                .filter(|&number| case_name(self.kind(), number) == name),
            Self::Suite(suite) => {
                suite.cases.iter().position(|case| case.name == name).map(|index| index as u64 + 1)
            }
        }
    }

    pub fn make(&self, number: u64) -> Puzzle {
        match self {
            Self::Random(generated) => generated.recipes[0].make(number, &mut Workspace::default()),
            Self::Suite(suite) => suite.cases[number as usize - 1].puzzle.clone(),
        }
    }

    /// The command that prints one case. It spells out every setting.
    pub fn command(&self, number: u64) -> String {
        let settings = match self {
            Self::Random(generated) => {
                let recipe = generated.recipes[0].for_case(number);
                let sizes: String = Dimension::ALL
                    .map(Dimension::flag)
                    .iter()
                    .zip(recipe.choices())
                    .map(|(flag, choice)| format!(" {flag} {choice}"))
                    .collect();
                format!(
                    "--seed {}{sizes} --max-value {} --shape {}",
                    recipe.seed,
                    recipe.max_value(),
                    recipe.shape()
                )
            }
            Self::Suite(_) => "--suite".into(),
        };
        format!("shark gen {} {settings} --case {number}", self.kind())
    }

    /// Fills in how an item was made.
    pub fn add_origin(&self, item: u64, row: ManifestRow) -> ManifestRow {
        let (seed, shape) = match self {
            Self::Random(generated) => {
                (Some(generated.recipes[0].seed), generated.recipes[0].shape())
            }
            Self::Suite(suite) => (None, suite.case(item).family),
        };
        let number = self.numbers().get(item);
        ManifestRow { seed, number, shape: shape.into(), command: self.command(number), ..row }
    }
}

impl Source for Cases {
    fn items(&self) -> u64 {
        self.numbers().len()
    }

    fn load(&self, item: u64, loader: &mut Loader<'_>) {
        match self {
            Self::Random(generated) => generated.load(item, loader),
            Self::Suite(suite) => {
                let case = suite.case(item);
                loader.cases.push(Case::new(item, case.name.clone(), case.puzzle.clone(), 0));
            }
        }
    }
}
