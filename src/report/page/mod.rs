//! `report.html`: one self-contained page, with no script and nothing to fetch.

mod chart;
mod gathered;
mod growth;
pub mod timings;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use self::chart::{Bar, Plot, Series, bars, chart};
use super::run_info::RunInfo;
use crate::support::printable::duration;

/// The whole page. `lead` is what was found, and comes before all else.
pub fn frame(title: &str, run: &RunInfo, lead: Markup, content: Markup) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { (title) }
                div.lead { (lead) }
                dl {
                    dt { "Command" } dd { code { (run.command) } }
                    dt { "Machine" } dd { (run.cpu) ", " (run.os) ", vector back end " (run.simd) }
                    dt { "Run" } dd { "shark " (run.version) ", threads: " (run.threads) ", " (duration(run.wall_ns as f64)) ", " (run.date) }
                    @if let Some(rustc) = &run.rustc { dt { "Build" } dd { (rustc) @if let Some(commit) = &run.commit { ", commit " (commit) } } }
                    @if let Some(label) = &run.label { dt { "Label" } dd { (label) } }
                }
                (content)
            }
        }
    };
    markup.into_string()
}

/// A titled chart, list of bars or table, with a line on how to read it.
pub fn figure(title: &str, caption: &str, content: Markup) -> Markup {
    html! { figure { h3 { (title) } figcaption { (caption) } (content) } }
}
