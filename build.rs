//! Records what a report says about the build: the compiler, and the commit if this is a clone.

use std::path::Path;
use std::process::Command;

fn main() {
    let rustc = std::env::var("RUSTC").unwrap_or_else(|_| "rustc".into());
    record("SHARK_RUSTC", Command::new(rustc).arg("--version"));
    println!("cargo::rerun-if-changed=build.rs");
    if Path::new(".git").exists() {
        let describe = ["describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"];
        record("SHARK_COMMIT", Command::new("git").args(describe));
        for path in ["src", ".git/logs/HEAD"].into_iter().filter(|path| Path::new(path).exists()) {
            println!("cargo::rerun-if-changed={path}");
        }
    }
}

fn record(variable: &str, command: &mut Command) {
    if let Some(output) = command.output().ok().filter(|output| output.status.success()) {
        println!("cargo::rustc-env={variable}={}", String::from_utf8_lossy(&output.stdout).trim());
    }
}
