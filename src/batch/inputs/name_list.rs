//! Many short byte strings in one allocation, and a quick way to sort them.

use std::cmp::Ordering;

/// How many bytes of two names are compared at once, as one integer.
const WORD_BYTES: usize = size_of::<u64>();

#[derive(Default)]
pub struct NameList {
    bytes: Vec<u8>,
    /// Where each name ends in `bytes`.
    ends: Vec<usize>,
}

impl NameList {
    pub fn push(&mut self, name: &[u8]) {
        self.bytes.extend_from_slice(name);
        self.ends.push(self.bytes.len());
    }

    pub fn get(&self, index: usize) -> &[u8] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.bytes[start..self.ends[index]]
    }

    /// The index of `name` in a list that is sorted.
    pub fn search_sorted(&self, name: &[u8]) -> Option<usize> {
        let mut candidates = 0..self.ends.len();
        while !candidates.is_empty() {
            let middle = candidates.start.midpoint(candidates.end);
            match self.get(middle).cmp(name) {
                Ordering::Less => candidates.start = middle + 1,
                Ordering::Equal => return Some(middle),
                Ordering::Greater => candidates.end = middle,
            }
        }
        None
    }

    /// The names' indices, in the order of their bytes. Equal names keep their order.
    pub fn sorted_indices(&self) -> impl Iterator<Item = usize> + use<> {
        let mut order: Vec<(u64, usize)> = (0..self.ends.len()).map(|index| (0, index)).collect();
        self.sort_from(0, &mut order);
        order.into_iter().map(|(_, index)| index)
    }

    /// Sorts names that are equal before `offset`: by their next word, and then each run with
    /// equal words by the word after that. The word stands beside the index, so that comparing two
    /// names follows no pointer.
    fn sort_from(&self, offset: usize, order: &mut [(u64, usize)]) {
        if order.iter().all(|&(_, index)| self.get(index).len() <= offset) {
            // They differ at most in zeros at their ends, which look like a word's padding.
            return order.sort_unstable_by_key(|&(_, index)| (self.get(index).len(), index));
        }
        for (word, index) in order.iter_mut() {
            *word = word_at(self.get(*index), offset);
        }
        order.sort_unstable_by_key(|&(word, _)| word);
        for run in order.chunk_by_mut(|a, b| a.0 == b.0).filter(|run| run.len() > 1) {
            self.sort_from(offset + WORD_BYTES, run);
        }
    }
}

/// The bytes from `offset` on as an integer that sorts as they do, padded with zeros.
fn word_at(name: &[u8], offset: usize) -> u64 {
    let rest = name.get(offset..).unwrap_or_default();
    let padded = || std::array::from_fn(|place| rest.get(place).copied().unwrap_or(0));
    u64::from_be_bytes(rest.first_chunk().copied().unwrap_or_else(padded))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn list_of<'a>(names: impl IntoIterator<Item = &'a String>) -> NameList {
        let mut list = NameList::default();
        names.into_iter().for_each(|name| list.push(name.as_bytes()));
        list
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn names_are_sorted_and_found_as_in_a_plain_list(
            names in prop::collection::vec("(tornado){0,3}[a\0é]{0,3}", 0..30)
        ) {
            let mut expected: Vec<usize> = (0..names.len()).collect();
            expected.sort_by_key(|&index| &names[index]);
            prop_assert_eq!(&list_of(&names).sorted_indices().collect::<Vec<_>>(), &expected);

            let sorted = list_of(expected.iter().map(|&index| &names[index]));
            for name in names.iter().map(String::as_bytes) {
                prop_assert_eq!(sorted.search_sorted(name).map(|at| sorted.get(at)), Some(name));
                prop_assert_eq!(sorted.search_sorted(&[name, b"b"].concat()), None);
            }
        }
    }
}
