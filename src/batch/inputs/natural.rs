//! The order that a person expects: case 2 before case 10.

use super::path_bytes::is_separator_byte;

/// Bytes that sort as the paths should: folder by folder, with runs of digits by their value.
pub fn key(path: &[u8]) -> Vec<u8> {
    let mut key = Vec::new();
    append_key(path, &mut key);
    key
}

/// A run of digits becomes `0`, its length without leading zeros, and those digits, so that a
/// longer number sorts later. A separator becomes the byte 1, below any that a name holds.
fn append_key(path: &[u8], key: &mut Vec<u8>) {
    for run in path.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let leading_zeros = run.iter().take_while(|&&digit| digit == b'0').count();
            let digits = &run[leading_zeros..];
            key.extend([b'0', digits.len().min(255) as u8]);
            key.extend(digits);
        } else {
            key.extend(run.iter().map(|&byte| if is_separator_byte(byte) { 1 } else { byte }));
        }
    }
    // Names that differ only in leading zeros still need one order.
    key.push(0);
    key.extend(path);
}

/// Sorts `items` by the [`key`] of their paths.
///
/// Every thread waits for this sort, so it is made fast: the keys leave out the prefix that all
/// paths share, and their first 16 bytes, which nearly always decide, are compared as one integer.
pub fn sort<T>(items: &mut Vec<T>, path_of: impl Fn(&T) -> &[u8]) {
    let shared = shared_start(items.iter().map(&path_of));
    let mut keys = Vec::new();
    let mut order = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        let start = keys.len();
        append_key(&path_of(item)[shared..], &mut keys);
        let first = std::array::from_fn(|offset| keys.get(start + offset).copied().unwrap_or(0));
        order.push((u128::from_be_bytes(first), start..keys.len(), index));
    }
    order.sort_unstable_by(|(a, a_key, _), (b, b_key, _)| {
        a.cmp(b).then_with(|| keys[a_key.clone()].cmp(&keys[b_key.clone()]))
    });
    let mut unsorted: Vec<Option<T>> = std::mem::take(items).into_iter().map(Some).collect();
    items.reserve(unsorted.len());
    items.extend(order.into_iter().filter_map(|(_, _, index)| unsorted[index].take()));
}

/// The length of the prefix that all `paths` share, less any digits at its end, which may be the
/// start of a longer number.
fn shared_start<'a>(mut paths: impl Iterator<Item = &'a [u8]>) -> usize {
    let mut shared = paths.next().unwrap_or_default();
    for path in paths {
        while !path.starts_with(shared) {
            shared = &shared[..shared.len() - 1];
        }
    }
    shared.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn numbers_sort_by_value_and_folders_stay_together() {
        let expected = [
            "02.in",
            "2.in",
            "10.in",
            "a/9.in",
            "a/99999999999999999999999.in",
            "a b/1.in",
            "a2.in",
            "a10.in",
        ];
        let mut names = expected.to_vec();
        names.reverse();
        sort(&mut names, |name| name.as_bytes());
        assert_eq!(names, expected);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn the_quick_sort_agrees_with_sorting_by_whole_keys(
            mut names in prop::collection::vec("data/1(long-name-)?[a/019]{0,6}", 0..30)
        ) {
            let mut expected = names.clone();
            expected.sort_by_key(|name| key(name.as_bytes()));
            sort(&mut names, |name| name.as_bytes());
            prop_assert_eq!(names, expected);
        }
    }
}
