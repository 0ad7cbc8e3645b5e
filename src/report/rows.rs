//! CSV from row types. A header comes from the same type as its rows, so they cannot disagree.

use anyhow::Result;
use serde::Serialize;

/// Rows without a header.
pub fn to_csv<R: Serialize>(rows: impl IntoIterator<Item = R>) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        .buffer_capacity(1 << 10)
        .from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    Ok(writer.into_inner()?)
}

pub fn header<R: Serialize + Default>() -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.serialize(R::default())?;
    let text = writer.into_inner()?;
    Ok(text.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default().to_vec())
}

pub fn to_json_lines<R: Serialize>(rows: impl IntoIterator<Item = R>) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    for row in rows {
        serde_json::to_writer(&mut text, &row)?;
        text.push(b'\n');
    }
    Ok(text)
}

/// Excel saves a table with semicolons where the comma is the decimal mark.
pub fn refuse_semicolons(header: &csv::ByteRecord) -> Result<()> {
    anyhow::ensure!(
        header.len() != 1 || !header[0].contains(&b';'),
        "it was saved with semicolons between its columns; save it with commas"
    );
    Ok(())
}
