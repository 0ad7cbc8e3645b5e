//! Turns a source file into a command, which runs it as Baekjoon runs its language.

mod build;
mod compiler;
mod java_outline;
mod language;
mod recipes;
mod source_file;

pub use self::build::Build;
pub use self::compiler::CompileError;
pub use self::language::{Language, as_executable};
pub use self::recipes::BuildOptions;
