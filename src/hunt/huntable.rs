//! What a hunt needs from a puzzle.

use crate::generate::{Curated, Shaped};
use crate::puzzle::{self};
use crate::text::strict;

/// Up to this [`Huntable::effort`], a program's time is all start-up, in any language.
const SMALL_EFFORT: u64 = 5_000;
/// Up to this [`Huntable::effort`], a case is cheap enough to serve as evidence.
const MODEST_EFFORT: u64 = 100_000;

pub trait Huntable: Curated + Shaped {
    /// One spelling of a mistake.
    type Slip: Copy + Send + Sync + 'static;

    const MISTAKES: &'static [Mistake<Self::Slip>];
    /// Ways to take parts of a puzzle away.
    const CUTS: &'static [Tactic<Self>];
    /// Ways to make its numbers easier to work with.
    const SIMPLIFICATIONS: &'static [Tactic<Self>];

    /// What a program with this slip, and no other, does with the puzzle.
    fn predict(&self, slip: Self::Slip) -> Prediction;
    /// What shrinking lowers, the most important first.
    fn bulk(&self) -> [u64; 4];
    fn fits_on_paper(&self) -> bool;
    /// About how often a plain solution goes round its innermost loop.
    fn effort(&self) -> u64;

    fn is_small(&self) -> bool {
        self.effort() <= SMALL_EFFORT
    }

    fn is_modest(&self) -> bool {
        self.effort() <= MODEST_EFFORT
    }

    /// Sorts the simplest puzzles first.
    fn complexity(&self) -> (bool, [u64; 4]) {
        (!self.fits_on_paper(), self.bulk())
    }

    fn is_simpler_than(&self, other: &Self) -> bool {
        self.complexity() < other.complexity()
    }

    fn is_official(&self) -> bool {
        strict::validate(self.clone().into_puzzle().text().as_bytes(), Some(Self::KIND)).is_ok()
    }

    fn right_answer(&self) -> u64 {
        puzzle::answer(&self.clone().into_puzzle())
    }
}

/// An entry in a puzzle's catalogue.
pub struct Mistake<S> {
    pub name: &'static str,
    /// What to look for in the code.
    pub advice: &'static str,
    /// Its spellings, the most usual first.
    pub slips: fn() -> Vec<S>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prediction {
    Answer(u64),
    /// A crash, or a wrong answer that cannot be foretold.
    Failure,
    /// The same, but a program that writes past the end of its memory often gets away with it.
    Overrun,
    /// The slip comes into play, but the answer may survive it.
    Anything,
}

impl Prediction {
    pub fn is_wrong(self, expected: u64) -> bool {
        self != Self::Answer(expected) && self != Self::Anything
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Self::Answer(_))
    }
}

/// Changed copies of a puzzle, the boldest first. Those that are not official and simpler are
/// passed over, so a tactic need not check.
pub type Tactic<P> = for<'a> fn(&'a P) -> Candidates<'a, P>;
pub type Candidates<'a, P> = Box<dyn Iterator<Item = P> + Send + 'a>;

/// The halves of `0..count`, then the quarters, and so on down to single items.
pub fn ever_smaller_parts(count: usize) -> impl Iterator<Item = std::ops::Range<usize>> + Send {
    let halve = |&len: &usize| (len > 1).then(|| len.div_ceil(2));
    let lens = std::iter::successors(Some(count.div_ceil(2).max(1)), halve);
    lens.flat_map(move |len| (0..count).step_by(len).map(move |at| at..count.min(at + len)))
}

/// Numbers from `least` up to just below `value`: `least`, the next, and then halving the gap.
pub fn ever_closer_below(value: u64, least: u64) -> impl Iterator<Item = u64> + Send {
    let gaps = std::iter::successors(Some(value.saturating_sub(least) / 2), |gap| Some(gap / 2));
    let closer = gaps.take_while(|&gap| gap > 0).map(move |gap| value - gap);
    (least..value).take(2).chain(closer.filter(move |&number| number > least + 1))
}
