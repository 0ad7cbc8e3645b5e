//! The copy's side: it reads a job, and answers requests until its input ends.

use std::io::BufRead;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::client_request::{Request, send};
use super::job::{BACKENDS_LINE, OWN_MARK, ReceivedJob, VALGRIND_REQUEST, read_job};
use super::own_kernel::{OwnWork, wait_for_a_hang};
use crate::bench::in_process::InProcess;
use crate::bench::schedule::RowFailure;
use crate::bench::workers::{STACK_BYTES, Workers};
use crate::simd::Backend;

pub fn serve_job(print: fn(String) -> Result<()>) -> Result<()> {
    let Some(job) = read_job(&mut std::io::stdin().lock())? else {
        let names = Backend::available().into_iter().map(Backend::name).join(" ");
        return print(format!("{BACKENDS_LINE} {names}\n"));
    };
    let Some(own) = job.task.own() else { return serve(job, |reply| print(reply + "\n")) };
    let reply = move |reply: String| print(format!("\n{OWN_MARK}{reply}\n"));
    std::thread::spawn(move || {
        let _ = reply(failure_line(&wait_for_a_hang(own.time_limit)));
        signal_hook::low_level::exit(1)
    });
    let serving =
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || serve(job, reply))?;
    serving.join().expect("a panic ends the process")
}

fn serve(job: ReceivedJob, reply: impl Fn(String) -> Result<()>) -> Result<()> {
    match job.task.own() {
        None => {
            let workers = Workers::new(job.threads)?;
            let work = InProcess::new(job.task, job.recipe.as_ref(), &job.cases, &workers);
            answer_requests(|passes| work.run(passes), reply)
        }
        Some(own) => {
            let workers = Workers::with_large_stacks(job.threads)?;
            let work = OwnWork::new(own, job.cases, &workers);
            answer_requests(|passes| work.as_ref().map_err(RowFailure::clone)?.run(passes), reply)
        }
    }
}

fn answer_requests(
    run: impl Fn(u32) -> Result<Duration, RowFailure>,
    reply: impl Fn(String) -> Result<()>,
) -> Result<()> {
    let answer = |request: &str| match request {
        VALGRIND_REQUEST => Ok(count_one_pass(&run).map(|()| String::new())?),
        #[cfg(target_os = "linux")]
        super::job::CPU_REQUEST => {
            Ok(serde_json::to_string(&crate::bench::counters::cpu::count(&run)?)?)
        }
        passes => anyhow::Ok(run(passes.parse()?)?.as_nanos().to_string()),
    };
    for request in std::io::stdin().lock().lines() {
        let line = answer(&request?)
            .or_else(|error| error.downcast().map(|failure| failure_line(&failure)));
        reply(line?)?;
    }
    Ok(())
}

fn failure_line(failure: &RowFailure) -> String {
    serde_json::to_string(failure).unwrap_or_default()
}

fn count_one_pass(run: impl Fn(u32) -> Result<Duration, RowFailure>) -> Result<(), RowFailure> {
    // Two passes come first: one grows the buffers, and one fills the simulated caches.
    run(1)?;
    send(Request::StartSimulating);
    run(1)?;
    send(Request::ToggleCounting);
    let outcome = run(1);
    send(Request::ToggleCounting);
    outcome.map(drop)
}
