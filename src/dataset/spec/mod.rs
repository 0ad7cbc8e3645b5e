//! A dataset from one description: a TOML file with a `[[group]]` for each kind of case.

mod sources;
mod table;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use toml::de::DeTable;

use self::table::{Remark, Setting, Table};
use super::description::Dataset;
use super::group::{self, CaseGroup, DEFAULT_COUNT};
use super::layout::Layout;
use super::origin::Origin;
use crate::batch::{Loader, Numbers, Shard};
use crate::generate::{Dimension, RangeList, Recipe};
use crate::puzzle::PuzzleKind;
use crate::support::printable;
use crate::support::units::parse_count;
use crate::text::strict;

const LARGEST_SPEC_BYTES: u64 = 16 << 20;
const TOP_KEYS: [&str; 2] = ["seed", "group"];
/// The keys of a group. Those from `count` on describe random cases.
const GROUP_KEYS: [&str; 12] = [
    "name",
    "puzzle",
    "sample",
    "suite",
    "files",
    "count",
    "seed",
    "n",
    "m",
    "k",
    "max_value",
    "shape",
];
const DIMENSION_KEYS: [(Dimension, &str); 3] =
    [(Dimension::Size, "n"), (Dimension::Balls, "m"), (Dimension::Steps, "k")];

pub struct Spec {
    pub dataset: Dataset,
    /// Settings that can have no effect, each as `FILE:LINE: cause`.
    pub warnings: Vec<String>,
}

/// A fault is `FILE:LINE: cause`.
pub fn read(path: &Path, layout: Layout, shard: Option<Shard>) -> Result<Spec> {
    let file_name = printable::path(path);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_SPEC_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read the spec {file_name}"))?;
    ensure!(bytes.len() as u64 <= LARGEST_SPEC_BYTES, "{file_name} is too large for a spec");

    let located = |Remark { offset, cause }: Remark| {
        let line = 1 + bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count();
        format!("{file_name}:{line}: {cause}")
    };
    let folder = path.parent().unwrap_or(path);
    let mut reader = SpecReader {
        folder,
        loader: Loader::default(),
        layout,
        shard,
        groups: Vec::new(),
        warnings: Vec::new(),
    };
    reader.read_all(&bytes).map_err(|fault| anyhow!(located(fault)))?;
    Ok(Spec {
        dataset: Dataset::new(reader.groups, layout, shard),
        warnings: reader.warnings.into_iter().map(located).collect(),
    })
}

struct SpecReader<'a> {
    /// Where the paths in `files` start.
    folder: &'a Path,
    loader: Loader,
    layout: Layout,
    shard: Option<Shard>,
    groups: Vec<CaseGroup>,
    warnings: Vec<Remark>,
}

