//! Counts by running a copy of `shark` under Valgrind's Callgrind, once for each row.
//!
//! A row has a process to itself, so that its counts do not depend on which rows came before.

use std::fs::File;
use std::io::{Seek, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::{CountedBy, Counts};
use crate::bench::child::{
    BACKENDS_LINE, CAN_TALK_TO_VALGRIND, JOB_FLAG, VALGRIND_REQUEST, write_job,
};
use crate::bench::task::{BenchKernel, BenchTask, OwnKernel};
use crate::bench::workload::Batch;
use crate::process::own_binary;
use crate::simd::Backend;
use crate::support::printable;

const FLAGS: [&str; 12] = [
    "--tool=callgrind",
    // Leaves out the user's `.valgrindrc` and `VALGRIND_OPTS`, which could change the counts.
    "--command-line-only=yes",
    "--quiet",
    "--vgdb=no",
    // The job switches these two on when its set-up is done.
    "--instr-atstart=no",
    "--collect-atstart=no",
    "--cache-sim=yes",
    "--branch-sim=yes",
    // Bytes, ways and line size. They are fixed, so that every machine gives the same counts.
    "--I1=32768,8,64",
    "--D1=32768,8,64",
    "--LL=1048576,8,64",
    "--callgrind-out-file=/dev/stdout",
];

/// The back ends that run under Valgrind, which has no AVX-512. Fails if Valgrind does not work.
pub fn backends() -> Result<Vec<Backend>> {
    ensure!(CAN_TALK_TO_VALGRIND, "Valgrind is only used on x86-64 and AArch64");
    let output = run(None)?;
    let names = words_after(BACKENDS_LINE, &output)?;
    Ok(Backend::available().into_iter().filter(|backend| names.contains(&backend.name())).collect())
}

/// The counts for one pass over `cases`.
pub fn count(mut task: BenchTask, batch: Batch<'_>) -> Result<Counts> {
    if let Some(own) = task.own() {
        // Valgrind is some fifty times slower. The kernel already finished when it was timed, so a
        // generous limit is safe.
        let patient = OwnKernel { time_limit: 1_000 * own.time_limit, ..own.clone() };
        task.solver = Some(BenchKernel::Own(Box::leak(Box::new(patient))));
    }
    let mut job = tempfile::tempfile().context("cannot make a temporary file")?;
    write_job(task, batch, &mut job).context("cannot write a temporary file")?;
    writeln!(job, "{VALGRIND_REQUEST}")?;
    job.rewind()?;
    read_profile(&run(Some(job))?)
}

/// Returns what the copy printed, and then Callgrind's profile.
fn run(job: Option<File>) -> Result<String> {
    // Inside Valgrind, `/proc/self` would name Valgrind's process, so the path uses our process ID.
    let shark = own_binary()?
        .to_string_lossy()
        .replace("/proc/self/", &format!("/proc/{}/", std::process::id()));
    let output = Command::new("valgrind")
        .args(FLAGS)
        .arg(shark)
        .args(["bench", &format!("--{JOB_FLAG}")])
        .stdin(job.map_or(Stdio::null(), Stdio::from))
        .output()
        .context("valgrind cannot be started")?;
    let errors = output.stderr.trim_ascii();
    let last_error = errors.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    ensure!(
        output.status.success(),
        "valgrind failed ({}): {}",
        output.status,
        printable::escaped(last_error)
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn words_after<'a>(start: &str, output: &'a str) -> Result<Vec<&'a str>> {
    let rest = output.lines().find_map(|line| line.strip_prefix(start));
    let rest = rest.with_context(|| format!("valgrind's output has no line \"{start}\""))?;
    Ok(rest.split_whitespace().collect())
}

/// A profile names its events on one line and totals them on another, without the zeros at the end.
fn read_profile(profile: &str) -> Result<Counts> {
    let events = words_after("events:", profile)?;
    let totals = words_after("totals:", profile)?.into_iter().map(str::parse);
    let totals: Vec<f64> = totals.collect::<Result<_, _>>()?;
    let sum = |wanted: &[&str]| -> f64 {
        let named = events.iter().zip(&totals).filter(|(event, _)| wanted.contains(event));
        named.fold(0.0, |sum, (_, total)| sum + total)
    };
    Ok(Counts {
        counted_by: CountedBy::Valgrind,
        instructions: sum(&["Ir"]),
        cycles: None,
        // Misses of reads and of writes.
        l1_misses: Some(sum(&["D1mr", "D1mw"])),
        llc_misses: Some(sum(&["DLmr", "DLmw"])),
        // Mispredicted conditional and indirect branches.
        branch_misses: Some(sum(&["Bcm", "Bim"])),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_gives_the_misses_of_reads_and_writes_together() {
        let profile = "events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw Bc Bcm Bi Bim\n\
                       fn=(1) main\n0 5\n\ntotals: 900 300 100 1 20 3 1 4 1 70 6\n";
        let counts = read_profile(profile).unwrap();
        assert_eq!(counts.instructions, 900.0);
        let misses = [counts.l1_misses, counts.llc_misses, counts.branch_misses];
        assert_eq!(misses, [Some(23.0), Some(5.0), Some(6.0)]);
        assert!(read_profile("").is_err());
    }
}
