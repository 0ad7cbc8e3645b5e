use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

const COMMANDS: &[&str] = &[
    "run",
    "gen",
    "solve",
    "merge",
    "check",
    "verify",
    "bench",
    "judge",
    "hunt",
    "trace",
    "completions",
    "man",
];

/// A page's blocks marked `sh` need only `shark`. They run in order, in one empty folder.
#[test]
fn the_examples_in_the_manual_work() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let mut examples = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let sandbox = Sandbox::new();
        for block in fs::read_to_string(&page).unwrap().split("```sh\n").skip(1) {
            let script = block.split("```").next().unwrap();
            let run = sandbox.shell(script);
            assert_eq!(run.code, Some(0), "{}:\n{script}{}", page.display(), run.stderr);
            examples += 1;
        }
    }
    assert!(examples >= 8, "only {examples} examples were found");
}

#[test]
fn each_help_starts_with_the_description_in_the_list_of_commands() {
    let sandbox = Sandbox::new();
    let list = sandbox.shark("--help").exits(0).stdout;
    let list = list.split_whitespace().collect::<Vec<_>>().join(" ");
    for command in COMMANDS {
        let help = sandbox.shark(&format!("{command} --help")).exits(0).stdout;
        assert!(list.contains(&format!("{command} {}", help.lines().next().unwrap())), "{help}");
    }
}

#[test]
fn each_help_ends_with_examples() {
    let sandbox = Sandbox::new();
    for command in COMMANDS.iter().chain(&[""]) {
        let help = sandbox.shark(&format!("{command} --help")).exits(0).stdout;
        assert!(
            help.trim_end().rsplit("\n\n").next().unwrap().starts_with("Examples:\n  shark"),
            "{help}"
        );
    }
}

#[test]
fn completions_and_man_pages_cover_every_command() {
    let sandbox = Sandbox::new();
    let script = sandbox.shark("completions bash").exits(0).stdout;
    sandbox.shark("man").exits(0).prints(".TH shark 1");
    sandbox.shark("man --out man1").exits(0);
    for command in COMMANDS {
        assert!(
            script.contains(&format!("shark,{command})"))
                && sandbox.read(&format!("man1/shark-{command}.1")).contains("Examples")
        );
    }
}

#[test]
fn the_first_two_screens_fit_80_by_24_and_say_what_to_try() {
    let sandbox = Sandbox::new();
    let summary = sandbox.shark("run").exits(0).prints("p50 is the median").stdout;
    for screen in [sandbox.shark("").exits(2).stderr, summary] {
        assert!(screen.lines().count() < 24 && screen.contains("  shark gen tornado"), "{screen}");
        // A line that names the reports is as long as their path.
        let mut lines = screen.lines().filter(|line| !line.starts_with("Reports: "));
        assert!(lines.all(|line| line.chars().count() <= 80), "{screen}");
    }
}
