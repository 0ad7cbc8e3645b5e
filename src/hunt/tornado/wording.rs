//! Says in the puzzle's words where a variant goes wrong.

use itertools::Itertools;

use super::route::{EarlyStop, Landmark, Skipped, WrongWalk};
use super::table::{self, Change, Entries, Headings, REMAINDER, TableEdit};
use super::variants::{MovedEdges, RemainderRule, Variant};
use super::wrong_walks::{LAST_CELL_MISSING, LAST_LEG_MISSING};
use crate::puzzle::tornado::reference::Place;

const HEADING_NAMES: [&str; 4] = ["west", "south", "east", "north"];
/// Enough to tell every rule for the lengths of the legs from the others.
const LEGS_SHOWN: usize = 8;

pub fn detail(variant: Variant) -> Option<String> {
    match variant {
        Variant::Table(edit) => Some(format!("{}, {}", headings(edit.headings), change(edit))),
        Variant::Remainder(RemainderRule::KeepsSpills) => {
            Some("shares that leave the grid are not subtracted from the remainder".into())
        }
        Variant::Remainder(RemainderRule::KeepsSharesInside) => {
            Some("shares that stay on the grid are not subtracted from the remainder".into())
        }
        Variant::EdgesMoved(edges) => Some(moved_edges(edges)),
        Variant::RemainderTestedElsewhere(test) => Some(format!(
            "whether the remainder is inside the grid is tested on the cell {} of its own",
            on_the_grid(test.offset)
        )),
        Variant::Walk(walk) => wrong_walk(walk),
        _ => None,
    }
}

/// Such as `one row down and two columns left`.
fn on_the_grid((rows, columns): Place) -> String {
    let rows = distance(rows, "row", "down", "up");
    let columns = distance(columns, "column", "right", "left");
    rows.into_iter().chain(columns).join(" and ")
}

fn wrong_walk(walk: WrongWalk) -> Option<String> {
    match walk {
        WrongWalk::Start(offset, _) => {
            Some(format!("the tornado starts {} from the centre", on_the_grid(offset)))
        }
        WrongWalk::Turning(turning, _) if turning.first_heading != 0 => {
            let mut names = (0..HEADING_NAMES.len()).map(|leg| HEADING_NAMES[turning.heading(leg)]);
            Some(format!("the tornado goes {}", names.join(", ")))
        }
        WrongWalk::Legs(legs, _) => {
            let mut lengths = (0..LEGS_SHOWN).map(|leg| legs.length(leg));
            Some(format!("the moves between turns number {}, …", lengths.join(", ")))
        }
        WrongWalk::Skips(skipped) => Some(skipped_cells(skipped).into()),
        // These need no detail beyond the mistake's name.
        WrongWalk::StopsEarly(LAST_LEG_MISSING | LAST_CELL_MISSING)
        | WrongWalk::Turning(..)
        | WrongWalk::Lags(_) => None,
        WrongWalk::StopsEarly(stop) => Some(early_stop(stop)),
    }
}

fn skipped_cells(skipped: Skipped) -> &'static str {
    match skipped {
        Skipped::First => "the first cell of each leg is not scattered",
        Skipped::AllButTheFirst => "only the first cell of each leg is scattered",
        Skipped::Last { .. } => "the cell before each turn is not scattered",
        Skipped::AllButTheLast { .. } => "only the last cell of a leg is ever scattered",
    }
}

fn early_stop(stop: EarlyStop) -> String {
    let place = match stop.landmark {
        Landmark::Edge => "the first cell that it reaches in the leftmost column",
        Landmark::BottomLeft => "the bottom-left corner",
        Landmark::BottomRight => "the bottom-right corner",
        Landmark::TopRight => "the top-right corner",
        Landmark::TopLeft => "the top-left corner",
    };
    let when = if stop.scatters_there { "after" } else { "before" };
    format!("the tornado stops {when} scattering {place}")
}

fn headings(headings: Headings) -> String {
    if headings == Headings::ALL {
        return "in every heading".into();
    }
    format!("heading {}", headings.each().map(|heading| HEADING_NAMES[heading]).join(" or "))
}

