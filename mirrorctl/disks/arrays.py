"""The rebuilds, resyncs and scrubs that md is running."""

import re
from dataclasses import dataclass
from pathlib import Path

MDSTAT = Path("/proc/mdstat")
WORK = {"recovery": "rebuild", "check": "scrub", "repair": "scrub"}


@dataclass
class Work:
    array: str
    kind: str
    done: float  # from 0 to 1
    seconds_left: int


def under_way() -> list[Work]:
    return read(MDSTAT.read_text(encoding="utf-8")) if MDSTAT.exists() else []


def read(mdstat: str) -> list[Work]:
    found = []
    for array, lines in re.findall(r"^(md\w+) : (.*(?:\n +\S.*)*)", mdstat, re.M):
        if progress := re.search(r"(\w+) = *([\d.]+)% .* finish=([\d.]+)min", lines):
            kind, percent, minutes = progress.groups()
            found.append(Work(array, WORK.get(kind, kind), round(float(percent) / 100, 3), int(float(minutes) * 60)))
    return found
