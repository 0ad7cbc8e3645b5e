//! Finds a small official puzzle on which a program fails, and says what is wrong with the program.
//!
//! [`Hunter`] takes it through the stages: `search`, `setup`, `diagnosis`, `shrink` and `condition`.
//! Starting a process costs more than solving thousands of small puzzles here. So the guessing is
//! done in memory, on models of wrong solutions, and the program is run only to check a guess.

pub mod cases;
mod condition;
mod counterexample;
mod diagnosis;
mod fireball;
mod huntable;
mod hunter;
mod outcome;
pub mod report;
mod search;
mod setup;
mod shrink;
mod solver;
#[cfg(test)]
mod tests;
mod tornado;
mod trials;

pub use self::condition::Measurable;
pub use self::counterexample::CounterexampleFiles;
pub use self::diagnosis::Diagnosable;
pub use self::hunter::Hunter;
pub use self::outcome::HuntOutcome;
pub use self::search::TimeLimits;
pub use self::solver::ProgramUnderTest;
