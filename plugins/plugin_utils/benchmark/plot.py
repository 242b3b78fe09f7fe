"""A bar chart in SVG. Every bar has its figure beside it, so no axis is needed."""

from collections.abc import Mapping, Sequence
from html import escape

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#777777")  # told apart with any colour vision
WIDTH, LABELS, BARS, ROW = 760, 270, 340, 20


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def bars(title: str, rows: Mapping[str, Sequence[float | None]], unit: str) -> str:
    """Each row has a value for each series. Later series are compared with the first."""
    most = max((value or 0 for values in rows.values() for value in values), default=0) or 1
    shapes, top = [f'<text y="16" font-weight="bold">{escape(f"{title} ({unit})")}</text>'], 28
    for case, values in rows.items():
        shapes.append(f'<text x="{LABELS - 8}" y="{top + 13}" text-anchor="end">{escape(case)}</text>')
        for series, value in enumerate(values):
            length = round((value or 0) / most * BARS, 1)
            text = "not measured" if value is None else number(value)
            if series and value is not None and values[0]:
                text += f" ({value / values[0] - 1:+.0%})"
            shapes.append(f'<rect x="{LABELS}" y="{top}" width="{length}" height="16" fill="{COLOURS[series]}"/>')
            shapes.append(f'<text x="{LABELS + length + 6}" y="{top + 13}">{text}</text>')
            top += ROW
        top += 6
    frame = f'viewBox="0 0 {WIDTH} {top}" font-family="sans-serif" font-size="13" fill="currentColor"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', *shapes, "</svg>"])
