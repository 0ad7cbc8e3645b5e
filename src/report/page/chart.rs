//! Line charts as inline SVG. Names go in an HTML legend, so users' text is never in the SVG.

use maud::{Markup, PreEscaped, html};
use plotters::coord::ranged1d::AsRangedCoord;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;

use super::growth::fit_growth;
use crate::support::printable::{duration, three_digits};

/// Okabe and Ito's colours, which people with any kind of colour vision can tell apart.
const COLOURS: [(u8, u8, u8); 8] = [
    (0, 114, 178),
    (230, 159, 0),
    (0, 158, 115),
    (213, 94, 0),
    (204, 121, 167),
    (86, 180, 233),
    (128, 128, 128),
    (170, 160, 30),
];
/// With more points than this, the dots would hide the line.
const MOST_DOTS: usize = 24;

pub fn colour(index: usize) -> String {
    let (red, green, blue) = COLOURS[index % COLOURS.len()];
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub struct Series {
    pub name: String,
    /// A place in the palette, which the line keeps when others are left out.
    pub colour: usize,
    /// In order of `x`.
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Plot {
    /// Nanoseconds against `N`, on log axes, with the fitted growth in the legend.
    Time,
    /// Nanoseconds for a unit of work against `N`, on log axes.
    UnitTime,
    /// A ratio against the number of threads.
    SpeedUp,
}

pub fn chart(plot: Plot, series: &[Series]) -> Markup {
    let points =
        || series.iter().flat_map(|series| &series.points).filter(|(x, y)| *x > 0.0 && *y > 0.0);
    let span = |values: Vec<f64>| {
        values.iter().copied().fold(f64::MAX, f64::min)..values.iter().copied().fold(0.0, f64::max)
    };
    let (x, y) = (
        span(points().map(|point| point.0).collect()),
        span(points().map(|point| point.1).collect()),
    );
    let svg = match plot {
        _ if points().next().is_none() => None,
        Plot::SpeedUp => {
            draw(plot, series, x.start - 0.2..x.end + 0.2, 0.0..1.1 * y.end.max(x.end / x.start))
        }
        _ => {
            // Whole decades, so that there are always labels.
            let decades = 0.999 * 10_f64.powf(y.start.log10().floor())
                ..1.001 * 10_f64.powf(y.end.log10().floor() + 1.0);
            draw(plot, series, (x.start / 1.3..x.end * 1.3).log_scale(), decades.log_scale())
        }
    };
    html! {
        (PreEscaped(svg.unwrap_or_default()))
        ul.legend.inline {
            @for series in series {
                li {
                    i style={ "background:" (colour(series.colour)) } {}
                    (series.name)
                    @if let Some(growth) = fit_growth(&series.points).filter(|_| plot == Plot::Time) {
                        " ∝ N" sup { (format!("{growth:.2}")) }
                    }
                }
            }
        }
    }
}

fn draw<Axis>(plot: Plot, series: &[Series], x: Axis, y: Axis) -> Option<String>
where
    Axis: AsRangedCoord<Value = f64>,
    Axis::CoordDescType: ValueFormatter<f64>,
{
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (440, 270)).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin(10)
            .x_label_area_size(38)
            .y_label_area_size(52)
            .build_cartesian_2d(x, y)
            .ok()?;
        let sizes = chart.x_range();
        let x_label = |x: &f64| {
            let label = format!("{x:.0}");
            // On a wide log axis, the labels between 5 and 10 would run into each other.
            let has_room = plot == Plot::SpeedUp
                || sizes.end < 4.0 * sizes.start
                || label.starts_with(['1', '2', '5']);
            if (x - x.round()).abs() < 1e-6 && has_room { label } else { String::new() }
        };
        let y_label = |y: &f64| match plot {
            Plot::SpeedUp => format!("{y:.1}×"),
            Plot::UnitTime if *y < 0.999 => {
                format!("{} ns", without_trailing_zeros(&three_digits(*y)))
            }
            _ => duration(*y).split(' ').map(without_trailing_zeros).collect::<Vec<_>>().join(" "),
        };
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0)
            .x_labels(10)
            .y_labels(9)
            .label_style(("sans-serif", 16))
            .axis_desc_style(("sans-serif", 16));
        mesh.x_desc(if plot == Plot::SpeedUp { "threads" } else { "N" })
            .x_label_formatter(&x_label)
            .y_label_formatter(&y_label);
        mesh.draw().ok()?;
        for series in series {
            let (red, green, blue) = COLOURS[series.colour % COLOURS.len()];
            let (colour, points) = (
                RGBColor(red, green, blue),
                series.points.iter().copied().filter(|point| point.1 > 0.0),
            );
            let dot = if series.points.len() <= MOST_DOTS { 3 } else { 0 };
            chart
                .draw_series(
                    LineSeries::new(points, colour.filled().stroke_width(2)).point_size(dot),
                )
                .ok()?;
        }
        area.present().ok()?;
    }
    // Inside HTML the namespace is implied, and without it the page holds no address at all.
    Some(svg.replace(" xmlns=\"http://www.w3.org/2000/svg\"", " role=\"img\""))
}

fn without_trailing_zeros(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}
