//! Tables for a terminal.

use comfy_table::{CellAlignment, Table, presets};

/// A table without borders. Its first `labels` columns hold text, and the rest hold numbers.
pub fn new(header: &[&str], labels: usize) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header);
    table
        .column_iter_mut()
        .skip(labels)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table
}
