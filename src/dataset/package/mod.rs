//! Each puzzle's texts for a problem package.

use crate::puzzle::PuzzleKind;

pub struct Package {
    pub title: &'static str,
    pub uuid: &'static str,
    /// In LaTeX.
    pub statement: &'static str,
    pub sample: &'static str,
    pub sample_answer: u64,
    /// A C++ `main`, over the functions in `strict_reader.cpp`.
    pub validator: &'static str,
    /// A whole C++ program.
    pub solution: &'static str,
}

impl Package {
    pub fn of(kind: PuzzleKind) -> Self {
        match kind {
            PuzzleKind::Tornado => Self {
                title: "Tornado",
                uuid: "6f1d3c52-8a47-4b0e-9c35-000000020057",
                statement: include_str!("tornado/statement.tex"),
                sample: "3\n0 20 0\n150 0 0\n0 0 75\n",
                sample_answer: 241,
                validator: include_str!("tornado/validator.cpp"),
                solution: include_str!("tornado/solution.cpp"),
            },
            PuzzleKind::Fireball => Self {
                title: "Fireball",
                uuid: "b2e94a17-53cd-4f68-a1d0-000000020056",
                statement: include_str!("fireball/statement.tex"),
                sample: "5 3 1\n2 1 12 2 2\n2 4 9 6 6\n5 5 3 1 3\n",
                sample_answer: 19,
                validator: include_str!("fireball/validator.cpp"),
                solution: include_str!("fireball/solution.cpp"),
            },
        }
    }
}
