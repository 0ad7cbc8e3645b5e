//! The table of offsets and percentages that a program keeps for each heading, and typos in it.

use itertools::iproduct;

use crate::puzzle::tornado::reference::{HEADINGS, Move, Place, SHARES};

/// The remainder's index in a heading's entries, after the nine shares.
pub const REMAINDER: usize = SHARES.len();
/// The shares of 1%, 7%, 2% and 10% on the left. Each one's twin on the right has the next index.
const LEFT_SHARES: [usize; 4] = [0, 2, 4, 6];
/// The wrong percentages that are tried: any small number, and the real ones times ten.
const PERCENTAGES: [i64; 20] =
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 20, 50, 70, 100];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry {
    /// Rows down and columns right of the cell that is scattered.
    pub offset: Place,
    pub percent: i64,
    pub is_subtracted: bool,
    pub lands: bool,
}

/// For west, south, east and north.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table(pub [[TableEntry; REMAINDER + 1]; HEADINGS.len()]);

/// A set of headings, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Headings(pub u8);

/// One entry, or a share on the left together with its twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entries {
    One(usize),
    Twins(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEdit {
    pub headings: Headings,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Cells ahead and to the left. The right one of two twins lands in the mirror image.
    Lands(Entries, Place),
    Percent(Entries, i64),
    PercentagesExchanged(Entries, Entries),
    NotSubtracted(Entries),
    Lost(Entries),
    /// The offsets are those of the heading that comes `turns` later.
    Turned {
        turns: usize,
        with_remainder: bool,
    },
    /// The offsets are those of west.
    NotTurned {
        with_remainder: bool,
    },
}

/// Where an entry belongs, in cells ahead and to the left.
pub fn right_place(entry: usize) -> Place {
    SHARES.get(entry).map_or((1, 0), |&(ahead, left, _)| (ahead, left))
}

/// An entry's percentage in the statement, or 0 for the remainder.
pub fn right_percent(entry: usize) -> i64 {
    SHARES.get(entry).map_or(0, |&(_, _, percent)| percent as i64)
}

/// From cells ahead and to the left, to rows down and columns right.
pub fn offset(heading: usize, (ahead, left): Place) -> Place {
    Move { to: (0, 0), heading }.offset(ahead, left)
}

impl Table {
    pub fn right() -> Self {
        let entry = |heading, entry| TableEntry {
            offset: offset(heading, right_place(entry)),
            percent: right_percent(entry),
            is_subtracted: true,
            lands: true,
        };
        Self(std::array::from_fn(|heading| std::array::from_fn(|index| entry(heading, index))))
    }

    pub fn apply(&mut self, edit: TableEdit) {
        for heading in edit.headings.each() {
            let row = &mut self.0[heading];
            let mut copy_offsets = |from: usize, with_remainder: bool| {
                for (index, entry) in
                    row[..REMAINDER + usize::from(with_remainder)].iter_mut().enumerate()
                {
                    entry.offset = offset(from, right_place(index));
                }
            };
            match edit.change {
                Change::Turned { turns, with_remainder } => {
                    copy_offsets((heading + turns) % HEADINGS.len(), with_remainder);
                }
                Change::NotTurned { with_remainder } => copy_offsets(0, with_remainder),
                Change::Lands(entries, (ahead, left)) => {
                    for (index, left) in entries.each().zip([left, -left]) {
                        row[index].offset = offset(heading, (ahead, left));
                    }
                }
                Change::Percent(entries, percent) => {
                    entries.each().for_each(|index| row[index].percent = percent);
                }
                Change::PercentagesExchanged(ours, theirs) => {
                    for (our, their) in ours.each().zip(theirs.each()) {
                        row[our].percent = right_percent(their);
                        row[their].percent = right_percent(our);
                    }
                }
                Change::NotSubtracted(entries) => {
                    entries.each().for_each(|index| row[index].is_subtracted = false);
                }
                Change::Lost(entries) => entries.each().for_each(|index| row[index].lands = false),
            }
        }
    }
}

impl Headings {
    pub const ALL: Self = Self(0b1111);
    /// Each heading alone, as in four tables, and all together, as in one table that is turned.
    const USUAL: [Self; 5] = [Self(1), Self(2), Self(4), Self(8), Self::ALL];

    pub fn each(self) -> impl Iterator<Item = usize> {
        (0..HEADINGS.len()).filter(move |heading| self.0 >> heading & 1 == 1)
    }
}

impl Entries {
    pub fn first(self) -> usize {
        let (Self::One(index) | Self::Twins(index)) = self;
        index
    }

    fn each(self) -> impl Iterator<Item = usize> {
        self.first()..=self.first() + usize::from(matches!(self, Self::Twins(_)))
    }

    fn shares() -> impl Iterator<Item = Self> + Clone {
        (0..REMAINDER).map(Self::One).chain(LEFT_SHARES.map(Self::Twins))
    }
}

fn for_usual_headings(changes: impl Iterator<Item = Change>) -> Vec<TableEdit> {
    iproduct!(changes, Headings::USUAL)
        .map(|(change, headings)| TableEdit { headings, change })
        .collect()
}

/// Moves each entry to every other cell of the 5 × 5 pattern, and to the cells beyond it that one
/// wrong number reaches. Wrong signs and other likely typos come first.
fn misplaced(entries: impl Iterator<Item = Entries>) -> Vec<TableEdit> {
    let mut changes = Vec::new();
    for (entries, ahead, left) in iproduct!(entries, -3..=3_i64, -3..=3_i64) {
        let (right_ahead, right_left) = right_place(entries.first());
        let is_in_picture = ahead.abs() <= 2 && left.abs() <= 2;
        let wrong_numbers = usize::from(ahead != right_ahead) + usize::from(left != right_left);
        let is_wrong_sign = ahead.abs() == right_ahead.abs() && left.abs() == right_left.abs();
        let distance = (ahead - right_ahead).abs() + (left - right_left).abs();
        if wrong_numbers == 1 || (wrong_numbers == 2 && is_in_picture) {
            let unlikeliness = (!is_wrong_sign, wrong_numbers, distance);
            changes.push((unlikeliness, Change::Lands(entries, (ahead, left))));
        }
    }
    changes.sort_by_key(|&(unlikeliness, _)| unlikeliness);
    for_usual_headings(changes.into_iter().map(|(_, change)| change))
}

pub fn misplaced_shares() -> Vec<TableEdit> {
    misplaced(Entries::shares())
}

pub fn misplaced_remainders() -> Vec<TableEdit> {
    misplaced([Entries::One(REMAINDER)].into_iter())
}

pub fn wrong_percentages() -> Vec<TableEdit> {
    let wrong = iproduct!(Entries::shares(), PERCENTAGES)
        .filter(|(entries, percent)| *percent != right_percent(entries.first()));
    for_usual_headings(wrong.map(|(entries, percent)| Change::Percent(entries, percent)))
}

pub fn exchanged_percentages() -> Vec<TableEdit> {
    let pairs = iproduct!(Entries::shares(), Entries::shares()).filter(|(ours, theirs)| {
        ours.each().count() == theirs.each().count()
            && right_percent(ours.first()) < right_percent(theirs.first())
    });
    for_usual_headings(pairs.map(|(ours, theirs)| Change::PercentagesExchanged(ours, theirs)))
}

pub fn unsubtracted_shares() -> Vec<TableEdit> {
    for_usual_headings(Entries::shares().map(Change::NotSubtracted))
}

pub fn lost_shares() -> Vec<TableEdit> {
    for_usual_headings(Entries::shares().chain([Entries::One(REMAINDER)]).map(Change::Lost))
}

pub fn unturned_patterns() -> Vec<TableEdit> {
    let other_than_west = (1..8).rev().map(|bits| Headings(bits << 1));
    let edit = |(headings, with_remainder)| TableEdit {
        headings,
        change: Change::NotTurned { with_remainder },
    };
    iproduct!(other_than_west, [true, false]).map(edit).collect()
}

pub fn wrongly_turned_patterns() -> Vec<TableEdit> {
    // Turning the table the wrong way round exchanges north and south.
    let opposites = [Headings(0b1010), Headings(0b0101)];
    let edit = |(headings, turns, with_remainder)| TableEdit {
        headings,
        change: Change::Turned { turns, with_remainder },
    };
    let headings = opposites.into_iter().chain(Headings::USUAL);
    iproduct!(headings, [2, 1, 3], [true, false]).map(edit).collect()
}
