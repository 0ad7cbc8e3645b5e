"""The README's bar chart, as SVG."""

import math
from dataclasses import dataclass
from html import escape

COLOURS = ["#0072b2", "#56b4e9"]
WIDTH, LEFT, PLOT_WIDTH, TOP, BAR, GAP = 760, 260, 440, 64, 14, 10


@dataclass
class Bar:
    group: str
    series: str
    ratio: float


def text(x: float, y: float, content: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(content)}</text>'


def bar_chart(title: str, bars: list[Bar]) -> str:
    """Bars start at a ratio of 1, on a log axis."""
    groups = list(dict.fromkeys(bar.group for bar in bars))
    series = list(dict.fromkeys(bar.series for bar in bars))
    most = max(2.0, *(bar.ratio for bar in bars))
    pitch = BAR * len(series) + GAP
    bottom = TOP + pitch * len(groups)

    def x_of(ratio: float) -> float:
        return LEFT + PLOT_WIDTH * math.log(max(ratio, 1)) / math.log(most)

    parts = [text(16, 26, title, 'font-size="16" font-weight="bold"')]
    for tick in (tick for tick in (1, 2, 5, 10, 20, 50, 100) if tick <= most):
        parts.append(f'<path d="M{x_of(tick):.0f} {TOP - 4}V{bottom}" stroke="#dde2e9"/>')
        parts.append(text(x_of(tick), bottom + 16, f"{tick}×", 'text-anchor="middle"'))
    for index, name in enumerate(series):
        parts.append(
            f'<rect x="{LEFT + 130 * index}" y="39" width="11" height="11" fill="{COLOURS[index]}"/>'
        )
        parts.append(text(LEFT + 130 * index + 16, 49, name))
    for index, group in enumerate(groups):
        parts.append(text(LEFT - 10, TOP + pitch * index + pitch / 2, group, 'text-anchor="end"'))
    for bar in bars:
        index = series.index(bar.series)
        y = TOP + pitch * groups.index(bar.group) + BAR * index
        size = f'width="{x_of(bar.ratio) - LEFT:.0f}" height="{BAR - 1}"'
        parts.append(f'<rect x="{LEFT}" y="{y}" {size} fill="{COLOURS[index]}"/>')
        parts.append(text(x_of(bar.ratio) + 5, y + 11, f"{bar.ratio:.1f}×", 'font-size="12"'))
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 28}" width="{WIDTH}" '
        'font-family="sans-serif" font-size="13" fill="#1d2430">'
    )
    return "\n".join(
        [opening, '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"]
    )
