//! Turns a source file into a command, which runs it as Baekjoon runs its language.

mod build;
mod compiler;
mod executable;
mod java_outline;
mod language;
mod recipes;
mod source_file;
mod stack_size;

pub use self::build::Build;
pub use self::compiler::CompileError;
pub use self::executable::as_executable;
pub use self::language::Language;
pub use self::recipes::BuildOptions;
