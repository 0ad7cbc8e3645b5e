//! Clauses about a case, and the conditions that are made of them.

use std::fmt;

use itertools::Itertools;

use super::facts::Facts;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub test: Test,
    pub text: String,
}

/// What a clause checks. Facts, kinds of happening and features are given by their indices in
/// [`Facts`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Test {
    Statement {
        fact: usize,
    },
    Bound {
        fact: usize,
        least: u64,
        most: u64,
    },
    /// One happening of this kind has all the features.
    Happening {
        kind: usize,
        features: Vec<usize>,
    },
}

impl Test {
    pub fn holds(&self, facts: &Facts) -> bool {
        self.distance(facts) == 0
    }

    /// How far a value is from its bounds. Any other test that does not hold misses by 1.
    pub fn distance(&self, facts: &Facts) -> u64 {
        match *self {
            Self::Statement { fact } => 1 - facts.of_the_whole[fact].value(),
            Self::Bound { fact, least, most } => {
                let value = facts.of_the_whole[fact].value();
                least.saturating_sub(value).max(value.saturating_sub(most))
            }
            Self::Happening { kind, ref features } => (!facts.records[kind].has(features)).into(),
        }
    }

    /// How far a value that holds is inside its bound. Any other test has no margin.
    fn margin(&self, facts: &Facts) -> u64 {
        let Self::Bound { fact, least, most } = *self else { return 0 };
        let value = facts.of_the_whole[fact].value();
        if least == 0 { most.abs_diff(value) } else { least.abs_diff(value) }
    }

    /// The tests that leave out one of its features.
    fn widened(&self) -> Vec<Self> {
        match *self {
            Self::Happening { kind, ref features } => {
                without_one(features).map(|features| Self::Happening { kind, features }).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Every way to leave one feature out.
pub fn without_one(features: &[usize]) -> impl Iterator<Item = Vec<usize>> {
    (0..features.len()).map(|index| [&features[..index], &features[index + 1..]].concat())
}

/// One clause, or two that are joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub clauses: Vec<Clause>,
    pub joint: Joint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    And,
    /// For a program with two mistakes.
    Or,
}

/// The cases that have some tests and lack others.
pub struct Selection {
    pub having: Vec<Test>,
    lacking: Vec<Test>,
}

impl Selection {
    pub fn holds(&self, facts: &Facts) -> bool {
        self.having.iter().all(|test| test.holds(facts))
            && !self.lacking.iter().any(|test| test.holds(facts))
    }

    pub fn margin(&self, facts: &Facts) -> u64 {
        self.having.iter().map(|test| test.margin(facts)).sum()
    }
}

impl Condition {
    pub fn new(clauses: impl Iterator<Item = Clause>, joint: Joint) -> Self {
        Self { clauses: clauses.sorted_by_key(|clause| clause.test.clone()).collect(), joint }
    }

    pub fn holds(&self, facts: &Facts) -> bool {
        self.distance(facts) == 0
    }

    pub fn distance(&self, facts: &Facts) -> u64 {
        let distances = self.clauses.iter().map(|clause| clause.test.distance(facts));
        match self.joint {
            Joint::And => distances.sum(),
            Joint::Or => distances.min().unwrap_or(0),
        }
    }

    /// The separate ways to meet it: both clauses for "and", or each clause alone for "or". Cases
    /// of every way must fail often enough.
    pub fn ways(&self) -> Vec<Selection> {
        match self.joint {
            Joint::And => vec![Selection { having: self.tests_but(None), lacking: Vec::new() }],
            Joint::Or => {
                let alone = |clause: &Clause| Selection {
                    having: vec![clause.test.clone()],
                    lacking: self.tests_but(Some(clause)),
                };
                self.clauses.iter().map(alone).collect()
            }
        }
    }

    /// For each part (a clause or a feature), the cases that meet the condition with that part
    /// dropped. The part is needed only if the extra cases that this lets in all pass.
    pub fn widenings(&self) -> Vec<Selection> {
        let mut widenings = Vec::new();
        for clause in &self.clauses {
            let others = match self.joint {
                Joint::And => self.tests_but(Some(clause)),
                Joint::Or => Vec::new(),
            };
            let wider = clause.test.widened();
            if wider.is_empty() {
                widenings.push(others.clone());
            }
            widenings.extend(wider.into_iter().map(|test| [&others[..], &[test]].concat()));
        }
        widenings.into_iter().map(|having| Selection { having, lacking: Vec::new() }).collect()
    }

    fn tests_but(&self, left_out: Option<&Clause>) -> Vec<Test> {
        let kept = self.clauses.iter().filter(|&clause| Some(clause) != left_out);
        kept.map(|clause| clause.test.clone()).collect()
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joint = match self.joint {
            Joint::And => ", and ",
            Joint::Or => ", or ",
        };
        formatter.write_str(&self.clauses.iter().map(|clause| &clause.text).join(joint))
    }
}
