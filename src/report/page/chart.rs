//! Line charts as inline SVG, bar charts as HTML, and their colours. Names go in HTML, so users'
//! text is never in the SVG.

use std::ops::Range;

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, HSLColor, RGBColor};

use super::growth::fit_growth;
use crate::support::printable::duration;

/// With more points than this, the dots would hide the line.
const MOST_DOTS: usize = 24;
/// The pixels that a label of the x axis needs.
const LABEL_PITCH: i32 = 46;

pub struct Series {
    pub name: String,
    /// An index into the palette, so that a line keeps its colour when others are left out.
    pub colour: usize,
    /// In order of `x`.
    pub points: Vec<(f64, f64)>,
}

impl Series {
    /// A log axis has no place for 0.
    fn positive_points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.points.iter().copied().filter(|&(x, y)| x > 0.0 && y > 0.0)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Plot {
    /// Nanoseconds, on log axes.
    Time,
    /// The same, with each line's growth law in the legend if one fits.
    TimeWithGrowth,
    /// A ratio, on plain axes.
    SpeedUp,
}

/// `marks` are upright lines, each with its name.
pub fn chart(plot: Plot, x_name: &str, lines: &[Series], marks: &[(String, f64)]) -> Markup {
    html! {
        (PreEscaped(svg(Chart { plot, x_name, lines, marks }).unwrap_or_default()))
        ul.legend {
            @for line in lines {
                li {
                    i style=(background(line.colour)) {}
                    (line.name)
                    @if let Some(growth) = fit_growth(&line.points).filter(|_| plot == Plot::TimeWithGrowth) {
                        " ∝ " (x_name) sup { (format!("{growth:.2}")) }
                    }
                }
            }
        }
    }
}

fn span(values: impl Iterator<Item = f64>) -> Option<Range<f64>> {
    values.minmax().into_option().map(|(least, most)| least..most)
}

#[derive(Clone, Copy)]
struct Chart<'a> {
    plot: Plot,
    x_name: &'a str,
    lines: &'a [Series],
    marks: &'a [(String, f64)],
}

fn svg(chart @ Chart { plot, lines, .. }: Chart<'_>) -> Option<String> {
    let points = || lines.iter().flat_map(Series::positive_points);
    let x = span(points().map(|(x, _)| x))?;
    let y = span(points().map(|(_, y)| y))?;
    if plot == Plot::SpeedUp {
        let ideal = x.end / x.start;
        return draw(chart, x.start - 0.2..x.end + 0.2, 0.0..1.1 * y.end.max(ideal));
    }
    // Whole decades, so that there are always labels.
    let decade_below = |value: f64| 10_f64.powf(value.log10().floor());
    let decades = 0.999 * decade_below(y.start)..10.01 * decade_below(y.end);
    draw(chart, (x.start / 1.3..x.end * 1.3).log_scale(), decades.log_scale())
}

fn draw<Axis>(Chart { plot, x_name, lines, marks }: Chart<'_>, x: Axis, y: Axis) -> Option<String>
where
    Axis: AsRangedCoord<Value = f64>,
    Axis::CoordDescType: ValueFormatter<f64>,
{
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (440, 270)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(10)
            .x_label_area_size(44)
            .y_label_area_size(58)
            .build_cartesian_2d(x, y)
            .ok()?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            // The x axis is labelled below, as a short log axis would get one label or none.
            .disable_x_mesh()
            .set_tick_mark_size(LabelAreaPosition::Bottom, 0)
            .x_label_formatter(&|_| String::new())
            .y_labels(9)
            .label_style(("sans-serif", 16))
            .axis_desc_style(("sans-serif", 16))
            .x_desc(x_name)
            .y_label_formatter(&|&y| y_label(y, plot))
            .draw()
            .ok()?;
        let (bottom, top) = (chart.y_range().start, chart.y_range().end);
        let style = TextStyle::from(("sans-serif", 16)).pos(Pos::new(HPos::Center, VPos::Top));
        let mut label_before = i32::MIN;
        for x in x_labels(lines) {
            let (across, down) = chart.backend_coord(&(x, bottom));
            if across > label_before.saturating_add(LABEL_PITCH) {
                area.draw(&PathElement::new([(across, down), (across, down + 5)], BLACK)).ok()?;
                area.draw_text(&x_label(x), &style, (across, down + 7)).ok()?;
                label_before = across;
            }
        }
        for (name, x) in marks {
            let [low, high] = [bottom, top].map(|y| chart.backend_coord(&(*x, y)));
            area.draw(&DashedPathElement::new([low, high], 4, 4, BLACK)).ok()?;
            area.draw_text(name, &style, (high.0 + 14, high.1)).ok()?;
        }
        for line in lines {
            let dot = if line.points.len() <= MOST_DOTS { 3 } else { 0 };
            let style = colour(line.colour).filled().stroke_width(2);
            chart
                .draw_series(LineSeries::new(line.positive_points(), style).point_size(dot))
                .ok()?;
        }
        area.present().ok()?;
    }
    // Inside HTML the namespace is implied, and without it the page holds no address at all.
    Some(svg.replace(" xmlns=\"http://www.w3.org/2000/svg\"", " role=\"img\""))
}

/// The points themselves, unless they are many and three round numbers lie among them.
fn x_labels(lines: &[Series]) -> Vec<f64> {
    let points = lines.iter().flat_map(Series::positive_points).map(|(x, _)| x.round());
    let points = points.sorted_by(f64::total_cmp).dedup().collect_vec();
    let round = (0..19).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let round = round.filter(|x| (points[0]..=points[points.len() - 1]).contains(x)).collect_vec();
    if round.len() >= 3 && points.len() > 5 { round } else { points }
}

fn x_label(x: f64) -> String {
    if x < 1e5 { format!("{x:.0}") } else { format!("{x:.1e}").replace(".0e", "e") }
}

fn y_label(y: f64, plot: Plot) -> String {
    match plot {
        Plot::SpeedUp => format!("{y:.1}×"),
        _ => duration(y).split(' ').map(without_trailing_zeros).join(" "),
    }
}

fn without_trailing_zeros(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

pub struct Bar {
    pub label: String,
    /// An index into the palette.
    pub colour: usize,
    pub nanoseconds: f64,
}

/// Times as bars on one scale, each with its name and its figure.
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

/// After Okabe and Ito's colours, which people with any kind of colour vision can tell apart.
const FIRST_COLOURS: [RGBColor; 9] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(128, 128, 128),
    RGBColor(170, 190, 30),
    RGBColor(120, 70, 190),
];
/// Steps of this part of the colour wheel never come back to the same hue.
const GOLDEN_TURN: f64 = 0.381_966;

/// Each index has a colour of its own.
fn colour(index: usize) -> RGBColor {
    FIRST_COLOURS.get(index).copied().unwrap_or_else(|| {
        let lightness = if index.is_multiple_of(2) { 0.33 } else { 0.7 };
        let (red, green, blue) =
            HSLColor((index as f64 * GOLDEN_TURN).fract(), 0.6, lightness).rgb();
        RGBColor(red, green, blue)
    })
}

/// The colour as a rule for a `style` attribute.
fn background(index: usize) -> String {
    let RGBColor(red, green, blue) = colour(index);
    format!("background:#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    #[test]
    fn no_colour_comes_twice() {
        assert!((0..100).map(super::background).all_unique());
    }
}
