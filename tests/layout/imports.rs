//! Which files of a crate use which others.

use std::collections::{BTreeMap, BTreeSet};

use crate::mentions::{ItemPath, Mentions};

/// The modules of a crate, by their paths from its root.
pub struct Modules(BTreeMap<ItemPath, Mentions>);

impl Modules {
    /// Follows the `mod` lines from the root, whose path is empty.
    pub fn load(source_of: impl Fn(&[String]) -> String) -> Self {
        let mut modules = BTreeMap::new();
        let mut waiting = vec![ItemPath::new()];
        while let Some(module) = waiting.pop() {
            let mentions = Mentions::of(&source_of(&module));
            waiting.extend(mentions.child_modules.iter().map(|name| child(&module, name)));
            modules.insert(module, mentions);
        }
        Self(modules)
    }

    /// Every module but the root.
    pub fn paths(&self) -> impl Iterator<Item = &ItemPath> {
        self.0.keys().filter(|path| !path.is_empty())
    }

    /// Whether the module has a path, outside its `use` lines, that ends in one of these.
    pub fn mentions_any(&self, module: &[String], endings: &[&str]) -> bool {
        let ends_so = |path: &ItemPath| {
            endings
                .iter()
                .any(|ending| format!("::{}", path.join("::")).ends_with(&format!("::{ending}")))
        };
        self.0[module].paths.iter().any(ends_so)
    }

    /// The other modules that define what this one uses. To hand a name on is not to use it.
    pub fn used_by(&self, module: &[String]) -> BTreeSet<ItemPath> {
        let mentions = &self.0[module];
        let imported = mentions.uses.iter().filter(|line| !line.is_public).map(|line| &line.path);
        self.homes_of_all(module, imported.chain(&mentions.paths))
    }

    /// The other modules that define what this one hands on with `pub use`.
    pub fn handed_on_by(&self, module: &[String]) -> BTreeSet<ItemPath> {
        let public = self.0[module].uses.iter().filter(|line| line.is_public);
        self.homes_of_all(module, public.map(|line| &line.path))
    }

    fn homes_of_all<'a>(
        &self,
        module: &[String],
        paths: impl Iterator<Item = &'a ItemPath>,
    ) -> BTreeSet<ItemPath> {
        paths.flat_map(|path| self.homes(module, path)).filter(|home| home != module).collect()
    }

    /// The module that defines the item at a path, as seen from `module`. There are several where
    /// each system has its own, and none if the path ends at a module.
    fn homes(&self, module: &[String], path: &[String]) -> Vec<ItemPath> {
        let Some((first, rest)) = path.split_first() else {
            return Vec::new();
        };
        match first.as_str() {
            "crate" => return self.homes(&[], rest),
            "self" => return self.homes(module, rest),
            "super" => return self.homes(&module[..module.len() - 1], rest),
            _ => {}
        }
        let mentions = &self.0[module];
        let is_child = mentions.child_modules.contains(first);
        if is_child && !rest.is_empty() {
            return self.homes(&child(module, first), rest);
        }
        // A line such as `use anyhow::anyhow` would lead to itself for ever.
        let lines = mentions.uses.iter().filter(|line| line.name == *first);
        let lines: Vec<_> = lines.filter(|line| line.path[0] != *first).collect();
        if lines.is_empty() && !is_child {
            return vec![module.to_vec()];
        }
        lines.iter().flat_map(|line| self.homes(module, &[&line.path, rest].concat())).collect()
    }
}

fn child(module: &[String], name: &str) -> ItemPath {
    [module, &[name.to_owned()]].concat()
}
