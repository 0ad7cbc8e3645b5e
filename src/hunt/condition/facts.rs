//! What can be said of a case: facts about the whole of it, and the happenings of its solution.
//!
//! A *happening* is an event that occurs many times in a solution, such as a ball's flight. A
//! mistake usually needs several features in one and the same happening: a ball that is light *and*
//! lands alone. So a case records which features came together, and not only which ones occurred.

use std::collections::HashSet;
use std::marker::PhantomData;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::hunt::huntable::Huntable;

/// Something that has features.
pub trait Described: Sized + 'static {
    /// Simple features come first, because an earlier one wins a tie between conditions.
    const FEATURES: &'static [Feature<Self>];
}

pub type Feature<T> = (Words, fn(&T) -> bool);

/// A kind of happening, such as one ball's flight.
pub trait Happening: Described {
    /// What many happenings share, such as their step. Its features count as theirs.
    type Setting: Described;
    /// The subject and the verb of a sentence in which no feature gives another.
    const WHO: &'static str;
    const DOES: &'static str;
}

/// A feature's words, by their place in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Words {
    /// "three or more balls"
    Who(&'static str),
    /// "with different speeds"
    With(&'static str),
    /// "whose directions are all odd"
    Which(&'static str),
    /// "crosses the top edge"
    Does(&'static str),
    /// "in row N"
    How(&'static str),
    /// "in the last step"
    When(&'static str),
}

/// The features that one thing has. Bit `i` stands for entry `i` of its table.
pub struct Features<T>(u128, PhantomData<T>);

impl<T: Described> Features<T> {
    pub fn of(thing: &T) -> Self {
        let tests = T::FEATURES.iter().rev();
        Self(tests.fold(0, |bits, (_, test)| bits << 1 | u128::from(test(thing))), PhantomData)
    }
}

/// Takes note of the happenings of one kind.
pub struct Recorder<H> {
    /// A happening's bits, with its setting's above them. Happenings that are alike share an entry.
    combinations: HashSet<u128>,
    kind: PhantomData<H>,
}

impl<H> Default for Recorder<H> {
    fn default() -> Self {
        Self { combinations: HashSet::new(), kind: PhantomData }
    }
}

impl<H: Happening> Recorder<H> {
    pub fn note(&mut self, happening: &H, setting: &Features<H::Setting>) {
        const { assert!(H::FEATURES.len() + H::Setting::FEATURES.len() <= u128::BITS as usize) };
        self.combinations.insert(setting.0 << H::FEATURES.len() | Features::of(happening).0);
    }

    pub fn finish(self) -> Record {
        let own_words = H::FEATURES.iter().map(|(words, _)| *words);
        let setting_words = H::Setting::FEATURES.iter().map(|(words, _)| *words);
        let words = own_words.chain(setting_words).collect_vec();
        let mut having = vec![FixedBitSet::with_capacity(self.combinations.len()); words.len()];
        for (index, combination) in self.combinations.into_iter().enumerate() {
            for (feature, having) in having.iter_mut().enumerate() {
                having.set(index, combination >> feature & 1 == 1);
            }
        }
        Record { who: H::WHO, does: H::DOES, words, having }
    }
}

/// The happenings of one kind in one case. A feature is known by its place in the kind's table.
pub struct Record {
    who: &'static str,
    does: &'static str,
    words: Vec<Words>,
    /// For each feature, the happenings that have it.
    having: Vec<FixedBitSet>,
}

impl Record {
    pub fn feature_count(&self) -> usize {
        self.words.len()
    }

    pub fn variety(&self) -> usize {
        self.having[0].len()
    }

    /// Whether one happening has all of `features`. If there are none, any happening will do.
    pub fn has(&self, features: &[usize]) -> bool {
        let block = |feature: usize, index: usize| self.having[feature].as_slice()[index];
        let with_all = |index| features.iter().fold(!0, |all, &each| all & block(each, index));
        (0..self.having[0].as_slice().len()).any(|index| with_all(index) != 0)
    }

    /// Whether `features` make a sentence: it has room for one subject and one time, and needs a verb.
    pub fn can_say(&self, features: &[usize]) -> bool {
        let count = |is_wanted: fn(&Words) -> bool| {
            features.iter().filter(|&&feature| is_wanted(&self.words[feature])).count()
        };
        let has_verb = !self.does.is_empty() || count(|it| matches!(it, Words::Does(_))) > 0;
        let subjects = count(|it| matches!(it, Words::Who(_)));
        let times = count(|it| matches!(it, Words::When(_)));
        has_verb && subjects <= 1 && times <= 1
    }

    pub fn sentence(&self, features: &[usize]) -> String {
        let mut who = self.who;
        let mut with = Vec::new();
        let mut which = Vec::new();
        let mut does = Vec::new();
        let mut how = Vec::new();
        let mut when = "";
        for &feature in features {
            match self.words[feature] {
                Words::Who(text) => who = text,
                Words::With(text) => with.push(text),
                Words::Which(text) => which.push(text),
                Words::Does(text) => does.push(text),
                Words::How(text) => how.push(text),
                Words::When(text) => when = text,
            }
        }
        let does = if does.is_empty() { self.does.to_owned() } else { does.join(" and ") };
        let parts = [who, &with.join(" and "), &which.join(" and "), &does, &how.join(" "), when];
        parts.into_iter().filter(|part| !part.is_empty()).join(" ")
    }
}

pub trait Measurable: Huntable {
    /// Every puzzle of a kind gives the same facts in the same order. Earlier ones win ties.
    fn facts(&self) -> Facts;
}

pub struct Facts {
    pub of_the_whole: Vec<Fact>,
    /// One for each kind of happening.
    pub records: Vec<Record>,
}

impl Facts {
    /// The number of distinct happenings, which measures how busy a case is.
    pub fn variety(&self) -> usize {
        self.records.iter().map(Record::variety).sum()
    }
}

pub struct MeasuredCase<P> {
    pub puzzle: P,
    pub facts: Facts,
}

impl<P: Measurable> MeasuredCase<P> {
    pub fn new(puzzle: P) -> Self {
        Self { facts: puzzle.facts(), puzzle }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Fact {
    /// `text` is a whole clause, such as "N is even".
    Statement { text: &'static str, holds: bool },
    /// `name` can be followed by "is at least 5".
    Amount { name: &'static str, value: u64 },
}

impl Fact {
    pub fn statement(text: &'static str, holds: bool) -> Self {
        Self::Statement { text, holds }
    }

    pub fn amount(name: &'static str, value: u64) -> Self {
        Self::Amount { name, value }
    }

    /// A statement counts as 1 if it holds.
    pub fn value(self) -> u64 {
        match self {
            Self::Statement { holds, .. } => holds.into(),
            Self::Amount { value, .. } => value,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Words::{Does, How, When, Which, Who};
    use super::*;

    struct Number(u32);

    struct Turn {
        is_late: bool,
    }

    impl Described for Number {
        const FEATURES: &'static [Feature<Self>] = &[
            (Who("an even number"), |it| it.0 % 2 == 0),
            (Which("that 3 divides"), |it| it.0 % 3 == 0),
            (Does("ends in 2"), |it| it.0 % 10 == 2),
            (How("with two digits"), |it| it.0 >= 10),
        ];
    }

    impl Described for Turn {
        const FEATURES: &'static [Feature<Self>] =
            &[(When("early"), |it| !it.is_late), (When("late"), |it| it.is_late)];
    }

    impl Happening for Number {
        type Setting = Turn;
        const WHO: &'static str = "a number";
        const DOES: &'static str = "comes";
    }

    /// The first number comes early, and the others late.
    fn record(numbers: &[u32]) -> Record {
        let mut recorder = Recorder::default();
        for (index, &number) in numbers.iter().enumerate() {
            recorder.note(&Number(number), &Features::of(&Turn { is_late: index > 0 }));
        }
        recorder.finish()
    }

    #[test]
    fn features_count_together_only_in_one_happening() {
        let apart = record(&[2, 3]);
        assert!(apart.has(&[0]) && apart.has(&[1]));
        assert!(!apart.has(&[0, 1]));
        assert!(apart.has(&[0, 4]) && !apart.has(&[0, 5]));
        assert!(record(&[2, 3, 6]).has(&[0, 1]));
        assert!(apart.has(&[]) && !record(&[]).has(&[]));
    }

    #[test]
    fn each_feature_takes_its_place_in_the_sentence() {
        let record = record(&[]);
        assert_eq!(record.sentence(&[4]), "a number comes early");
        assert_eq!(
            record.sentence(&[0, 1, 2, 3, 5]),
            "an even number that 3 divides ends in 2 with two digits late"
        );
        assert!(!record.can_say(&[4, 5]));
    }
}
