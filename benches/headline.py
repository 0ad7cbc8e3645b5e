"""The README's bar chart, as SVG."""

import math
from dataclasses import dataclass
from html import escape

COLOURS = ["#0072b2", "#56b4e9"]
TICKS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200]
WIDTH = 820
PLOT_LEFT = 350
PLOT_WIDTH = 410
PLOT_TOP = 88
BAR_HEIGHT = 14
GAP = 8


@dataclass
class Bar:
    group: str
    series: str
    ratio: float


def text(x: float, y: float, content: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(content)}</text>'


def rectangle(x: float, y: float, width: float, height: float, colour: str) -> str:
    size = f'width="{width:.0f}" height="{height:.0f}"'
    return f'<rect x="{x:.0f}" y="{y:.0f}" {size} fill="{colour}"/>'


def bar_chart(title: str, subtitle: str, bars: list[Bar]) -> str:
    """Bars start at a ratio of 1, on a log axis, so a ratio below 1 points left."""
    groups = list(dict.fromkeys(bar.group for bar in bars))
    series = list(dict.fromkeys(bar.series for bar in bars))
    least = min(1.0, *(bar.ratio for bar in bars))
    most = max(2.0, *(bar.ratio for bar in bars))
    pitch = BAR_HEIGHT * len(series) + GAP
    bottom = PLOT_TOP + pitch * len(groups)

    def x_of(ratio: float) -> float:
        return PLOT_LEFT + PLOT_WIDTH * math.log(ratio / least) / math.log(most / least)

    parts = [text(16, 26, title, 'font-size="16" font-weight="bold"'), text(16, 48, subtitle)]
    for tick in (tick for tick in TICKS if least <= tick <= most):
        colour = "#1d2430" if tick == 1 else "#dde2e9"
        parts.append(f'<path d="M{x_of(tick):.0f} {PLOT_TOP - 4}V{bottom}" stroke="{colour}"/>')
        parts.append(text(x_of(tick), bottom + 16, f"{tick}×", 'text-anchor="middle"'))
    for index, name in enumerate(series):
        parts.append(rectangle(PLOT_LEFT + 130 * index, 63, 11, 11, COLOURS[index]))
        parts.append(text(PLOT_LEFT + 130 * index + 16, 73, name))
    for index, group in enumerate(groups):
        middle = PLOT_TOP + pitch * index + pitch / 2
        parts.append(text(PLOT_LEFT - 10, middle, group, 'text-anchor="end"'))
    for bar in bars:
        index = series.index(bar.series)
        y = PLOT_TOP + pitch * groups.index(bar.group) + BAR_HEIGHT * index
        left, right = sorted([x_of(1), x_of(bar.ratio)])
        parts.append(rectangle(left, y, right - left, BAR_HEIGHT - 1, COLOURS[index]))
        label = f"{bar.ratio:.2f}×" if bar.ratio < 1 else f"{bar.ratio:.1f}×"
        parts.append(text(right + 5, y + 11, label, 'font-size="12"'))
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 28}" '
        f'width="{WIDTH}" font-family="sans-serif" font-size="13" fill="#1d2430">'
    )
    background = '<rect width="100%" height="100%" fill="#fff"/>'
    return "\n".join([opening, background, *parts, "</svg>\n"])
