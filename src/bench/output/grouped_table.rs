//! A table whose lines come in groups, one for each size, and the three ways to show it.

use std::iter::once;

use itertools::Itertools;
use maud::{Markup, html};

const TERMINAL_WIDTH: usize = 80;
const GAP: &str = "  ";
/// The stage and the kernel come first, and are text. The other columns hold numbers.
const TEXT_COLUMNS: usize = 2;
/// The only column whose text can be the user's, and so of any length.
const KERNEL_COLUMN: usize = 1;

pub struct GroupedTable {
    pub title: String,
    pub header: Vec<String>,
    pub groups: Vec<TableGroup>,
}

pub struct TableGroup {
    pub heading: String,
    pub lines: Vec<TableLine>,
}

pub struct TableLine {
    pub cells: Vec<String>,
    pub is_bad: bool,
}

fn width(text: &str) -> usize {
    text.chars().count()
}

impl GroupedTable {
    fn lines(&self) -> impl Iterator<Item = &TableLine> {
        self.groups.iter().flat_map(|group| &group.lines)
    }

    /// Drops the columns that no line fills, and the groups without lines.
    pub fn without_blanks(mut self) -> Self {
        self.groups.retain(|group| !group.lines.is_empty());
        for column in (TEXT_COLUMNS..self.header.len()).rev() {
            if self.lines().all(|line| line.cells[column].is_empty()) {
                self.header.remove(column);
                for line in self.groups.iter_mut().flat_map(|group| &mut group.lines) {
                    line.cells.remove(column);
                }
            }
        }
        self
    }

    pub fn for_terminal(&self) -> String {
        let widths = self.terminal_widths();
        let mut text = format!("{}\n{}", self.title, terminal_line(&self.header, &widths));
        for group in &self.groups {
            text += &wrapped(&format!("── {}", group.heading));
            text.extend(group.lines.iter().map(|line| terminal_line(&line.cells, &widths)));
        }
        text
    }

    /// The width of each column's widest cell. The kernel column ignores names that would make the
    /// table wider than the terminal.
    fn terminal_widths(&self) -> Vec<usize> {
        let cells = || once(&self.header).chain(self.lines().map(|line| &line.cells));
        let widest = |column: usize, room: usize| {
            cells().map(|cells| width(&cells[column])).filter(|&width| width <= room).max()
        };
        let columns = 0..self.header.len();
        let mut widths = columns.filter_map(|column| widest(column, usize::MAX)).collect_vec();
        let total = widths.iter().sum::<usize>() + GAP.len() * (widths.len() - 1);
        let room = TERMINAL_WIDTH.saturating_sub(total - widths[KERNEL_COLUMN]);
        widths[KERNEL_COLUMN] = widest(KERNEL_COLUMN, room).unwrap_or(room);
        widths
    }

    pub fn as_markdown(&self) -> String {
        let line = |first: &str, cells: &[String]| {
            let cells = once(first).chain(cells.iter().map(String::as_str));
            format!("| {} |\n", cells.map(markdown_text).join(" | "))
        };
        let alignment = |column| if column <= TEXT_COLUMNS { "---" } else { "---:" };
        let mut text =
            format!("### {}\n\n{}", markdown_text(&self.title), line("puzzles", &self.header));
        text += &format!("| {} |\n", (0..=self.header.len()).map(alignment).join(" | "));
        for group in &self.groups {
            text.extend(group.lines.iter().map(|each| line(&group.heading, &each.cells)));
        }
        text
    }

    pub fn as_html(&self) -> Markup {
        html! {
            table {
                thead { tr {
                    @for (column, name) in self.header.iter().enumerate() {
                        th.text[column < TEXT_COLUMNS] { (name) }
                    }
                } }
                @for group in &self.groups {
                    tbody {
                        tr { th.text.heading colspan=(self.header.len()) { (group.heading) } }
                        @for line in &group.lines {
                            tr.bad[line.is_bad] {
                                @for (column, cell) in line.cells.iter().enumerate() {
                                    td.text[column < TEXT_COLUMNS].name[column == KERNEL_COLUMN] { (cell) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// A name that is too long for its column ends the line, and the numbers go on the next.
fn terminal_line(cells: &[String], widths: &[usize]) -> String {
    let mut text = String::new();
    for (column, (cell, &room)) in cells.iter().zip(widths).enumerate() {
        text += &if width(cell) > room {
            let indent = width(&text) + room;
            format!("{cell}\n{:indent$}", "")
        } else if column < TEXT_COLUMNS {
            format!("{cell:<room$}")
        } else {
            format!("{cell:>room$}")
        };
        text += GAP;
    }
    format!("{}\n", text.trim_end())
}

/// Breaks prose at spaces to fit the terminal, and indents the lines after the first.
pub fn wrapped(prose: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in prose.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + 1 + width(word) <= TERMINAL_WIDTH => {
                *line += &format!(" {word}");
            }
            Some(_) => lines.push(format!("  {word}")),
            None => lines.push(word.into()),
        }
    }
    lines.join("\n") + "\n"
}

/// Keeps the user's names and paths from being read as markup.
pub fn markdown_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if r"\`*_[]<>|&~#$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
