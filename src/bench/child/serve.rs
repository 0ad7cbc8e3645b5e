//! The copy's side: it reads a job, and answers requests until its input ends.

use std::io::BufRead;

use anyhow::Result;
use itertools::Itertools;

use super::client_request::{Request, send};
use super::job::{BACKENDS_LINE, COUNT_REQUEST, read_job};
use crate::bench::in_process::InProcess;
use crate::bench::workers::Workers;
use crate::simd::Backend;

/// A number of passes is answered with a line that holds their nanoseconds.
pub fn serve_job(mut input: impl BufRead, print: impl Fn(String) -> Result<()>) -> Result<()> {
    let Some(job) = read_job(&mut input)? else {
        let names = Backend::available().into_iter().map(Backend::name).join(" ");
        return print(format!("{BACKENDS_LINE} {names}\n"));
    };
    let workers = Workers::new(job.threads)?;
    let work = InProcess::new(job.task, job.recipe.as_ref(), &job.cases, &workers);
    for request in input.lines() {
        match request?.as_str() {
            COUNT_REQUEST => count_one_pass(&work)?,
            passes => print(format!("{}\n", work.run(passes.parse()?)?.as_nanos()))?,
        }
    }
    Ok(())
}

fn count_one_pass(work: &InProcess<'_>) -> Result<()> {
    // Two passes come first: one grows the buffers, and one fills the simulated caches.
    work.run(1)?;
    send(Request::StartSimulating);
    work.run(1)?;
    send(Request::ToggleCounting);
    let outcome = work.run(1);
    send(Request::ToggleCounting);
    outcome?;
    Ok(())
}
