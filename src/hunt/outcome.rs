//! What a hunt found.

use super::condition::ConfirmedCondition;
use super::diagnosis::NamedMistake;
use super::setup::SetupProblem;
use super::solver::Reply;
use super::trials::RunCounts;
use crate::puzzle::Puzzle;

#[derive(Default)]
pub struct HuntOutcome {
    pub setup_problem: Option<SetupProblem>,
    pub failure: Option<Failure>,
    pub counts: RunCounts,
    /// The stages that time cut short.
    pub unfinished: Vec<Stage>,
}

/// A case on which the program fails, and what is known of the reason.
pub struct Failure {
    pub puzzle: Puzzle,
    pub expected: u64,
    pub reply: Reply,
    /// False if a set-up problem would have failed any other case just as well.
    pub is_counterexample: bool,
    pub mistakes: Vec<NamedMistake>,
    pub condition: Option<ConfirmedCondition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Search,
    Diagnosis,
    Shrinking,
    Condition,
}

impl Stage {
    /// For the progress line.
    pub fn activity(self) -> &'static str {
        match self {
            Self::Search => "searching",
            Self::Diagnosis => "diagnosing",
            Self::Shrinking => "shrinking",
            Self::Condition => "comparing cases",
        }
    }

    /// The warning to show if time ran out in this stage.
    pub fn warning(self) -> &'static str {
        match self {
            Self::Search => "time ran out before the curated cases were done",
            Self::Diagnosis => "time ran out before the diagnosis was done",
            Self::Shrinking => {
                "time ran out while shrinking, so a smaller counterexample may exist"
            }
            Self::Condition => {
                "time ran out while looking for what the failing cases have in common"
            }
        }
    }
}
