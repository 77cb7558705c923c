"""Draw charts as SVG. Widths are percentages, so a chart fits any screen while its labels keep their size."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence

from markupsafe import Markup

_TOP, _BOTTOM = 18, 24
_LEFT = 6.0
_MOST_LABELS = 6


def columns(title: str, labels: Sequence[str], series: Mapping[str, Sequence[int]], height: int = 210) -> Markup:
    """Stack the series, each in the colour of the CSS class that it is named by."""
    tallest = max(map(sum, zip(*series.values(), strict=True)), default=0)
    step = _round_step(tallest / 3)
    ceiling = step * max(math.ceil(tallest / step), 1)
    floor = height - _BOTTOM
    scale = (floor - _TOP) / ceiling
    parts = [
        Markup('<line x1="0" x2="100%" y1="{0:.0f}.5" y2="{0:.0f}.5"/><text x="0" y="{1:.0f}">{2:,}</text>').format(
            floor - value * scale, floor - value * scale - 4, value
        )
        for value in range(0, ceiling + 1, step)
    ]
    slot = (100 - _LEFT) / len(labels)
    every = math.ceil(len(labels) / _MOST_LABELS)
    for index, label in enumerate(labels):
        left, top = _LEFT + index * slot, float(floor)
        counts = ", ".join(f"{name} {values[index]:,}" for name, values in series.items())
        parts.append(Markup("<g><title>{}: {}</title>").format(label, counts))
        for name, values in series.items():
            if size := values[index] * scale:
                top -= size
                bar = Markup('<rect class="{}" x="{:.2f}%" width="{:.2f}%" y="{:.1f}" height="{:.1f}" rx="2"/>')
                parts.append(bar.format(name, left + slot * 0.16, slot * 0.68, top, max(size - 1, 1)))
        parts.append(Markup("</g>"))
        if index % every == every // 2:
            text = Markup('<text x="{:.2f}%" y="{}" text-anchor="middle">{}</text>')
            parts.append(text.format(left + slot / 2, height - 6, label))
    return _svg("chart", title, height, parts)


def bar(shares: Mapping[str, float], whole: float, title: str = "") -> Markup:
    """Lay the shares end to end along a track that stands for `whole`."""
    parts, left = [Markup('<rect class="track" width="100%" height="100%"/>')], 0.0
    for name, share in shares.items():
        width = 100 * share / whole if whole else 0
        parts.append(Markup('<rect class="{}" x="{:.2f}%" width="{:.2f}%" height="100%"/>').format(name, left, width))
        left += width
    return _svg("bar", title, 6, parts)


def histogram(values: Sequence[int], edges: Sequence[int]) -> list[int]:
    """Count the values below each edge, and those beyond the last."""
    counts = [0] * (len(edges) + 1)
    for value in values:
        counts[bisect_right(edges, value)] += 1
    return counts


def _round_step(least: float) -> int:
    magnitude: int = 10 ** math.floor(math.log10(max(least, 1)))
    return next(magnitude * factor for factor in (1, 2, 5, 10) if magnitude * factor >= least)


def _svg(kind: str, title: str, height: int, parts: Sequence[Markup]) -> Markup:
    label = Markup('role="img" aria-label="{}"').format(title) if title else Markup('aria-hidden="true"')
    return Markup('<svg class="{}" width="100%" height="{}" {}>{}</svg>').format(
        kind, height, label, Markup().join(parts)
    )
