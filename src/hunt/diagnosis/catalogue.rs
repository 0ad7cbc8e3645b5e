//! Known mistakes, and the model that can commit them.

use std::fmt::{self, Debug};

use super::prediction::Prediction;
use crate::hunt::huntable::Huntable;

/// A puzzle with a model of wrong solutions.
pub trait Modelled: Huntable {
    /// One of the ways in which programs make a mistake. They give different wrong answers.
    type MistakeVariant: Copy + Debug + PartialEq + Send + Sync + 'static;

    const MISTAKES: &'static [Mistake<Self::MistakeVariant>];

    /// What a program with these mistakes, and no others, does with the puzzle.
    fn predict(&self, variants: &[Self::MistakeVariant]) -> Prediction;
    /// A description of this variant, if the mistake's general advice is not enough to find it.
    fn detail(variant: Self::MistakeVariant) -> Option<String>;
}

/// An entry in a puzzle's catalogue.
pub struct Mistake<V> {
    pub name: &'static str,
    /// What to look for in the code.
    pub advice: &'static str,
    /// The most usual first.
    pub variants: fn() -> Vec<V>,
}

/// A variant, with its entry in the catalogue.
#[derive(Clone)]
pub struct SuspectedMistake<P: Modelled> {
    pub mistake: &'static Mistake<P::MistakeVariant>,
    pub variant: P::MistakeVariant,
    /// Its index among that mistake's variants, so 0 is the most usual.
    pub rarity: usize,
}

impl<P: Modelled> Copy for SuspectedMistake<P> {}

impl<P: Modelled> SuspectedMistake<P> {
    /// The whole catalogue, in its order.
    pub fn all() -> Vec<Self> {
        let variants_of = |mistake: &'static Mistake<_>| {
            let variants = (mistake.variants)().into_iter().enumerate();
            variants.map(move |(rarity, variant)| Self { mistake, variant, rarity })
        };
        P::MISTAKES.iter().flat_map(variants_of).collect()
    }

    pub fn named(self) -> NamedMistake {
        NamedMistake {
            detail: P::detail(self.variant),
            ..NamedMistake::new(self.mistake.name, self.mistake.advice)
        }
    }
}

/// A mistake as the user is told of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedMistake {
    pub name: &'static str,
    pub detail: Option<String>,
    pub advice: &'static str,
    /// Other mistakes that give the same outputs, in a few words each.
    pub lookalikes: Vec<String>,
}

impl NamedMistake {
    pub fn new(name: &'static str, advice: &'static str) -> Self {
        Self { name, detail: None, advice, lookalikes: Vec::new() }
    }

    pub fn in_brief(&self) -> String {
        self.detail.clone().unwrap_or_else(|| self.name.into())
    }
}

impl fmt::Display for NamedMistake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: ", self.name)?;
        if let Some(detail) = &self.detail {
            write!(formatter, "{detail}; ")?;
        }
        formatter.write_str(self.advice)?;
        match &self.lookalikes[..] {
            [] => Ok(()),
            [only] => write!(formatter, ". The outputs would be the same with this: {only}"),
            [first, ..] => write!(
                formatter,
                ". The outputs would be the same with {} other mistakes, such as: {first}",
                self.lookalikes.len()
            ),
        }
    }
}
