//! The group that each input of a batch is in, as far as a manifest beside it says.

use std::collections::HashMap;

use super::manifest::{self, ManifestName};
use crate::batch::Input;

/// By the name of each listed input that has a group. `tables` are the CSV files near the inputs.
pub fn groups_by_input(tables: &[Input]) -> HashMap<String, String> {
    let mut groups = HashMap::new();
    for table in tables {
        let name = table.name();
        let (folder, file_name) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        let Some(Ok(file)) = ManifestName::parse(file_name).map(|_| table.open()) else { continue };
        // Only a summary's lines depend on it, and `verify` says what is wrong with a manifest.
        let _ = manifest::read(file, |_, row| {
            if let Some(row) = row.ok().filter(|row| !row.group.is_empty()) {
                let [input, _] = row.paths();
                groups.insert(format!("{folder}{input}"), row.group);
            }
        });
    }
    groups
}
