//! A label is skipped, and a puzzle never is: both halves, over random decorations and notes.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{generated, outline};
use crate::testing::seeded;

/// Every mark of ASCII but `#`, which starts a note, and some that pages and keyboards add.
const MARKS: &str = "!\"$%&'()*+,-./:;<=>?@[\\]^_`{|}~•·→←※“”‘’「」—✓";

fn marks() -> impl Strategy<Value = String> {
    prop::collection::vec(select(MARKS.chars().collect::<Vec<_>>()), 1..4)
        .prop_map(String::from_iter)
}

/// Marks, or words without digits, which may touch the numbers.
fn decoration() -> impl Strategy<Value = String> {
    let words = "[A-Za-z가-힣]{1,6}( [A-Za-z가-힣]{1,6}){0,2}:?";
    let spaced = (" ?", prop_oneof![marks(), words.prop_map(String::from)], " ?");
    prop_oneof![1 => Just(String::new()), 3 => spaced.prop_map(|(a, b, c)| a + &b + &c)]
}

#[derive(Clone, Debug)]
struct Decorations {
    before: String,
    after: String,
    /// Whether each line has them, or just this one.
    only_line: Option<Index>,
    has_table_bars: bool,
    joint: Option<String>,
    typo: Option<(Index, String)>,
    heading: Option<(Index, String)>,
}

fn decorations() -> impl Strategy<Value = Decorations> {
    use prop::option::weighted;
    let heading = "(예제 입력|Example|Case|Sample [A-Z]|입력)( [0-9]{1,2})?:?";
    (
        (decoration(), decoration(), weighted(0.3, any::<Index>()), prop::bool::weighted(0.15)),
        weighted(0.2, (" ?", marks(), " ?").prop_map(|(a, b, c)| a + &b + &c)),
        weighted(0.3, (any::<Index>(), "[A-Za-z]")),
        weighted(0.3, (any::<Index>(), heading)),
    )
        .prop_map(|((before, after, only_line, has_table_bars), joint, typo, heading)| {
            Decorations { before, after, only_line, has_table_bars, joint, typo, heading }
        })
}

impl Decorations {
    fn apply(&self, clean: &str) -> String {
        let mut text = clean.to_owned();
        if let Some((place, letter)) = &self.typo {
            let digits: Vec<_> = text.match_indices(char::is_numeric).map(|(at, _)| at).collect();
            let at = *place.get(&digits);
            text.replace_range(at..=at, letter);
        }
        let mut lines: Vec<String> = text.lines().map(String::from).collect();
        if self.has_table_bars {
            lines.iter_mut().for_each(|line| *line = format!("| {} |", line.replace(' ', " | ")));
        }
        if let Some(joint) = &self.joint {
            lines = vec![lines.join(joint)];
        }
        // A word that touches a mistyped digit makes one longer word, in which no digit shows.
        let gap = if self.typo.is_some() { " " } else { "" };
        let only_line = self.only_line.map(|place| place.index(lines.len()));
        for (index, line) in lines.iter_mut().enumerate() {
            if only_line.is_none_or(|only| only == index) {
                *line = format!("{}{gap}{line}{gap}{}", self.before, self.after);
            }
        }
        if let Some((place, heading)) = &self.heading {
            lines.insert(place.index(lines.len() + 1), heading.clone());
        }
        lines.join("\n") + "\n"
    }

    /// `//` starts a note, and a `-` or `.` that touches a digit is part of its number.
    fn is_exempt(&self, text: &str) -> bool {
        let is_digit = |letter: char| {
            letter.is_ascii_digit()
                || self.typo.as_ref().is_some_and(|(_, typo)| typo.contains(letter))
        };
        let mut pairs = text.chars().zip(text.chars().skip(1));
        text.contains("//")
            || pairs
                .any(|(a, b)| is_digit(a) && "-.".contains(b) || "-.".contains(a) && is_digit(b))
    }
}

