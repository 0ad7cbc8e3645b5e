//! What a dataset is to hold, before any of it is made.

use std::collections::BTreeSet;

use super::group::Group;
use super::layout::{Layout, TextFile, folders_above};
use super::manifest::{self, ManifestRow};
use super::origin::Origin;
use super::{icpc, readme};
use crate::batch::{Case, Loader, Shard, Source};
use crate::puzzle::PuzzleKind;

pub struct Dataset {
    /// Never empty.
    groups: Vec<Group>,
    /// The cases are items counted from 0, group after group. Each group's items end here.
    ends: Vec<u64>,
    pub layout: Layout,
    pub shard: Option<Shard>,
}

impl Dataset {
    pub fn new(groups: Vec<Group>, layout: Layout, shard: Option<Shard>) -> Self {
        let running_total = |total: &mut u64, group: &Group| {
            *total = total.saturating_add(group.numbers.len());
            Some(*total)
        };
        let ends = groups.iter().scan(0, running_total).collect();
        Self { groups, ends, layout, shard }
    }

    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The puzzle of every case, unless there are both.
    pub fn only_kind(&self) -> Option<PuzzleKind> {
        let first = self.groups[0].origin.kind();
        self.groups.iter().all(|group| group.origin.kind() == first).then_some(first)
    }

    pub fn is_from_spec(&self) -> bool {
        !self.groups[0].name.is_empty()
    }

    pub fn manifest_name(&self) -> String {
        manifest::file_name(self.shard)
    }

    /// An item's group, and its case's number there.
    pub fn locate(&self, item: u64) -> (&Group, u64) {
        let index = self.ends.partition_point(|&end| end <= item);
        let first_item = if index == 0 { 0 } else { self.ends[index - 1] };
        let group = &self.groups[index];
        (group, group.numbers.get(item - first_item))
    }

    pub fn name_of(&self, item: u64) -> String {
        let (group, number) = self.locate(item);
        group.origin.name(&group.name, number)
    }

    /// An item's input file and its answer file.
    pub fn paths_of(&self, item: u64) -> [String; 2] {
        self.layout.case_paths(&self.locate(item).0.name, &self.name_of(item))
    }

    /// The group and number of the case that `path` is a file of, if there is one.
    pub fn case_at(&self, path: &str) -> Option<(&Group, u64)> {
        let file_name = path.rsplit('/').next()?;
        let (name, _) = file_name.rsplit_once('.')?;
        self.groups.iter().find_map(|group| {
            let number = group.origin.number_named(&group.name, name)?;
            let paths = self.layout.case_paths(&group.name, name);
            let is_there = group.numbers.contains(number) && paths.iter().any(|own| own == path);
            is_there.then_some((group, number))
        })
    }

    /// Whether this dataset takes the place of a case that is already in its folder. It does for
    /// its own puzzles, and a spec also does for every earlier group, which it may have dropped.
    pub fn replaces(&self, row: &ManifestRow) -> bool {
        self.groups.iter().any(|group| group.origin.kind().name() == row.puzzle)
            || self.is_from_spec() && !row.group.is_empty()
    }

    /// Whether the row is one that some shard of this dataset would write.
    pub fn describes(&self, row: &ManifestRow) -> bool {
        let Ok((origin, number)) = Origin::from_command(&row.command) else { return false };
        let is_its_group =
            |group: &Group| group.name == row.group && group.origin.for_case(number) == origin;
        row.layout == self.layout && self.groups.iter().any(is_its_group)
    }

    /// Text that is the same for the shards of one dataset, and differs between datasets.
    pub fn identity(&self) -> String {
        let origins: Vec<_> =
            self.groups.iter().map(|group| (&group.name, &group.origin)).collect();
        format!("{:?} {:?} {origins:?}", self.shard.map(|shard| shard.parts), self.layout)
    }

    /// The suite that the dataset's README is about, if it has one.
    pub fn readme_kind(&self) -> Option<PuzzleKind> {
        let Origin::Suite(kind) = self.groups[0].origin else { return None };
        (self.layout != Layout::Icpc && !self.is_from_spec()).then_some(kind)
    }

    /// The files that are neither cases nor the manifest.
    pub fn support_files(&self) -> Vec<TextFile> {
        match (self.layout, self.readme_kind()) {
            (Layout::Icpc, _) => icpc::support_files(self.groups[0].origin.kind()),
            (_, Some(kind)) => vec![(readme::PATH.into(), readme::section(kind))],
            (_, None) => Vec::new(),
        }
    }

    /// The folders that its files are in. Each comes after the one that holds it.
    pub fn folders(&self) -> BTreeSet<String> {
        let a_case_of_each_group =
            self.groups.iter().flat_map(|group| self.layout.case_paths(&group.name, "any"));
        let support_paths = self.support_files().into_iter().map(|(path, _)| path);
        let paths: Vec<String> = a_case_of_each_group.chain(support_paths).collect();
        paths.iter().flat_map(|path| folders_above(path)).map(String::from).collect()
    }
}

impl Source for Dataset {
    fn items(&self) -> u64 {
        self.ends[self.ends.len() - 1]
    }

    fn load(&self, item: u64, loader: &mut Loader<'_>) {
        let (group, number) = self.locate(item);
        let puzzle = group.origin.load(number, loader);
        loader.cases.push(Case::new(item, self.name_of(item), puzzle, 0));
    }
}
