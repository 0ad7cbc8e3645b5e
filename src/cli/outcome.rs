//! How a job that could run came out, which decides between exit codes 0 and 1.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    AllWell,
    FoundProblems,
}

impl Outcome {
    pub fn from_problems(found: bool) -> Self {
        if found { Self::FoundProblems } else { Self::AllWell }
    }
}
