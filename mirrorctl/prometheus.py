"""Prometheus's text format."""

import json

from . import text

Sample = tuple[str, dict[str, str], float]  # a metric, its labels and its value


def render(meanings: dict[str, str], samples: list[Sample]) -> str:
    lines = []
    for metric, meaning in meanings.items():
        name, kind = f"mirror_{metric}", "counter" if metric.endswith("_total") else "gauge"
        rows = [f"{name}{_labels(labels)} {value}" for key, labels, value in samples if key == metric]
        lines += [f"# HELP {name} {meaning}", f"# TYPE {name} {kind}", *rows] if rows else []
    return "".join(f"{line}\n" for line in lines)


def _labels(labels: dict[str, str]) -> str:
    pairs = (f"{name}={json.dumps(text.printable(value), ensure_ascii=False)}" for name, value in labels.items())
    return f"{{{','.join(pairs)}}}" if labels else ""
