//! The colours of lines and bars. No two places in the palette share one.

use plotters::style::{Color, HSLColor, RGBColor};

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

pub fn colour(index: usize) -> RGBColor {
    FIRST_COLOURS.get(index).copied().unwrap_or_else(|| {
        let lightness = if index.is_multiple_of(2) { 0.33 } else { 0.7 };
        let (red, green, blue) =
            HSLColor((index as f64 * GOLDEN_TURN).fract(), 0.6, lightness).rgb();
        RGBColor(red, green, blue)
    })
}

/// The colour as a rule for a `style` attribute.
pub fn background(index: usize) -> String {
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
