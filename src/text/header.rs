//! The numbers that open a puzzle.

use std::ops::Deref;

use crate::puzzle::{Body, Dimensions, PuzzleKind};

/// The most numbers in any header.
const LONGEST: usize = 3;

/// A header within the supported limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub kind: PuzzleKind,
    numbers: [u64; LONGEST],
}

impl Header {
    /// Reads a header from the start of `from`. The error is the index of the first number that is
    /// missing or not supported.
    #[inline]
    pub fn read(kind: PuzzleKind, mut from: impl Iterator<Item = u64>) -> Result<Self, usize> {
        let mut numbers = [0; LONGEST];
        for (index, field) in kind.header().iter().enumerate() {
            numbers[index] = from.next().filter(|&number| field.supports(number)).ok_or(index)?;
        }
        Ok(Self { kind, numbers })
    }

    pub fn is_official(&self) -> bool {
        self.kind.header().iter().zip(self.numbers).all(|(field, number)| field.is_official(number))
    }

    pub fn body(&self) -> Body {
        self.kind.body(self)
    }

    /// About the most memory that reading and solving the puzzle takes.
    pub fn footprint(&self) -> u64 {
        let dimensions =
            Dimensions { n: self[0], m: self.get(1).copied(), k: self.get(2).copied() };
        self.kind.footprint(dimensions) + (self.numbers_in_puzzle() * size_of::<u32>()) as u64
    }

    /// How many numbers the puzzle has, those of the header included.
    pub fn numbers_in_puzzle(&self) -> usize {
        let body = self.body();
        self.len() + body.rows * body.width
    }
}

impl Deref for Header {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.numbers[..self.kind.header().len()]
    }
}
