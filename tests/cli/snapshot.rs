//! Everything under a folder, to compare with another folder or with the same one later.

use std::collections::BTreeMap;
use std::fs;

use crate::sandbox::Sandbox;

/// Each file's text by its path from the folder. An empty folder is a path with `/` at its end.
pub type Snapshot = BTreeMap<String, String>;

pub fn snapshot(sandbox: &Sandbox, folder: &str) -> Snapshot {
    let mut files = Snapshot::new();
    for name in sandbox.list(folder) {
        let path = format!("{folder}/{name}");
        if !sandbox.path(&path).is_dir() {
            files.insert(name, fs::read_to_string(sandbox.path(path)).unwrap());
            continue;
        }
        let inner = snapshot(sandbox, &path);
        if inner.is_empty() {
            files.insert(format!("{name}/"), String::new());
        }
        files.extend(inner.into_iter().map(|(inner, text)| (format!("{name}/{inner}"), text)));
    }
    files
}

/// Without the manifests, which differ between shards and the whole.
pub fn without_manifests(mut files: Snapshot) -> Snapshot {
    files.retain(|path, _| !path.starts_with("manifest"));
    files
}
