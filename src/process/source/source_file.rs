//! A user's source file, and the copy of it that a compiler may need.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use encoding_rs::UTF_8;

use crate::support::{korean, printable};

pub struct SourceFile {
    /// As the user gave it.
    path: PathBuf,
    /// Its text, without a byte-order mark.
    pub text: String,
    is_utf8: bool,
    copy: Option<PathBuf>,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes =
            fs::read(path).with_context(|| format!("cannot read {}", printable::path(path)))?;
        let (text, encoding, _) = korean::decode(&bytes);
        Ok(Self { path: path.into(), text: text.into(), is_utf8: encoding == UTF_8, copy: None })
    }

    /// Safe to print.
    pub fn name(&self) -> String {
        printable::path(&self.path)
    }

    /// The folder of the user's file, where its headers and modules are.
    pub fn folder(&self) -> PathBuf {
        Path::new(".").join(self.path.parent().unwrap_or(Path::new("")))
    }

    /// The file to hand to a tool: the user's own if it is UTF-8, and otherwise a copy that is.
    pub fn in_utf8(&mut self, build_folder: &Path) -> io::Result<PathBuf> {
        if self.is_utf8 {
            return Ok(self.original());
        }
        let name = self.path.file_name().unwrap_or_default().to_owned();
        self.copy_as(build_folder, &name)
    }

    /// The user's file, written so that no tool takes it for a flag or a file of flags.
    pub fn original(&self) -> PathBuf {
        match self.path.as_os_str().as_encoded_bytes() {
            [b'-' | b'@', ..] => Path::new(".").join(&self.path),
            _ => self.path.clone(),
        }
    }

    /// Writes a copy in UTF-8, with the same line numbers.
    pub fn copy_as(&mut self, build_folder: &Path, name: &OsStr) -> io::Result<PathBuf> {
        let copy = build_folder.join(name);
        fs::write(&copy, &self.text)?;
        self.copy = Some(copy.clone());
        Ok(copy)
    }

    /// A line of a message, with the user's file named in place of the copy.
    pub fn in_users_terms(&self, line: &str) -> String {
        let Some(copy) = &self.copy else { return line.into() };
        let copy_name = printable::escaped(copy.file_name().unwrap_or_default().as_encoded_bytes());
        line.replace(&printable::path(copy), &copy_name).replace(&copy_name, &self.name())
    }
}
