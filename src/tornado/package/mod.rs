//! The tornado as a problem package.

use crate::rules::Package;

pub const PACKAGE: Package = Package {
    title: "Tornado",
    uuid: "6f1d3c52-8a47-4b0e-9c35-000000020057",
    statement: include_str!("statement.tex"),
    sample: "3\n0 20 0\n150 0 0\n0 0 75\n",
    validator: include_str!("validator.cpp"),
    solution: include_str!("solution.cpp"),
};
