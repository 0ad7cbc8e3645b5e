//! The settings that generated cases depend on, and making a case from them.

use super::family::{ShapeParams, Shaped};
use super::range_list::{RangeList, item_for_case};
use super::setting::{Dimension, RecipeError};
use crate::puzzle::fireball::Fireball;
use crate::puzzle::tornado::Tornado;
use crate::puzzle::{
    Dimensions, OFFICIAL_MAX_VALUE, Puzzle, PuzzleKind, PuzzleType, SUPPORTED_MAX_VALUE, Workspace,
};
use crate::rng::CaseRng;

/// Everything that a generated case depends on, apart from its number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    kind: PuzzleKind,
    pub seed: u64,
    /// One for each number in the header.
    choices: Vec<RangeList>,
    max_value: u64,
    /// The shapes that the cases cycle through, as indexes into the puzzle's table. Never empty.
    shapes: Vec<usize>,
}

impl Recipe {
    /// Uniform puzzles over the official ranges, from seed 0.
    pub fn new(kind: PuzzleKind) -> Self {
        let choices =
            kind.header().iter().map(|field| RangeList::from(field.official.clone())).collect();
        Self { kind, seed: 0, choices, max_value: OFFICIAL_MAX_VALUE, shapes: vec![0] }
    }

    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn with_range(
        mut self,
        dimension: Dimension,
        ranges: impl Into<RangeList>,
    ) -> Result<Self, RecipeError> {
        let ranges = ranges.into();
        ranges.check(self.kind, dimension)?;
        self.choices[dimension as usize] = ranges;
        Ok(self)
    }

    pub fn with_max_value(self, max_value: u64) -> Result<Self, RecipeError> {
        let kind = self.kind;
        let least = match kind {
            PuzzleKind::Tornado => Tornado::LEAST_MAX_VALUE,
            PuzzleKind::Fireball => Fireball::LEAST_MAX_VALUE,
        };
        if !(least..=SUPPORTED_MAX_VALUE).contains(&max_value) {
            return Err(RecipeError::UnsupportedMaxValue { kind, least, found: max_value });
        }
        Ok(Self { max_value, ..self })
    }

    /// `names` is one shape, or several with commas between them for the cases to cycle through.
    pub fn with_shapes(self, names: &str) -> Result<Self, RecipeError> {
        let kind = self.kind;
        let known: Vec<&str> = kind.shapes().into_iter().map(|(name, _)| name).collect();
        let find = |name: &str| {
            known.iter().position(|&known| known == name.trim()).ok_or_else(|| {
                RecipeError::UnknownShape { kind, found: name.into(), known: known.clone() }
            })
        };
        Ok(Self { shapes: names.split(',').map(find).collect::<Result<_, _>>()?, ..self })
    }

    /// The same recipe with each list cut down to the item that case `number` takes. It makes that
    /// case just as this one does.
    pub fn for_case(&self, number: u64) -> Self {
        Self {
            choices: self.choices.iter().map(|ranges| ranges.range_for(number).into()).collect(),
            shapes: vec![*item_for_case(&self.shapes, number)],
            ..*self
        }
    }

    /// Whether every case is within the official limits.
    pub fn is_official(&self) -> bool {
        let mut dimensions = self.choices.iter().zip(self.kind.header());
        dimensions.all(|(ranges, field)| ranges.is_official(field))
            && self.max_value <= OFFICIAL_MAX_VALUE
    }

    /// Whether some shape takes its number of balls from the recipe.
    pub fn uses_ball_count(&self) -> bool {
        self.shape_names().any(|shape| !["empty", "full"].contains(&shape))
    }

    /// Whether `--max-value` has any effect on at least one of the shapes.
    pub fn uses_max_value(&self) -> bool {
        self.shape_names().any(|shape| !["empty", "all-zero"].contains(&shape))
    }

    pub fn kind(&self) -> PuzzleKind {
        self.kind
    }

    /// One for each number in the header.
    pub fn choices(&self) -> &[RangeList] {
        &self.choices
    }

    /// No number in any case's header is larger than the one here.
    pub fn largest_header(&self) -> Vec<u64> {
        let mut header: Vec<u64> = self.choices.iter().map(RangeList::largest).collect();
        if let [size, balls, _] = &mut header[..] {
            let cells = size.pow(2);
            let fills_grid = self.shape_names().any(|shape| shape == "full");
            *balls = if fills_grid { cells } else { cells.min(*balls) };
        }
        header
    }

    pub fn max_value(&self) -> u64 {
        self.max_value
    }

    /// The first case's shape, which is that of all unless there is a list.
    pub fn shape(&self) -> &'static str {
        self.shape_name(self.shapes[0])
    }

    pub fn shape_names(&self) -> impl Iterator<Item = &'static str> {
        self.shapes.iter().map(|&shape| self.shape_name(shape))
    }

    fn shape_name(&self, shape: usize) -> &'static str {
        match self.kind {
            PuzzleKind::Tornado => Tornado::SHAPES[shape].name,
            PuzzleKind::Fireball => Fireball::SHAPES[shape].name,
        }
    }

    /// Draws the header of case `number`, so that its cost is known before it is made.
    pub fn plan(&self, number: u64) -> PlannedCase<'_> {
        let mut draws = CaseRng::new(self.seed, self.kind.number(), number);
        let dimensions = match self.kind {
            PuzzleKind::Tornado => Tornado::draw_dimensions(&self.choices, number, &mut draws),
            PuzzleKind::Fireball => Fireball::draw_dimensions(&self.choices, number, &mut draws),
        };
        PlannedCase { recipe: self, shape: *item_for_case(&self.shapes, number), dimensions, draws }
    }

    pub fn make(&self, number: u64, workspace: &mut Workspace) -> Puzzle {
        self.plan(number).make(workspace)
    }
}

/// A case whose header has been drawn.
pub struct PlannedCase<'a> {
    recipe: &'a Recipe,
    shape: usize,
    dimensions: Dimensions,
    draws: CaseRng,
}

impl PlannedCase<'_> {
    pub fn footprint(&self) -> u64 {
        self.recipe.kind.footprint(self.dimensions)
    }

    pub fn make(&mut self, workspace: &mut Workspace) -> Puzzle {
        let params = ShapeParams {
            dimensions: self.dimensions,
            max_value: self.recipe.max_value as u32,
            draws: &mut self.draws,
            workspace,
        };
        match self.recipe.kind {
            PuzzleKind::Tornado => (Tornado::SHAPES[self.shape].make)(params).into_puzzle(),
            PuzzleKind::Fireball => (Fireball::SHAPES[self.shape].make)(params).into_puzzle(),
        }
    }
}

/// `tornado-000001` and so on.
pub fn case_name(kind: PuzzleKind, number: u64) -> String {
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(number);
    let padding = &"000000"[digits.len().min(6)..];
    [kind.name(), "-", padding, digits].concat()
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
