"""When a repository is synced."""

import re
from dataclasses import dataclass
from typing import Any

from . import parse, quantities

FIX = 'Use an interval such as 4h, times such as "03:30" or "Sun 04:00" (see systemd.time), or manual.'


@dataclass(frozen=True)
class Schedule:
    """With neither, it is synced only on a push or by hand."""

    interval: int = 0
    calendars: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.interval or self.calendars)

    def __str__(self) -> str:
        return f"every {self.interval / 60:g} min" if self.interval else ", ".join(self.calendars) or "manual"


def schedule(raw: Any) -> Schedule:
    if quantities.is_never(raw) or str(raw).strip().lower() in ("manual", "push"):
        return Schedule()
    items = [when for item in parse.lines(_times)(raw) for when in item]
    lengths = [quantities.seconds(item.lower().removeprefix("every ")) for item in items]
    if not items or (len(items) > 1 and any(length is not None for length in lengths)):
        raise parse.Invalid(FIX)
    if lengths[0] is None:
        return Schedule(calendars=tuple(items))
    if not 10 <= lengths[0] <= quantities.YEAR:
        raise parse.Invalid("Use an interval from 10s to a year, or manual.")
    return Schedule(interval=lengths[0])


def _times(raw: Any) -> list[str]:
    if not isinstance(raw, str) or raw.strip().isdigit():
        raise parse.Invalid(f"{FIX} Put a time in quotes: YAML reads a bare 15:30 as the number 930.")
    typed = parse.matching(r"[\w*:,./~ +-]+", FIX)(raw)
    return re.split(r"[, ]+", typed) if re.fullmatch(r"\d\d?:\d\d([, ]+\d\d?:\d\d)+", typed) else [typed]
