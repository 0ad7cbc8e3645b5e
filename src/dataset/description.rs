//! What a dataset is to hold, before any of it is made.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::group::CaseGroup;
use super::layout::{Layout, TextFile, folders_above};
use super::manifest::{self, ManifestRow};
use super::origin::Origin;
use super::{icpc, suite};
use crate::batch::{Case, Loaded, Loader, Numbers, Shard, Source};
use crate::puzzle::{Puzzle, PuzzleKind};

pub struct Dataset {
    /// Never empty.
    groups: Vec<CaseGroup>,
    /// The cases are items counted from 0, group after group. Each group's items end here.
    ends: Vec<u64>,
    pub layout: Layout,
    pub shard: Option<Shard>,
}

impl Dataset {
    pub fn new(groups: Vec<CaseGroup>, layout: Layout, shard: Option<Shard>) -> Self {
        let running_total = |total: &mut u64, group: &CaseGroup| {
            *total = total.saturating_add(group.numbers.len());
            Some(*total)
        };
        let ends = groups.iter().scan(0, running_total).collect();
        Self { groups, ends, layout, shard }
    }

    pub fn groups(&self) -> &[CaseGroup] {
        &self.groups
    }

    /// The puzzle of every case, unless there are both.
    pub fn only_kind(&self) -> Option<PuzzleKind> {
        self.groups.iter().map(|group| group.origin.kind()).all_equal_value().ok()
    }

    pub fn is_from_spec(&self) -> bool {
        !self.groups[0].name.is_empty()
    }

    pub fn manifest_name(&self) -> String {
        manifest::file_name(self.shard)
    }

    /// An item's group, and its case's number there.
    pub fn locate(&self, item: u64) -> (&CaseGroup, u64) {
        let index = self.ends.partition_point(|&end| end <= item);
        let first_item = if index == 0 { 0 } else { self.ends[index - 1] };
        let group = &self.groups[index];
        (group, group.numbers.get(item - first_item))
    }

    pub fn name_of(&self, item: u64) -> String {
        let (group, number) = self.locate(item);
        self.name(group, number)
    }

    fn name(&self, group: &CaseGroup, number: u64) -> String {
        match self.layout {
            Layout::Numbered => {
                (self.cases_before(group) + (number - group.numbers.range().start()) + 1)
                    .to_string()
            }
            _ => group.origin.name(&group.name, number),
        }
    }

    /// How many cases the earlier groups have, over all the shards.
    fn cases_before(&self, group: &CaseGroup) -> u64 {
        let earlier = self.groups.iter().take_while(|other| other.name != group.name);
        let len = |other: &CaseGroup| Numbers::within(other.numbers.range(), Shard::WHOLE).len();
        earlier.map(len).fold(0, u64::saturating_add)
    }

    /// An item's input file and its answer file.
    pub fn paths_of(&self, item: u64) -> [String; 2] {
        let group = self.locate(item).0;
        self.layout.case_paths(&group.name, &self.name_of(item), group.is_sample)
    }

    pub fn row_of(&self, item: u64, puzzle: &Puzzle, answer: u64, checksum: u32) -> ManifestRow {
        let (group, number) = self.locate(item);
        ManifestRow {
            case: self.name(group, number),
            layout: self.layout,
            group: group.name.clone(),
            checksum: Some(checksum),
            sample: group.is_sample,
            ..ManifestRow::of(Some(&group.origin), number, puzzle, answer)
        }
    }

    /// The group and number of the case that `path` is a file of in any shard, if there is one.
    pub fn case_at(&self, path: &str) -> Option<(&CaseGroup, u64)> {
        let (name, _) = path.rsplit('/').next()?.rsplit_once('.')?;
        self.groups.iter().find_map(|group| {
            let number = match self.layout {
                Layout::Numbered => {
                    let offset =
                        name.parse::<u64>().ok()?.checked_sub(self.cases_before(group) + 1)?;
                    offset.checked_add(*group.numbers.range().start())?
                }
                _ => group.origin.number_named(&group.name, name)?,
            };
            let is_there = group.numbers.range().contains(&number)
                && (self.layout.case_paths(
                    &group.name,
                    &self.name(group, number),
                    group.is_sample,
                ))
                .iter()
                .any(|own| own == path);
            is_there.then_some((group, number))
        })
    }

