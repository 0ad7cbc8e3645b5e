//! Times as bars on one scale, each with its name and its figure.

use maud::{Markup, html};

use super::palette::background;
use crate::support::printable::duration;

pub struct Bar {
    pub label: String,
    /// A place in the palette.
    pub colour: usize,
    pub nanoseconds: f64,
}

pub fn bars(bars: &[Bar]) -> Markup {
    let longest = bars.iter().map(|bar| bar.nanoseconds).fold(f64::MIN_POSITIVE, f64::max);
    html! {
        div.bars {
            @for bar in bars {
                @let percent = 100.0 * bar.nanoseconds / longest;
                span { (bar.label) }
                div { div.bar style={ (background(bar.colour)) (format!(";width:{percent:.1}%")) } {} }
                span.time { (duration(bar.nanoseconds)) }
            }
        }
    }
}
