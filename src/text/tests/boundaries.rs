//! Seeded texts whose numbers, labels and characters straddle every vector, block and turn.

use proptest::prelude::*;

use super::{FIREBALL, TORNADO, generated, outline, read};
use crate::puzzle::Puzzle;
use crate::rng::CaseRng;
use crate::testing::seeded;
use crate::text::assert_readers_agree;
use crate::text::blocks::BLOCK_BYTES;
use crate::text::oracle::{read_in, read_plainly, ways};

fn pick(options: &[&'static str], draws: &mut CaseRng) -> &'static str {
    options[draws.below(options.len() as u64) as usize]
}

/// The puzzle with random gaps, leading zeros, notes and line ends.
fn laid_out(puzzle: &Puzzle, is_on_one_line: bool, draws: &mut CaseRng) -> String {
    let gaps: &[&[&str]] =
        &[&[" "], &[" ", " ", "  ", "\t"], &[", ", "; "], &[" ", " ", "\u{3000}"]];
    let gaps = gaps[draws.below(gaps.len() as u64) as usize];
    let notes = ["", "", "", "", " # 1 2", "// 예제 30000"];
    let line_ends = ["\n", "\n", "\r\n", "\r", "\n\n", "\n \r\n"];
    let has_zeros = draws.below(3) == 0;
    let mut text = String::new();
    for line in puzzle.text().lines() {
        for number in line.split(' ') {
            let zeros = if has_zeros { pick(&["", "", "", "", "0", "000"], draws) } else { "" };
            text.extend([zeros, number, pick(gaps, draws)]);
        }
        if !is_on_one_line {
            text.truncate(text.trim_end_matches(pick(&[" ", "x"], draws)).len());
            text.extend([pick(&notes, draws), pick(&line_ends, draws)]);
        }
    }
    text + pick(&notes, draws) + "\n"
}

/// Numbers of up to 1, 2, … 10 digits.
fn max_values() -> impl Strategy<Value = u64> {
    prop_oneof![(1..=9_u32).prop_map(|digits| 10_u64.pow(digits) - 1), Just(1_000_000_000)]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_way_reads_a_stream_of_untidy_puzzles_alike(
        is_tornado: bool,
        puzzles in prop::collection::vec((3..12_u64, max_values(), any::<Option<u32>>()), 1..5),
        indent in 0..130_usize,
        seed: u64,
    ) {
        let mut draws = CaseRng::new(seed, 0, 0);
        let mut text = " ".repeat(indent);
        let mut expected = Vec::new();
        for (size, max_value, stored) in puzzles {
            let puzzle = generated(is_tornado, size, max_value, seed);
            text += pick(&["", "1.\n", "예제 2\r\n", "20057 마법사 상어와 토네이도 연습\n"], &mut draws);
            text += &laid_out(&puzzle, draws.below(5) == 0, &mut draws);
            text += &stored.map(|answer| format!("{answer}\n")).unwrap_or_default();
            expected.push((puzzle, stored.map(u64::from)));
        }
        let found = read(text.trim_end_matches(pick(&["\n", "x"], &mut draws)));
        prop_assert_eq!(found.ending, Ok(()));
        let found = found.entries.into_iter().map(|entry| (entry.puzzle, entry.stored[0].and_then(|stored| stored.value)));
        prop_assert_eq!(found.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_line_longer_than_a_block_is_read_in_pieces(
        is_tornado: bool,
        max_value in max_values(),
        is_on_one_line: bool,
        block_bytes in 40..200_usize,
        seed: u64,
    ) {
        let puzzle = generated(is_tornado, 15, max_value, seed);
        let once = laid_out(&puzzle, is_on_one_line, &mut CaseRng::new(seed, 0, 0));
        let long_note = " 1 2 x".repeat(80);
        let text = format!("{}\n{once}#{long_note}\n123456 //{long_note}\n{once}", "word ".repeat(60));
        let expected = read_plainly(text.as_bytes(), None);
        prop_assert_eq!(expected.entries.len(), 2);
        for way in ways(block_bytes) {
            prop_assert_eq!(&read_in(way, text.as_bytes(), None), &expected, "{:?}", way);
        }
    }
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn mutated_bytes_give_the_same_puzzles_or_fault_in_every_way(
        is_tornado: bool,
        copies in 1..3_usize,
        max_value in prop_oneof![Just(1_000), max_values()],
        seed: u64,
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..3, prop_oneof![any::<u8>(), prop::sample::select(&b"0019 \n\r,-./#:[)>"[..])]),
            1..4,
        ),
    ) {
        let mut bytes = generated(is_tornado, 4, max_value, seed).text().repeat(copies).into_bytes();
        for (place, edit, byte) in edits {
            let at = place.index(bytes.len());
            match edit {
                0 => bytes[at] = byte,
                1 => bytes.insert(at, byte),
                _ => drop(bytes.remove(at)),
            }
        }
        assert_readers_agree(&bytes);
    }
}

#[test]
fn a_number_of_any_length_may_straddle_a_vector_or_a_block() {
    let read_as_they_stand = (1..=9).map(|len| &"987654321"[..len]).chain(["1000000000"]);
    let refused = ["1000000001", "4294967297", "10000000000", "12:4", "1/2", "12\u{e9}", "1,000"];
    // The first number decides whether the scan starts in 16 or in 32 bits.
    for first in ["1", "1234567"] {
        for indent in (0..70).chain((BLOCK_BYTES - 36..BLOCK_BYTES - 12).step_by(5)) {
            let with = |number: &str| {
                format!("3\n{first} 2 3\n{}4 0 {number}\n7 8 9\n", " ".repeat(indent))
            };
            let read = |text: String| {
                let all_ways = ways(BLOCK_BYTES).filter(|way| way.read_bytes == usize::MAX);
                let expected = read_plainly(text.as_bytes(), None);
                all_ways.for_each(|way| assert_eq!(read_in(way, text.as_bytes(), None), expected));
                expected
            };
            for number in read_as_they_stand.clone() {
                let expected = format!("3\n{first} 2 3\n4 0 {number}\n7 8 9\n");
                assert_eq!(read(with(number)).entries[0].puzzle.text(), expected);
            }
            for number in refused {
                assert_eq!(read(with(number)).ending.unwrap_err().line(), Some(3), "{number}");
            }
        }
    }
}

#[test]
fn a_puzzle_of_many_blocks_is_read_and_validated() {
    for max_value in [1_000, 1_000_000] {
        let text = generated(true, 201, max_value, 1).text();
        assert!(text.len() > 2 * BLOCK_BYTES);
        assert_eq!(outline(&text), (vec![text.clone()], String::new()));
        assert_readers_agree(format!("{} \n", text.trim_end()).as_bytes());
    }
}

#[test]
fn a_long_line_hides_no_puzzle_and_an_endless_number_is_refused() {
    let one_line = generated(true, 201, 1_000, 1).text().replace('\n', " ");
    let texts = [
        (format!("{TORNADO}Case 2: {one_line}"), "line 5: found words on a very long line"),
        (format!("{TORNADO}{one_line} => 10"), "line 5: found words on a very long line"),
        (format!("{FIREBALL}{}", "1".repeat(200_000)), "line 4: found a number of more than"),
    ];
    for (text, fault) in texts {
        for way in ways(BLOCK_BYTES) {
            let found = read_in(way, text.as_bytes(), None);
            assert_eq!(found.entries.len(), 1);
            assert!(found.ending.unwrap_err().to_string().starts_with(fault));
        }
    }
}
