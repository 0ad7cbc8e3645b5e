//! The numbers read so far. They are stored in 16 bits while they fit, which halves memory traffic.

use std::ops::Range;

use bytemuck::Pod;

use super::header::Header;
use crate::puzzle::{Puzzle, PuzzleKind, Workspace, fireball};
use crate::support::arena;

/// The largest number that the scan for 16-bit values takes.
pub const SHORT_MAX: u64 = 9_999;
/// [`Values::shrink`] frees a list that has more room than this and uses under half of this.
const MOST_ROOM_KEPT: usize = 1 << 20;

/// A list with room past its end that is already initialised, so that a scan can store whole
/// vectors there without `unsafe`.
#[derive(Default)]
pub struct RoomyList<T> {
    room: Vec<T>,
    pub len: usize,
}

impl<T: Pod> RoomyList<T> {
    pub fn as_slice(&self) -> &[T] {
        &self.room[..self.len]
    }

    /// The list, and room for at least `more` values after it.
    pub fn with_room(&mut self, more: usize) -> &mut [T] {
        if self.room.len() < self.len + more {
            arena::reserve_mapped(&mut self.room, self.len + more);
            self.room.resize(self.len + more, T::zeroed());
        }
        &mut self.room
    }

    #[inline]
    fn push(&mut self, value: T) {
        match self.room.get_mut(self.len) {
            Some(slot) => *slot = value,
            None => self.room.push(value),
        }
        self.len += 1;
    }

    fn extend(&mut self, values: impl ExactSizeIterator<Item = T>) {
        let added = self.len..self.len + values.len();
        self.len = added.end;
        for (slot, value) in self.with_room(0)[added].iter_mut().zip(values) {
            *slot = value;
        }
    }

    fn extend_from_slice(&mut self, values: &[T]) {
        let added = self.len..self.len + values.len();
        self.len = added.end;
        self.with_room(0)[added].copy_from_slice(values);
    }

    fn discard_first(&mut self, count: usize) {
        self.room.copy_within(count..self.len, 0);
        self.len -= count;
    }

    fn shrink(&mut self) {
        if self.room.len() > MOST_ROOM_KEPT && self.len < MOST_ROOM_KEPT / 2 {
            self.room = self.as_slice().to_vec();
        }
    }
}

/// One of the two lists is in use, and the other is empty.
#[derive(Default)]
pub struct Values {
    pub short: RoomyList<u16>,
    pub long: RoomyList<u32>,
    pub is_long: bool,
}

impl Values {
    pub fn len(&self) -> usize {
        self.short.len + self.long.len
    }

    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        if self.is_long { self.long.room[index] } else { self.short.room[index].into() }
    }

    #[inline]
    pub fn push(&mut self, value: u32) {
        match u16::try_from(value) {
            Ok(short) if !self.is_long => self.short.push(short),
            _ => {
                if !self.is_long {
                    self.lengthen();
                }
                self.long.push(value);
            }
        }
    }

    pub fn truncate(&mut self, len: usize) {
        self.short.len = self.short.len.min(len);
        self.long.len = self.long.len.min(len);
    }

    /// Changes to 32 bits.
    pub fn lengthen(&mut self) {
        self.long.extend(self.short.as_slice().iter().map(|&value| value.into()));
        self.short.len = 0;
        self.is_long = true;
    }

    /// Appends the values of `other` from `first` on.
    pub fn extend_from(&mut self, other: &Self, first: usize) {
        if other.is_long {
            self.lengthen();
            self.long.extend_from_slice(&other.long.as_slice()[first..]);
        } else if self.is_long {
            self.long.extend(other.short.as_slice()[first..].iter().map(|&value| value.into()));
        } else {
            self.short.extend_from_slice(&other.short.as_slice()[first..]);
        }
    }

    /// Drops the first `count` values, and goes back to 16 bits if the rest allow it.
    pub fn discard_first(&mut self, count: usize) {
        if !self.is_long {
            return self.short.discard_first(count);
        }
        self.long.discard_first(count);
        if self.long.as_slice().iter().all(|&value| u64::from(value) <= SHORT_MAX) {
            self.short.extend(self.long.as_slice().iter().map(|&value| value as u16));
            self.long.len = 0;
            self.is_long = false;
        }
    }

    pub fn clear(&mut self) {
        self.discard_first(self.len());
    }

    /// Gives back the room that a large puzzle took.
    pub fn shrink(&mut self) {
        self.short.shrink();
        self.long.shrink();
    }

    /// Makes room for `len` values in one go, which is cheaper than a page at a time.
    pub fn expect(&mut self, len: usize) {
        if self.is_long {
            arena::reserve_mapped(&mut self.long.room, len);
        } else {
            arena::reserve_mapped(&mut self.short.room, len);
        }
    }

    /// Whether every value in `rows`, which are whole rows under `header`, is supported.
    pub fn are_supported(&self, header: &Header, rows: Range<usize>) -> bool {
        match header.kind {
            // Every stored value is a supported cell: larger numbers are recorded with their line.
            PuzzleKind::Tornado => true,
            PuzzleKind::Fireball if self.is_long => {
                fireball::format::are_supported(header[0], &self.long.as_slice()[rows])
            }
            PuzzleKind::Fireball => {
                fireball::format::are_supported(header[0], &self.short.as_slice()[rows])
            }
        }
    }

    /// The puzzle whose header starts at the value `first`. Its rows hold supported values.
    pub fn build(&self, header: &Header, first: usize, workspace: &mut Workspace) -> Puzzle {
        let body = first + header.len()..first + header.numbers_in_puzzle();
        if self.is_long {
            Puzzle::from_values(header.kind, header, &self.long.as_slice()[body], workspace)
        } else {
            Puzzle::from_short_values(header.kind, header, &self.short.as_slice()[body], workspace)
        }
    }
}
