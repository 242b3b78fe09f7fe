"""What a run of the benchmarks prints, and whether its targets were met."""

from collections.abc import Iterable, Mapping, Sequence

from ansible_collections.mirrorsmith.node.plugins.plugin_utils.benchmark import plot
from lab.shell import PROJECT

PLOTS = PROJECT / "benchmarks"


def row(cells: Iterable[object]) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*columns: str) -> None:
    print()
    row(columns)
    print("|---" * len(columns) + "|")


def milliseconds(p99: float | None) -> str:
    return "none" if p99 is None else f"{plot.number(p99)} ms"


def chart(name: str, title: str, values: Mapping[str, float], unit: str) -> None:
    rows: dict[str, Sequence[float]] = {case: [value] for case, value in values.items()}
    PLOTS.mkdir(exist_ok=True)
    # With a ground of its own, for pages that are dark.
    picture = plot.bars(title, rows, unit).replace("<svg ", '<svg style="background: white" ', 1)
    (PLOTS / f"{name}.svg").write_text(f"{picture}\n")


class Sheet:
    def __init__(self) -> None:
        self._verdicts: list[tuple[str, str, bool]] = []

    def judge(self, target: str, measured: str, *, met: bool) -> None:
        self._verdicts.append((target, measured, met))

    def ratio(self, target: str, value: float, *, least: float = 0, most: float = float("inf")) -> None:
        bounds = [f"at least {least:g}"] if least else []
        if most != float("inf"):
            bounds.append(f"at most {most:g}")
        self.judge(f"{target}: {' and '.join(bounds)}", f"{value:.2f}", met=least <= value <= most)

    def close(self) -> bool:
        if self._verdicts:
            heading("Target", "Measured", "Met")
        for target, measured, met in self._verdicts:
            row([target, measured, "Yes" if met else "**No**"])
        return all(met for _, _, met in self._verdicts)
