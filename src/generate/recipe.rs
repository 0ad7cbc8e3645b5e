//! The settings that generated cases depend on, and making a case from them.

use super::range_list::RangeList;
use super::shape::{ShapeParams, Shaped};
use crate::puzzle::fireball::Fireball;
use crate::puzzle::tornado::Tornado;
use crate::puzzle::{
    Dimensions, OFFICIAL_MAX_VALUE, Puzzle, PuzzleKind, PuzzleType, SUPPORTED_MAX_VALUE, Workspace,
};
use crate::rng::CaseRng;

/// The flags that choose the numbers in a header, in the header's order.
pub const DIMENSION_FLAGS: [&str; 3] = ["--size", "--balls", "--steps"];

/// Everything but its number that a generated case depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    kind: PuzzleKind,
    pub seed: u64,
    /// One for each number in the header.
    choices: Vec<RangeList>,
    max_value: u64,
    shape: usize,
}

impl Recipe {
    /// Uniform puzzles over the official ranges, from seed 0.
    pub fn new(kind: PuzzleKind) -> Self {
        let choices =
            kind.header().iter().map(|field| RangeList::from(field.official.clone())).collect();
        Self { kind, seed: 0, choices, max_value: OFFICIAL_MAX_VALUE, shape: 0 }
    }

    /// Chooses the header's number at `place`: 0 for `N`, 1 for `M`, 2 for `K`.
    pub fn choose(&mut self, place: usize, choice: RangeList) -> Result<(), String> {
        let field = self
            .kind
            .header()
            .get(place)
            .ok_or_else(|| format!("a {} has only a size", self.kind))?;
        choice.check(field)?;
        self.choices[place] = choice;
        Ok(())
    }

    pub fn set_max_value(&mut self, max_value: u64) -> Result<(), String> {
        let least = match self.kind {
            PuzzleKind::Tornado => Tornado::LEAST_MAX_VALUE,
            PuzzleKind::Fireball => Fireball::LEAST_MAX_VALUE,
        };
        if !(least..=SUPPORTED_MAX_VALUE).contains(&max_value) {
            let kind = self.kind;
            return Err(format!(
                "the largest value is {max_value}, expected {least} to {SUPPORTED_MAX_VALUE} for a {kind}"
            ));
        }
        self.max_value = max_value;
        Ok(())
    }

    pub fn set_shape(&mut self, name: &str) -> Result<(), String> {
        let names: Vec<&str> = self.kind.shapes().into_iter().map(|(name, _)| name).collect();
        let found = names.iter().position(|&known| known == name);
        self.shape = found.ok_or_else(|| {
            format!("a {} has no shape {name:?}, only {}", self.kind, names.join(", "))
        })?;
        Ok(())
    }

    /// Whether every case is within the official limits.
    pub fn is_official(&self) -> bool {
        let are_official = self
            .choices
            .iter()
            .zip(self.kind.header())
            .all(|(choice, field)| choice.is_official(field));
        are_official && self.max_value <= OFFICIAL_MAX_VALUE
    }

    pub fn kind(&self) -> PuzzleKind {
        self.kind
    }

    pub fn choices(&self) -> &[RangeList] {
        &self.choices
    }

    pub fn max_value(&self) -> u64 {
        self.max_value
    }

    pub fn shape(&self) -> &'static str {
        match self.kind {
            PuzzleKind::Tornado => Tornado::SHAPES[self.shape].name,
            PuzzleKind::Fireball => Fireball::SHAPES[self.shape].name,
        }
    }

    /// CaseRng the header of case `number`, so that its cost is known before it is made.
    pub fn plan(&self, number: u64) -> Plan<'_> {
        let mut draws = CaseRng::new(self.seed, self.kind.number(), number);
        let dimensions = match self.kind {
            PuzzleKind::Tornado => Tornado::draw_dimensions(&self.choices, number, &mut draws),
            PuzzleKind::Fireball => Fireball::draw_dimensions(&self.choices, number, &mut draws),
        };
        Plan { recipe: self, dimensions, draws }
    }

    pub fn make(&self, number: u64, workspace: &mut Workspace) -> Puzzle {
        self.plan(number).make(workspace)
    }
}

/// A case whose header has been drawn.
pub struct Plan<'a> {
    recipe: &'a Recipe,
    dimensions: Dimensions,
    draws: CaseRng,
}

impl Plan<'_> {
    pub fn footprint(&self) -> u64 {
        self.recipe.kind.footprint(self.dimensions)
    }

    pub fn make(&mut self, workspace: &mut Workspace) -> Puzzle {
        let max_value = self.recipe.max_value as u32;
        let params = ShapeParams {
            dimensions: self.dimensions,
            max_value,
            draws: &mut self.draws,
            workspace,
        };
        match self.recipe.kind {
            PuzzleKind::Tornado => (Tornado::SHAPES[self.recipe.shape].make)(params).into_puzzle(),
            PuzzleKind::Fireball => {
                (Fireball::SHAPES[self.recipe.shape].make)(params).into_puzzle()
            }
        }
    }
}

/// `tornado-000001` and so on.
pub fn case_name(kind: PuzzleKind, number: u64) -> String {
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(number);
    [kind.name(), "-", &"000000"[digits.len().min(6)..], digits].concat()
}

impl PuzzleKind {
    /// Each shape's name and description.
    pub(crate) fn shapes(self) -> Vec<(&'static str, &'static str)> {
        match self {
            PuzzleKind::Tornado => {
                Tornado::SHAPES.iter().map(|shape| (shape.name, shape.about)).collect()
            }
            PuzzleKind::Fireball => {
                Fireball::SHAPES.iter().map(|shape| (shape.name, shape.about)).collect()
            }
        }
    }
}
