//! Notices cases that repeat an earlier one, without keeping their text.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Hashing all of a large input would take longer than writing it.
const HASHED_BYTES: usize = 1 << 10;

/// 64 bits that stand for a case. A small input is hashed whole. Past its start, a large one counts
/// through its checksum, its length and its answer.
pub fn fingerprint(input: &[u8], answer: u64) -> u64 {
    let (start, rest) = input.split_at(input.len().min(HASHED_BYTES));
    let mut checksum = flate2::Crc::new();
    checksum.update(rest);
    let mut hasher = DefaultHasher::new();
    (start, checksum.sum(), rest.len(), answer).hash(&mut hasher);
    hasher.finish()
}

#[derive(Default)]
pub struct Duplicates {
    first_items: HashMap<u64, u64>,
    /// How many cases repeat an earlier one.
    pub count: u64,
    /// The first of those.
    pub example: Option<Repeat>,
}

pub struct Repeat {
    pub item: u64,
    pub earlier_item: u64,
}

impl Duplicates {
    /// Takes the items in their order.
    pub fn add(&mut self, item: u64, fingerprint: u64) {
        match self.first_items.entry(fingerprint) {
            Entry::Vacant(entry) => {
                entry.insert(item);
            }
            Entry::Occupied(entry) => {
                self.count += 1;
                self.example.get_or_insert(Repeat { item, earlier_item: *entry.get() });
            }
        }
    }
}
