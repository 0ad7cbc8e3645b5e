//! Holds `src/` to its architecture. Test code and `lib.rs` are exempt.

mod imports;
mod mentions;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use imports::Modules;
use mentions::ItemPath;

/// A folder may use only those before it.
const FOLDERS: [&str; 16] = [
    "support", "simd", "rng", "puzzle", "text", "generate", "api", "process", "batch", "report",
    "dataset", "bench", "hunt", "trace", "cli", "internal",
];

fn this_crate() -> Modules {
    let src = Path::new("src");
    Modules::load(|module| {
        let stem = src.join(if module.is_empty() { "lib".to_owned() } else { module.join("/") });
        fs::read_to_string(stem.with_extension("rs"))
            .or_else(|_| fs::read_to_string(stem.join("mod.rs")))
            .unwrap_or_else(|error| panic!("{}: {error}", stem.display()))
    })
}

fn rank(module: &[String]) -> usize {
    let rank = FOLDERS.iter().position(|folder| *folder == module[0]);
    rank.unwrap_or_else(|| panic!("{} has no place in FOLDERS", module[0]))
}

fn uses_of_later_folders(modules: &Modules) -> Vec<String> {
    let mut found = Vec::new();
    for module in modules.paths() {
        for used in modules.used_by(module).union(&modules.handed_on_by(module)) {
            // What the root defines or imports from other crates is open to all.
            if !used.is_empty() && rank(used) > rank(module) {
                found.push(format!("{} uses {}", module.join("/"), used.join("/")));
            }
        }
    }
    found
}

type Graph = BTreeMap<ItemPath, BTreeSet<ItemPath>>;

/// The shortest way from a module back to itself, found breadth first.
fn shortest_circle<'a>(graph: &'a Graph, start: &'a ItemPath) -> Option<Vec<&'a ItemPath>> {
    let mut seen = BTreeSet::new();
    let mut ways = VecDeque::from([vec![start]]);
    while let Some(way) = ways.pop_front() {
        for next in graph.get(way[way.len() - 1]).into_iter().flatten() {
            if next == start {
                return Some(way);
            }
            if seen.insert(next) {
                ways.push_back([way.as_slice(), &[next]].concat());
            }
        }
    }
    None
}

fn circles(modules: &Modules) -> Vec<String> {
    let graph: Graph = modules.paths().map(|path| (path.clone(), modules.used_by(path))).collect();
    let mut found = BTreeSet::new();
    for mut circle in graph.keys().filter_map(|start| shortest_circle(&graph, start)) {
        // Each of its files finds the circle. Starting at the least name makes those finds equal.
        let least = (0..circle.len()).min_by_key(|&index| circle[index]).unwrap();
        circle.rotate_left(least);
        circle.push(circle[0]);
        let names: Vec<String> = circle.iter().map(|module| module.join("/")).collect();
        found.insert(names.join(" -> "));
    }
    found.into_iter().collect()
}

#[test]
fn a_folder_uses_only_those_before_it() {
    let found = uses_of_later_folders(&this_crate());
    assert!(found.is_empty(), "\n{}\n", found.join("\n"));
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let found = circles(&this_crate());
    assert!(found.is_empty(), "\n{}\n", found.join("\n"));
}

/// Anything else writes through `support/output`, which destroys only `shark`'s own work.
#[test]
fn only_the_output_modules_change_files_outside_a_temporary_folder() {
    const CHANGES: [&str; 9] = [
        "fs::write",
        "fs::copy",
        "fs::rename",
        "fs::remove_file",
        "fs::remove_dir_all",
        "File::create",
        "File::create_new",
        "File::options",
        "OpenOptions::new",
    ];
    let modules = this_crate();
    let writers = modules.paths().filter(|module| modules.mentions_any(module, &CHANGES));
    let mut folders: Vec<String> =
        writers.map(|module| module[..module.len() - 1].join("/")).collect();
    folders.retain(|folder| !folder.starts_with("process"));
    folders.dedup();
    assert_eq!(folders, ["dataset/folder", "support/output"]);
}

/// A small crate, in which `rng/stream.rs` holds the given text.
fn example_crate(stream: &str) -> Modules {
    Modules::load(|module| {
        let source = match module.join("/").as_str() {
            "" => "mod rng; mod text; pub use self::text::Reader;",
            "rng" => "mod seed; mod stream; pub use seed::Seed; pub use self::stream::Stream;",
            "rng/seed" => "use super::Stream; pub struct Seed(Stream);",
            "rng/stream" => stream,
            "text" => "pub struct Reader;",
            other => panic!("the example has no {other}"),
        };
        source.to_owned()
    })
}

#[test]
fn a_later_folder_is_found_however_it_is_named() {
    for source in [
        "use crate::text::Reader;",
        "use crate::text::*;",
        "pub(crate) use crate::{text::{Reader as Other}};",
        "use crate::text::{self as words}; fn read(_: words::Reader) {}",
        "use crate::Reader;",
        "fn read() { assert!(super::super::text::Reader::new().is_ok()) }",
        "fn read() { for _ in 0..crate::text::Reader::LIMIT {} }",
        "mod inner { use super::super::super::text::Reader; }",
        "#[cfg(test)] mod tests {} use crate::text::Reader;",
        "#[cfg(not(test))] use crate::text::Reader;",
    ] {
        let found = uses_of_later_folders(&example_crate(source));
        assert_eq!(found, ["rng/stream uses text"], "{source}");
    }
}

#[test]
fn comments_strings_and_tests_use_nothing() {
    let modules = example_crate(
        r#"/// See [`crate::text::Reader`].
        const NAME: &str = "crate::text::Reader";
        #[cfg(test)] mod tests { use crate::{rng::Seed, text::Reader}; }"#,
    );
    assert_eq!(uses_of_later_folders(&modules), [""; 0]);
    assert_eq!(circles(&modules), [""; 0]);
}

#[test]
fn to_an_inline_module_super_is_its_own_file() {
    let modules = example_crate("struct Seed; mod inner { use super::Seed; }");
    assert_eq!(circles(&modules), [""; 0]);
}

#[test]
fn a_circle_is_found_through_names_that_are_handed_on() {
    let found = circles(&example_crate("use crate::rng::Seed;"));
    assert_eq!(found, ["rng/seed -> rng/stream -> rng/seed"]);
}