    /// Whether this dataset replaces a case that is already in its folder. It replaces every case
    /// of the same puzzle. A spec also replaces all cases of an earlier spec, whose groups it may
    /// have dropped, and numbered cases replace each other, as their names would clash.
    pub fn replaces(&self, row: &ManifestRow) -> bool {
        self.groups.iter().any(|group| group.origin.kind().name() == row.puzzle)
            || self.is_from_spec() && !row.group.is_empty()
            || self.layout == Layout::Numbered && row.layout == Layout::Numbered
    }

    /// Whether these are just the rows that another shard of this dataset would write.
    pub fn has_shard(&self, shard: Shard, rows: &[ManifestRow]) -> bool {
        let mut rows = rows.iter();
        let is_next = |(group, number): (&CaseGroup, u64)| {
            rows.next().is_some_and(|row| {
                let is_same_case = match &group.origin {
                    Origin::Files(_, cases) => {
                        row.checksum == Some(cases[number as usize - 1].checksum)
                    }
                    origin => Origin::from_command(&row.command)
                        .is_ok_and(|listed| listed == (origin.for_case(number), number)),
                };
                is_same_case
                    && row.paths()
                        == self.layout.case_paths(
                            &group.name,
                            &self.name(group, number),
                            group.is_sample,
                        )
            })
        };
        let mut cases = self.groups.iter().flat_map(|group| {
            Numbers::within(group.numbers.range(), shard).iter().map(move |number| (group, number))
        });
        cases.all(is_next) && rows.next().is_none()
    }

    /// Whether one of its cases from a file has this checksum.
    pub fn has_file_case(&self, checksum: u32) -> bool {
        self.groups.iter().any(|group| match &group.origin {
            Origin::Files(_, cases) => cases.iter().any(|case| case.checksum == checksum),
            _ => false,
        })
    }

    /// Text that is the same for the shards of one dataset, and differs between datasets.
    pub fn identity(&self) -> String {
        let describe = |CaseGroup { name, origin, numbers, is_sample }: &CaseGroup| {
            format!("{name} {origin:?} {:?} {is_sample}", numbers.range())
        };
        let groups = self.groups.iter().map(describe).join(" ");
        format!("{:?} {:?} {groups}", self.shard.map(|shard| shard.parts), self.layout)
    }

    /// The suite that the dataset's README is about, if it has one.
    pub fn readme_kind(&self) -> Option<PuzzleKind> {
        let Origin::Suite(kind) = self.groups[0].origin else { return None };
        (self.layout != Layout::Icpc && !self.is_from_spec()).then_some(kind)
    }

    /// The files that are neither cases nor the manifest.
    pub fn support_files(&self) -> Vec<TextFile> {
        let kind = self.groups[0].origin.kind();
        match (self.layout, self.readme_kind()) {
            (Layout::Icpc, _) => {
                let has_own_samples = self.groups.iter().any(|group| group.is_sample);
                let samples = icpc::sample_files(kind).into_iter().filter(|_| !has_own_samples);
                icpc::support_files(kind).into_iter().chain(samples).collect()
            }
            (_, Some(kind)) => vec![(suite::README_PATH.into(), suite::readme_section(kind))],
            (_, None) => Vec::new(),
        }
    }

    /// The folders that its cases are in. Each comes after the one that holds it.
    pub fn case_folders(&self) -> BTreeSet<String> {
        let a_case_of =
            |group: &CaseGroup| self.layout.case_paths(&group.name, "any", group.is_sample);
        let a_sample = self.layout.case_paths("", "any", true);
        let paths = self.groups.iter().flat_map(a_case_of).chain(a_sample).collect_vec();
        paths.iter().flat_map(|path| folders_above(path)).map(String::from).collect()
    }
}

impl Source for Dataset {
    fn items(&self) -> u64 {
        self.ends[self.ends.len() - 1]
    }

    fn load(&self, item: u64, loader: &mut Loader) -> Loaded<'_> {
        let (group, number) = self.locate(item);
        Loaded::Case(Case::new(item, String::new(), group.origin.load(number, loader), 0))
    }
}
