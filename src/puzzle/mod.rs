//! The two puzzles: their rules, limits and kernels. Nothing here knows of any feature.

mod any;
pub mod fireball;
mod format;
mod kernel;
mod kind;
pub mod tornado;

pub use self::any::{Instance, Puzzle, PuzzleType, answer, solve_together};
pub use self::format::{
    Body, Bound, Dimensions, Field, OFFICIAL_MAX_VALUE, PuzzleFormat, RuleViolation,
    SUPPORTED_MAX_VALUE, Workspace,
};
pub use self::kernel::{Kernel, Solution, Solvable, nanoseconds_since};
pub use self::kind::{PuzzleKind, UnknownPuzzle};
