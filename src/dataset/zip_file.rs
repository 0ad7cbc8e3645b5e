//! A dataset as one zip, with the same bytes each time.

use std::io::{self, Write};
use std::sync::Mutex;

use anyhow::Result;
use zip::ZipWriter;

use super::description::Dataset;
use super::files::NewFile;
use super::zip_member::Compressed;
use super::{files, manifest};
use crate::batch::{Pipeline, items_ahead_for};
use crate::support::locking::lock;

/// Takes what the zip writer writes, and cannot fail. When a job breaks off, the writer still
/// finishes its archive on being dropped, and that ending must not reach the real output.
struct Pending<'a>(&'a Mutex<Vec<u8>>);

impl Write for Pending<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives `write` the zip's bytes in order, and `on_made` each count of further cases. Returns warnings.
pub fn write_zip(
    dataset: &Dataset,
    pipeline: Pipeline,
    mut write: impl FnMut(&[u8]) -> Result<()> + Send,
    on_made: impl Fn(u64) + Sync,
) -> Result<Vec<String>> {
    // Files wait in memory for their turn, and the zip's reader may be slow.
    let inputs = dataset.groups().iter().map(|group| group.origin.longest_input());
    let pipeline = Pipeline { items_ahead: items_ahead_for(inputs.fold(1, u64::max)), ..pipeline };
    let pending = Mutex::new(Vec::new());
    let mut pass_on = || write(&std::mem::take(&mut *lock(&pending)));
    let mut archive = ZipWriter::new_stream(Pending(&pending));
    for (path, text) in dataset.support_files() {
        Compressed::new(&path, text.as_bytes())?.add_to(&mut archive)?;
    }
    let mut manifest = manifest::text(&[])?.into_bytes();
    let store = |file: NewFile<'_>| Compressed::new(&file.path, file.bytes);
    let warnings = files::make_all(dataset, pipeline, store, |made| {
        on_made(made.stored.len() as u64);
        manifest.extend(made.rows);
        made.stored.into_iter().flatten().try_for_each(|file| file.add_to(&mut archive))?;
        pass_on()
    })?;
    Compressed::new(&dataset.manifest_name(), &manifest)?.add_to(&mut archive)?;
    archive.finish()?;
    pass_on()?;
    Ok(warnings)
}