fn change(edit: TableEdit) -> String {
    let parts = |with_remainder| if with_remainder { "the sand is" } else { "the nine shares are" };
    match edit.change {
        Change::Lands(entries, place) => misplaced(edit.headings, entries, place),
        Change::Percent(entries, 0) => {
            format!("{} left in the remainder", subject(entries, "is", "are"))
        }
        Change::Percent(entries, percent) => {
            format!("{} {percent}%", subject(entries, "is", "are"))
        }
        Change::PercentagesExchanged(ours, theirs) => {
            format!("{} and {} have each other's percentage", name(ours), name(theirs))
        }
        Change::NotSubtracted(entries) => {
            format!("{} not subtracted from the remainder", subject(entries, "is", "are"))
        }
        Change::Lost(entries) => format!("{} nowhere", subject(entries, "lands", "land")),
        Change::NotTurned { with_remainder } => {
            format!("{} scattered as if it were west", parts(with_remainder))
        }
        Change::Turned { turns, with_remainder } => {
            let seeming = |heading: usize| HEADING_NAMES[(heading + turns) % HEADING_NAMES.len()];
            let how = match edit.headings.each().exactly_one() {
                Ok(heading) => format!("as if it were {}", seeming(heading)),
                Err(_) if turns == 2 => "as if it went the opposite way".into(),
                Err(_) if turns == 1 => "as if it had turned left".into(),
                Err(_) => "as if it had turned right".into(),
            };
            format!("{} scattered {how}", parts(with_remainder))
        }
    }
}

/// Offsets are given for the first of the headings, since a table holds those and not "ahead".
fn misplaced(headings: Headings, entries: Entries, place: Place) -> String {
    let heading = headings.each().next().unwrap_or_default();
    let going = if headings == Headings::ALL { "going west: " } else { "" };
    let located = |place: Place| match entries {
        Entries::One(_) => {
            let (rows, columns) = table::offset(heading, place);
            format!(
                "{} ({going}row {rows:+}, column {columns:+})",
                seen_ahead(place, "to the left", "to the right")
            )
        }
        Entries::Twins(_) => seen_ahead(place, "to their own side", "to the other side"),
    };
    let right = table::right_place(entries.first());
    format!("{} {}, not {}", subject(entries, "lands", "land"), located(place), located(right))
}

fn seen_ahead((ahead, left): Place, leftward: &str, rightward: &str) -> String {
    if (ahead, left) == (0, 0) {
        return "on the tornado's own cell".into();
    }
    let along = distance(ahead, "cell", "ahead", "behind");
    along.into_iter().chain(distance(left, "cell", leftward, rightward)).join(" and ")
}

/// Such as `two cells behind`. Nothing for 0.
fn distance(count: i64, unit: &str, positive: &str, negative: &str) -> Option<String> {
    let way = if count > 0 { positive } else { negative };
    match count.abs() {
        0 => None,
        1 => Some(format!("one {unit} {way}")),
        2 => Some(format!("two {unit}s {way}")),
        _ => Some(format!("three {unit}s {way}")),
    }
}

fn subject(entries: Entries, singular: &str, plural: &str) -> String {
    let verb = if matches!(entries, Entries::Twins(_)) { plural } else { singular };
    format!("{} {verb}", name(entries))
}

fn name(entries: Entries) -> String {
    let percent = table::right_percent(entries.first());
    match (entries, table::right_place(entries.first()).1) {
        (Entries::One(REMAINDER), _) => "the remainder".into(),
        (Entries::Twins(_), _) => format!("both {percent}% shares"),
        (Entries::One(_), 0) => format!("the {percent}% share"),
        (Entries::One(_), 1..) => format!("the {percent}% share on the tornado's left"),
        (Entries::One(_), _) => format!("the {percent}% share on the tornado's right"),
    }
}

fn moved_edges(MovedEdges(moves): MovedEdges) -> String {
    let lines = ["top row", "leftmost column", "bottom row", "rightmost column"];
    let moved_by = |by: i64| {
        let moved = lines.iter().zip(moves).filter(|&(_, moved)| moved == by);
        Some(moved.map(|(line, _)| line).join(" or ")).filter(|lines| !lines.is_empty())
    };
    let inward =
        moved_by(-1).map(|lines| format!("sand that lands in the {lines} counts as outside"));
    let outward =
        moved_by(1).map(|lines| format!("sand that lands just past the {lines} is not counted"));
    inward.into_iter().chain(outward).join(", and ")
}
