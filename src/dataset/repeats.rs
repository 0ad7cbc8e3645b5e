//! Notices what makes a dataset a weak test: cases that repeat, and groups with only one answer.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::description::Dataset;
use crate::support::printable::{counted, grouped};

/// Hashing all of a large input would take longer than writing it.
const HASHED_BYTES: usize = 1 << 10;
/// The fewest cases with one answer that cause a warning, since two may agree by chance.
const LEAST_FOR_WARNING: u64 = 3;

/// A 64-bit hash of a case, from the start of its input, its checksum, its length and its answer.
pub fn fingerprint(input: &[u8], checksum: u32, answer: u64) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&input[..input.len().min(HASHED_BYTES)], checksum, input.len(), answer).hash(&mut hasher);
    hasher.finish()
}

#[derive(Default)]
pub struct Repeats {
    first_items: HashMap<u64, u64>,
    duplicates: u64,
    /// The first item that repeats another, and that other.
    example: Option<[u64; 2]>,
    /// For each group by its name, the answer that its cases have in common so far.
    common_answers: HashMap<String, Option<u64>>,
}

impl Repeats {
    /// Takes the items in their order.
    pub fn add(&mut self, item: u64, group: &str, fingerprint: u64, answer: u64) {
        let first = *self.first_items.entry(fingerprint).or_insert(item);
        if first != item {
            self.duplicates += 1;
            self.example.get_or_insert([item, first]);
        }
        match self.common_answers.get_mut(group) {
            Some(common) => *common = common.filter(|&common| common == answer),
            None => drop(self.common_answers.insert(group.into(), Some(answer))),
        }
    }

    pub fn warnings(&self, dataset: &Dataset) -> Vec<String> {
        let of_duplicates = self.example.map(|items| {
            let [later, earlier] = items.map(|item| dataset.name_of(item));
            let count = counted(grouped(self.duplicates), "duplicate case");
            let more = if self.duplicates > 1 { ", and so on" } else { "" };
            format!("the dataset has {count}: {later} is the same as {earlier}{more}")
        });
        let of_answers = dataset.groups().iter().filter_map(|group| {
            let cases = group.numbers.len();
            let is_weak = cases >= LEAST_FOR_WARNING && !group.origin.is_meant_to_have_one_answer();
            let answer = self.common_answers.get(&group.name)?.filter(|_| is_weak)?;
            let of_group = if group.name.is_empty() { String::new() } else { format!(" of the group {}", group.name) };
            Some(format!(
                "all {} cases{of_group} have the answer {answer}, so a program that only prints it passes",
                grouped(cases)
            ))
        });
        of_duplicates.into_iter().chain(of_answers).collect()
    }
}
