//! `report.html`: one self-contained page, with no script and nothing to fetch.

pub mod chart;
pub mod growth;
pub mod timings;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::run_info::RunInfo;
use crate::support::printable::duration;

pub fn page(title: &str, run: &RunInfo, content: Markup) -> String {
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
                dl {
                    dt { "Command" } dd { code { (run.command) } }
                    dt { "Machine" } dd { (run.cpu) ", " (run.os) ", vector back end " (run.simd) }
                    dt { "Run" } dd { "shark " (run.version) ", threads: " (run.threads) ", " (duration(run.wall_ns as f64)) }
                }
                (content)
            }
        }
    };
    markup.into_string()
}

/// A titled chart or bar list, with a line on how to read it.
pub fn figure(title: &str, caption: &str, content: Markup) -> Markup {
    html! { figure { h3 { (title) } figcaption { (caption) } (content) } }
}

/// A bar that shows each part's share of their sum.
pub fn shares_bar(label: &str, parts: &[(&str, f64)]) -> Markup {
    let total: f64 = parts.iter().map(|(_, time)| time).sum();
    html! {
        div.shares {
            p { (label) }
            div.bar {
                @for (index, (_, time)) in parts.iter().enumerate() {
                    span style={ "flex:" (time / total) ";background:" (chart::colour(index)) } {}
                }
            }
            ul.legend.inline {
                @for (index, (name, time)) in parts.iter().enumerate() {
                    li { i style={ "background:" (chart::colour(index)) } {} (name) " " (duration(*time)) (format!(" ({:.0}%)", 100.0 * time / total)) }
                }
            }
        }
    }
}