/// A line of prose, limits, dates or source code. Prose has no odd number, which above a table
/// would be a decorated header.
fn note() -> impl Strategy<Value = String> {
    prop_oneof![
        "[A-Z][a-z]{1,7}( ([a-z]{1,7}|[가-힣]{1,4})){1,6}( [0-9]{0,3}[02468]( [a-z]{2,7}){1,3}){0,2}[.?]",
        "[014] (≤|<=) [A-Za-z]{1,2} (≤|<=) ([0-9]{1,3}|1,000|N²)",
        "[1-5] 초\t(128|512) MB\t[0-9]{4}\t[0-9]{3}\t[0-9]{2}\\.[0-9]{3}%",
        "20[0-9]{2}[-./](0[1-9]|1[0-2])[-./][12][0-9]( [012][0-9]:[0-5][0-9])?",
        "(int )?[a-z_]{1,8}(\\[[48]\\])? = [\\[{](-1, ){2}((0|1|-1), ){1,5}(0|1)[\\]}];?",
        "rate = \\[(0\\.[01][1-9], ){2,8}0\\.05\\]",
        "rate = \\[1, 1, 2, 2, 7, 7, 10, 10(, 5)?\\]",
        "rates = \\[(\n    \\[0, (([0-7]|10), ){3}0\\],){5}\n\\]",
        "int next\\[2\\]\\[4\\] = \\{\n  \\{0, 2, 4, 6\\},\n  \\{1, 3, 5, 7\\}\n\\};",
        " {0,8}for \\(int [ijk] = [01]; [ijk] < [3-9]; [ijk]\\+\\+\\) \\{",
        " {0,8}for [ijk] in range\\([0-2], N(, 2)?\\):",
        " {0,8}if [a-z]{1,5} % [2-8] == [01]:",
        " {0,8}[a-z]{1,5}\\[[0-4]\\] = [a-z]{1,5}\\[[0-4]\\] [+*] [124];",
        " {0,8}(return [01];|\\}|\\} else \\{|x => 0,|print\\(\"answer:\", 0\\))",
    ]
}

/// The texts of some puzzles of one kind and of official sizes, each with a row or more.
fn puzzles() -> impl Strategy<Value = Vec<String>> {
    let sizes =
        prop::collection::vec((prop_oneof![3 => 3..6_u64, 1 => 6..12_u64], any::<u64>()), 1..4);
    (any::<bool>(), sizes, select(&[9, 1_000][..])).prop_map(|(is_tornado, sizes, max_value)| {
        let text = |(size, seed): (u64, u64)| {
            let size = if is_tornado { size } else { size + 1 };
            let mut texts =
                (0..).map(|more| generated(is_tornado, size, max_value, seed ^ more).text());
            texts.find(|text| text.lines().count() > 1).unwrap()
        };
        sizes.into_iter().map(text).collect()
    })
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn a_decorated_puzzle_is_read_or_refused_and_never_lost(
        puzzles in puzzles(),
        chosen: Index,
        decorations in decorations(),
    ) {
        let mut texts = puzzles.clone();
        let decorated = chosen.get_mut(&mut texts);
        *decorated = decorations.apply(decorated);
        if !decorations.is_exempt(decorated) {
            let (found, fault) = outline(texts.concat());
            let is_refused = fault.starts_with("line ") && puzzles.starts_with(&found);
            let is_read = fault.is_empty() && found == puzzles;
            prop_assert!(is_read || is_refused, "{}gave {} and {:?}", texts.concat(), found.len(), fault);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn notes_around_whole_puzzles_change_nothing(
        puzzles in puzzles(),
        notes in prop::collection::vec(prop::collection::vec(note(), 0..8), 4),
    ) {
        let mut text = notes[3].join("\n") + "\n";
        for (puzzle, notes) in puzzles.iter().zip(&notes) {
            text += &format!("{puzzle}{}\n", notes.join("\n"));
        }
        prop_assert_eq!(outline(&text), (puzzles, String::new()), "{}", text);
    }
}
