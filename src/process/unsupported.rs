//! Where there are no process groups, a program could not be ended reliably, so none is run.

use std::ffi::OsString;

use anyhow::{Result, bail};

use super::{Execution, Limits};

pub fn stop_every_program() {}

#[derive(Clone, Debug)]
pub struct Program;

impl Program {
    pub fn new(_: Vec<OsString>) -> Self {
        Self
    }

    pub fn run(&self, _: &[u8], _: Limits) -> Result<Execution> {
        bail!("running other programs needs Linux or another Unix; on Windows, use WSL")
    }
}
