//! What every stage of a hunt needs from a puzzle.

use std::iter::successors;
use std::ops::Range;

use crate::generate::{Curated, Shaped};
use crate::puzzle;
use crate::rng::CaseRng;
use crate::text::strict;

/// A case is *small* up to this [`Huntable::effort`]: in any language, nearly all of a program's
/// time is then start-up.
const SMALL_EFFORT: u64 = 5_000;
/// A case is *modest* up to this [`Huntable::effort`]: it is cheap enough to solve with many
/// models. That covers tornadoes up to `N` = 99.
const MODEST_EFFORT: u64 = 100_000;

pub trait Huntable: Curated + Shaped {
    /// Ways to take parts of a puzzle away.
    const CUTS: &'static [Tactic<Self>];
    /// Ways to make its numbers easier to work with.
    const SIMPLIFICATIONS: &'static [Tactic<Self>];

    /// The measures of size that shrinking minimises, the most important first.
    fn size_key(&self) -> [u64; 4];
    fn fits_on_paper(&self) -> bool;
    /// About how often a plain solution goes round its innermost loop.
    fn effort(&self) -> u64;
    /// A random modest official puzzle. Every fact that a condition can mention holds of some of
    /// these, and not of others.
    fn varied(rng: &mut CaseRng) -> Self;
    /// A *relative*: this puzzle with one random change. It need not be official.
    fn relative(&self, rng: &mut CaseRng) -> Self;

    fn is_small(&self) -> bool {
        self.effort() <= SMALL_EFFORT
    }

    fn is_modest(&self) -> bool {
        self.effort() <= MODEST_EFFORT
    }

    /// Sorts the simplest puzzles first.
    fn complexity(&self) -> (bool, [u64; 4]) {
        (!self.fits_on_paper(), self.size_key())
    }

    fn is_simpler_than(&self, other: &Self) -> bool {
        self.complexity() < other.complexity()
    }

    /// Whether `shark check` would accept it.
    fn is_official(&self) -> bool {
        strict::validate(self.input_text().as_bytes(), Some(Self::KIND)).is_ok()
    }

    fn input_text(&self) -> String {
        self.clone().into_puzzle().text()
    }

    fn right_answer(&self) -> u64 {
        puzzle::answer(&self.clone().into_puzzle())
    }
}

/// One way to shrink: it gives changed copies of a puzzle, the largest change first. The caller
/// skips copies that are not official or not simpler, so a tactic need not check.
pub type Tactic<P> = for<'a> fn(&'a P) -> Candidates<'a, P>;
pub type Candidates<'a, P> = Box<dyn Iterator<Item = P> + Send + 'a>;

/// The halves of `0..count`, then the quarters, and so on down to single items.
pub fn ever_smaller_parts(count: usize) -> impl Iterator<Item = Range<usize>> + Send {
    let halve = |&len: &usize| (len > 1).then(|| len.div_ceil(2));
    let lens = successors(Some(count.div_ceil(2).max(1)), halve);
    lens.flat_map(move |len| (0..count).step_by(len).map(move |at| at..count.min(at + len)))
}

/// Numbers from `least` up to just below `value`: `least`, the next, and then halving the gap.
pub fn ever_closer_below(value: u64, least: u64) -> impl Iterator<Item = u64> + Send {
    let gaps = successors(Some(value.saturating_sub(least) / 2), |gap| Some(gap / 2));
    let closer = gaps.take_while(|&gap| gap > 0).map(move |gap| value - gap);
    (least..value).take(2).chain(closer.filter(move |&number| number > least + 1))
}
