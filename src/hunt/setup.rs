//! Tells a program that is not set up for a judge from one that solves the puzzle wrongly.

use std::fmt;

use anyhow::Result;

use super::huntable::Huntable;
use super::solver::Reply;
use super::trials::{RunCounts, TimeBudget, Trial, Trials};
use crate::process::Verdict;

/// The hunt stops early if the program prints no number on this many different small cases.
const CASES_TO_GIVE_UP: usize = 12;

/// What interpreters say when the file or class that they were given is not there.
const MISSING_PROGRAM_MARKS: [&str; 9] = [
    "can't open file",                   // Python
    "Could not find or load main class", // Java
    "Unable to access jarfile",          // Java
    "Cannot find module",                // Node
    "(LoadError)",                       // Ruby
    "Can't open perl script",            // Perl
    "Could not open input file",         // PHP
    ": cannot open ",                    // sh
    "bash: ",                            // Bash
];
/// What runtimes say when a program opens a file that is not there.
const MISSING_FILE_MARKS: [&str; 4] =
    ["FileNotFound", "NoSuchFile", "ENOENT", "No such file or directory"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetupProblem {
    ProgramNotFound,
    IgnoresInput,
    EndsBeforeReading,
    DebugText,
    TextBesideTheAnswer,
    AlwaysFails { cases: u64 },
}

impl SetupProblem {
    /// Looks for a problem that would make the rest of the hunt pointless.
    pub fn behind<P: Huntable>(
        failure: &Trial<P>,
        trials: &Trials<'_, P>,
        modest_cases: &[P],
        budget: TimeBudget,
    ) -> Result<Option<Self>> {
        if !trials.counts().has_read_input {
            return Ok(Some(Self::of_unread_input(&failure.reply)));
        }
        if has_text_beside_the_answer(failure) {
            return Ok(Some(Self::TextBesideTheAnswer));
        }
        let is_answered = |trial: &Trial<P>| trial.reply.number().is_some();
        if trials.counts().passed > 0 || is_answered(failure) {
            return Ok(None);
        }
        // The emptiest case comes first, since it passes through the least of the program.
        let emptiest = modest_cases.iter().min_by_key(|case| case.size_key());
        let small = emptiest.into_iter().chain(modest_cases).filter(|case| case.is_small());
        let cases = small.take(CASES_TO_GIVE_UP).cloned().collect();
        let runs = trials.run_until(cases, budget, is_answered)?;
        let never_answers = runs.len() == CASES_TO_GIVE_UP && !runs.iter().any(is_answered);
        Ok(never_answers.then_some(Self::AlwaysFails { cases: trials.counts().finished }))
    }

    /// Returns `AlwaysFails` if the whole hunt made enough runs and none of them passed.
    pub fn of_no_pass(counts: RunCounts) -> Option<Self> {
        let always_fails = counts.passed == 0 && counts.finished >= CASES_TO_GIVE_UP as u64;
        always_fails.then_some(Self::AlwaysFails { cases: counts.finished })
    }

    fn of_unread_input(reply: &Reply) -> Self {
        let says = |marks: &[&str]| {
            reply.error_excerpt.iter().any(|line| marks.iter().any(|mark| line.contains(mark)))
        };
        // C++ may crash without a word, on the garbage that it gets from a file that is not there.
        let has_explained_its_crash =
            reply.verdict == Verdict::RuntimeError && !reply.error_excerpt.is_empty();
        if !has_explained_its_crash {
            Self::IgnoresInput
        } else if says(&MISSING_PROGRAM_MARKS) {
            Self::ProgramNotFound
        } else if says(&MISSING_FILE_MARKS) {
            Self::IgnoresInput
        } else {
            Self::EndsBeforeReading
        }
    }
}

/// Such as `answer: 12` or `#1 12`, or debug text that follows the answer.
fn has_text_beside_the_answer<P>(trial: &Trial<P>) -> bool {
    let answer = trial.expected.to_string();
    let words: Vec<&str> = trial.reply.got.split([' ', ':', '=']).collect();
    // A one-digit answer could appear in any debug text by chance, so it does not count.
    let is_at_an_end = matches!(words[..], [first, .., last] if first == answer || last == answer);
    trial.reply.has_finished() && is_at_an_end && answer.len() > 1
}

impl fmt::Display for SetupProblem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ProgramNotFound => formatter.write_str(
                "the interpreter cannot find the program, or a module of it; check the name and \
                 the folder, or give just the source file after --, as in `-- Main.java`",
            ),
            Self::IgnoresInput => formatter.write_str(
                "the program never read standard input, which is where the puzzle is; remove any \
                 line that opens a file such as input.txt",
            ),
            Self::EndsBeforeReading => formatter.write_str(
                "the program fails before it reads its input; fix the error that it reports",
            ),
            Self::DebugText => formatter.write_str(
                "the program prints debug text before its answer, so it was judged by its last \
                 line; remove the text before you submit, or add --last-line for now",
            ),
            Self::TextBesideTheAnswer => formatter.write_str(
                "the program prints the right answer with other text beside or after it; print \
                 only the number",
            ),
            Self::AlwaysFails { cases } => write!(
                formatter,
                "the program fails whatever it is given, in all {cases} cases tried; check that it \
                 is for this puzzle, reads just one, and prints one number and exits with 0"
            ),
        }
    }
}
