//! Reads the values of a TOML table. Every error carries its byte offset in the text.

use std::fmt::Display;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// What is wrong, or worth a warning, at a byte of the text.
pub struct Remark {
    pub offset: usize,
    pub cause: String,
}

impl Remark {
    pub fn new(offset: usize, cause: impl Display) -> Self {
        Self { offset, cause: cause.to_string() }
    }
}

pub struct Table<'a> {
    entries: &'a DeTable<'a>,
    /// Where it starts.
    pub offset: usize,
}

/// A key and its value.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    key: &'static str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Table<'a> {
    /// Fails at the first key that is not among `keys`.
    pub fn new(entries: &'a DeTable<'a>, offset: usize, keys: &[&str]) -> Result<Self, Remark> {
        let unknown = entries.keys().filter(|key| !keys.contains(&key.get_ref().as_ref()));
        match unknown.min_by_key(|key| key.span().start) {
            Some(key) => Err(Remark::new(
                key.span().start,
                format_args!("unknown key {:?}, expected {}", key.get_ref(), keys.join(", ")),
            )),
            None => Ok(Self { entries, offset }),
        }
    }

    pub fn get(&self, key: &'static str) -> Option<Setting<'a>> {
        Some(Setting { key, value: self.entries.get(key)? })
    }
}

impl<'a> Setting<'a> {
    pub fn remark(self, cause: impl Display) -> Remark {
        Remark::new(self.value.span().start, format_args!("{}: {cause}", self.key))
    }

    fn unexpected(self, found: &DeValue<'_>, expected: &str) -> Remark {
        self.remark(format_args!("expected {expected}, found a TOML {}", found.type_str()))
    }

    pub fn flag(self) -> Result<bool, Remark> {
        let value = self.value.get_ref();
        value.as_bool().ok_or_else(|| self.unexpected(value, "true or false"))
    }

    /// A number or a string, as it would be typed after a flag.
    pub fn word(self) -> Result<String, Remark> {
        self.word_of(self.value.get_ref())
    }

    /// Like [`Setting::word`], but an array is taken too, as a list with commas.
    pub fn list(self) -> Result<String, Remark> {
        Ok(self.words()?.join(","))
    }

    /// One word, or those of an array.
    pub fn words(self) -> Result<Vec<String>, Remark> {
        let Some(items) = self.value.get_ref().as_array() else { return Ok(vec![self.word()?]) };
        if items.is_empty() {
            return Err(self.remark("the list is empty"));
        }
        items.iter().map(|item| self.word_of(item.get_ref())).collect()
    }

    fn word_of(self, value: &DeValue<'_>) -> Result<String, Remark> {
        match value {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map(|number| number.to_string())
                .map_err(|error| self.remark(error)),
            other => Err(self.unexpected(other, "a whole number or a string")),
        }
    }

    /// The tables of a `[[key]]` array, which may have only these keys.
    pub fn tables(self, keys: &[&str]) -> Result<Vec<Table<'a>>, Remark> {
        let expected = format!("tables, each under [[{}]]", self.key);
        let value = self.value.get_ref();
        let items = value.as_array().ok_or_else(|| self.unexpected(value, &expected))?;
        let table = |item: &'a Spanned<DeValue<'a>>| match item.get_ref() {
            DeValue::Table(entries) => Table::new(entries, item.span().start, keys),
            other => Err(self.unexpected(other, &expected)),
        };
        items.iter().map(table).collect()
    }
}
