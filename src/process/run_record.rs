//! The facts of one run, before anything is made of them.

use super::limits::{Ending, Usage};

pub struct RunRecord {
    pub ending: Ending,
    pub usage: Usage,
    /// Both ends of standard output, with its white space condensed.
    pub output: Vec<u8>,
    /// Both ends of standard error.
    pub errors: Vec<u8>,
    pub has_read_input: bool,
}