impl SpecReader<'_> {
    fn read_all(&mut self, bytes: &[u8]) -> Result<(), Remark> {
        let text = str::from_utf8(bytes)
            .map_err(|error| Remark::new(error.valid_up_to(), "a spec must be saved as UTF-8"))?;
        let document = DeTable::parse(text).map_err(|error| {
            Remark::new(error.span().map_or(0, |span| span.start), error.message())
        })?;
        let top = Table::new(document.get_ref(), 0, &TOP_KEYS)?;
        let common_seed = top.get("seed").map_or(Ok(0), seed)?;
        let tables =
            top.get("group").map_or(Ok(Vec::new()), |setting| setting.tables(&GROUP_KEYS))?;
        if tables.is_empty() {
            return Err(Remark::new(0, "there is no [[group]], so there would be no cases"));
        }
        tables.iter().try_for_each(|table| self.add_group(table, common_seed))
    }

    fn add_group(&mut self, table: &Table<'_>, common_seed: u64) -> Result<(), Remark> {
        let name = self.name(required(table, "name")?)?;
        let kind = self.kind(required(table, "puzzle")?)?;
        let refuse_keys_after = |last: &str, cause: &str| {
            let mut later = GROUP_KEYS.into_iter().skip_while(|&key| key != last).skip(1);
            later
                .find_map(|key| table.get(key))
                .map_or(Ok(()), |setting| Err(setting.remark(cause)))
        };
        let origin = if table.get("suite").map_or(Ok(false), Setting::flag)? {
            refuse_keys_after("suite", "a group with suite = true takes only a name and a puzzle")?;
            Origin::Suite(kind)
        } else if let Some(setting) = table.get("files") {
            refuse_keys_after("files", "a group with files takes its cases from them alone")?;
            self.files(setting, kind)?
        } else {
            let spec_seed = table.get("seed").map_or(Ok(common_seed), seed)?;
            Origin::Random(self.recipe(table, kind)?.with_seed(group::seed_for(&name, spec_seed)))
        };
        let count =
            table.get("count").map_or(Ok(origin.count().unwrap_or(DEFAULT_COUNT)), count)?;
        let is_sample = table.get("sample").map_or(Ok(false), Setting::flag)?;
        let numbers = Numbers::within(1..=count, self.shard.unwrap_or(Shard::WHOLE));
        self.groups.push(CaseGroup { name, origin, numbers, is_sample });
        Ok(())
    }

    fn files(&mut self, setting: Setting<'_>, kind: PuzzleKind) -> Result<Origin, Remark> {
        let mut cases = Vec::new();
        for pattern in setting.words()? {
            let read = sources::read(self.folder, &pattern, kind, &mut self.loader);
            cases.extend(read.map_err(|cause| setting.remark(format_args!("{cause:#}")))?);
        }
        for case in cases.iter().filter(|_| self.layout == Layout::Icpc) {
            if let Err(violation) = strict::validate(case.puzzle.text().as_bytes(), Some(kind)) {
                let limits = "--layout icpc needs it within the official limits";
                return Err(
                    setting.remark(format_args!("{}: {}; {limits}", case.source, violation.rule))
                );
            }
        }
        Ok(Origin::Files(kind, cases.into()))
    }

    fn name(&self, setting: Setting<'_>) -> Result<String, Remark> {
        let name = setting.word()?;
        group::check_name(&name)
            .map_err(|cause| setting.remark(format_args!("{name:?}: {cause}")))?;
        // Windows and macOS would give one folder to names that differ only in letter case.
        match self.groups.iter().find(|earlier| earlier.name.eq_ignore_ascii_case(&name)) {
            Some(earlier) => {
                Err(setting.remark(format_args!("an earlier group is named {:?}", earlier.name)))
            }
            None => Ok(name),
        }
    }

    fn kind(&self, setting: Setting<'_>) -> Result<PuzzleKind, Remark> {
        let kind = setting.word()?.parse().map_err(|cause| setting.remark(cause))?;
        let is_mixed = self.groups.first().is_some_and(|first| first.origin.kind() != kind);
        if is_mixed && self.layout != Layout::Plain {
            let cause = "only the layout plain can hold two puzzles, and this spec has both";
            return Err(setting.remark(cause));
        }
        Ok(kind)
    }

    fn recipe(&mut self, table: &Table<'_>, kind: PuzzleKind) -> Result<Recipe, Remark> {
        let mut recipe = Recipe::new(kind);
        for (dimension, key) in DIMENSION_KEYS {
            let Some(setting) = table.get(key) else { continue };
            let ranges: RangeList =
                setting.list()?.parse().map_err(|cause| setting.remark(cause))?;
            recipe = recipe.with_range(dimension, ranges).map_err(|cause| setting.remark(cause))?;
            self.check_limits(&recipe, setting)?;
        }
        if let Some(setting) = table.get("max_value") {
            let max_value = whole_number(setting)?;
            recipe = recipe.with_max_value(max_value).map_err(|cause| setting.remark(cause))?;
            self.check_limits(&recipe, setting)?;
        }
        if let Some(setting) = table.get("shape") {
            recipe = recipe.with_shapes(&setting.list()?).map_err(|cause| setting.remark(cause))?;
        }
        for (key, is_used) in
            [("m", recipe.uses_ball_count()), ("max_value", recipe.uses_max_value())]
        {
            let idle = table.get(key).filter(|_| !is_used);
            self.warnings
                .extend(idle.map(|setting| setting.remark("it has no effect with this shape")));
        }
        Ok(recipe)
    }

    /// Fails at `setting`, the one just applied, if the recipe is now past the limits of the
    /// layout.
    fn check_limits(&self, recipe: &Recipe, setting: Setting<'_>) -> Result<(), Remark> {
        if self.layout == Layout::Icpc && !recipe.is_official() {
            return Err(setting.remark("--layout icpc needs it within the official limits"));
        }
        Ok(())
    }
}

fn required<'a>(table: &Table<'a>, key: &'static str) -> Result<Setting<'a>, Remark> {
    table.get(key).ok_or_else(|| Remark::new(table.offset, format_args!("this group has no {key}")))
}

fn seed(setting: Setting<'_>) -> Result<u64, Remark> {
    setting.word()?.parse().map_err(|_| setting.remark("expected a whole number from 0 to 2⁶⁴ − 1"))
}

fn whole_number(setting: Setting<'_>) -> Result<u64, Remark> {
    parse_count(&setting.word()?)
        .ok_or_else(|| setting.remark("expected a whole number, such as 20 or \"10k\""))
}

fn count(setting: Setting<'_>) -> Result<u64, Remark> {
    match whole_number(setting)? {
        0 => Err(setting.remark("expected 1 or more")),
        count => Ok(count),
    }
}
