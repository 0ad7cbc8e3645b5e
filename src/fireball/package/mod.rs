//! The fireball as a problem package.

use crate::rules::Package;

pub const PACKAGE: Package = Package {
    title: "Fireball",
    uuid: "b2e94a17-53cd-4f68-a1d0-000000020056",
    statement: include_str!("statement.tex"),
    sample: "5 3 1\n2 1 12 2 2\n2 4 9 6 6\n5 5 3 1 3\n",
    validator: include_str!("validator.cpp"),
    solution: include_str!("solution.cpp"),
};
