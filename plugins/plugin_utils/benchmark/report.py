"""A benchmark's report: the JSON that is stored, and the page that shows one or more of those."""

import json
from html import escape
from pathlib import Path
from typing import Any

from . import plot

FORMAT = 1
STYLE = """
:root { color-scheme: light dark; font-family: sans-serif }
body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem }
svg { display: block; margin: 2rem 0 }
table { border-collapse: collapse }
th, td { text-align: left; vertical-align: top; padding: .2rem 1rem .2rem 0 }
"""


def load(path: Path) -> dict[str, Any]:
    """Raises OSError or ValueError."""
    match json.loads(path.read_bytes()):
        case {"format": 1, "label": str(), "about": dict(), "figures": list()} as run:
            return dict(run)
    raise ValueError(f"it is not a benchmark's report of format {FORMAT}")


def page(runs: list[dict[str, Any]]) -> str:
    heads = (
        f'<th><span style="color: {colour}">&#9632;</span> {escape(run["label"])}'
        for colour, run in zip(plot.COLOURS, runs, strict=False)
    )
    rows = [
        f"<tr><th>{escape(key)}" + "".join(f"<td>{escape(str(run['about'].get(key, '')))}" for run in runs)
        for key in dict.fromkeys(key for run in runs for key in run["about"])
    ]
    title = escape(f"Mirror benchmark: {' and '.join(run['label'] for run in runs)}")
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title><style>{STYLE}</style><h1>{title}</h1>",
            f"<table><tr><td>{''.join(heads)}",
            *rows,
            "</table>",
            *(plot.bars(chart, cases, unit) for (chart, unit), cases in _charts(runs).items()),
            "</html>\n",
        ]
    )


def lines(run: dict[str, Any]) -> list[str]:
    """For the terminal."""
    return [
        f"{chart} ({unit}): " + "; ".join(f"{case} {plot.number(value or 0)}" for case, (value,) in cases.items())
        for (chart, unit), cases in _charts([run]).items()
    ]


def _charts(runs: list[dict[str, Any]]) -> dict[tuple[str, str], dict[str, list[float | None]]]:
    charts: dict[tuple[str, str], dict[str, list[float | None]]] = {}
    for series, run in enumerate(runs):
        for figure in run["figures"]:
            cases = charts.setdefault((figure["chart"], figure["unit"]), {})
            cases.setdefault(figure["case"], [None] * len(runs))[series] = figure["value"]
    if not any(any(values) for values in charts.get(("Failed requests", "requests"), {}).values()):
        charts.pop(("Failed requests", "requests"), None)
    return charts
