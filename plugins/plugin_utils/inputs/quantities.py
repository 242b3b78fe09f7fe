"""Durations, sizes and rates as people type them. A bare number is refused, as its unit would be a guess."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from .parse import Invalid

SECONDS = {"s sec second": 1, "m min minute": 60, "h hr hour": 3600, "d day": 86400, "w week": 604800}
UNITS = {name: length for names, length in SECONDS.items() for name in names.split()}
NUMBER = r"(\d{1,9}(?:\.\d{1,2})?) ?"
YEAR = 365 * 86400


def seconds(raw: Any) -> int | None:
    """None if it is not written as a duration."""
    typed = str(raw).strip().lower()
    parts = [(number, unit[:-1] if unit[:-1] in UNITS and len(unit) > 2 else unit) for number, unit in _parts(typed)]
    if not parts or any(unit not in UNITS for _number, unit in parts):
        return 0 if typed == "0" else None
    return round(sum(float(number) * UNITS[unit] for number, unit in parts))


def _parts(typed: str) -> list[tuple[str, str]]:
    part = rf"{NUMBER}([a-z]+)"
    return re.findall(part, typed) if re.fullmatch(rf"(?:{part} ?){{1,4}}", typed, re.ASCII) else []


def is_never(raw: Any) -> bool:
    return str(raw).strip().lower() in ("never", "none", "off", "no", "false")


def duration(least: int) -> Callable[[Any], int]:
    def parse(raw: Any) -> int:
        length = seconds(raw)
        if length is None or not least <= length <= YEAR:
            raise Invalid(f"Use a time with its unit, such as 90s, 30m, 4h or 2d, from {least}s to a year.")
        return length

    return parse


def duration_or_never(raw: Any) -> int:
    """0 for never."""
    try:
        return 0 if is_never(raw) else duration(0)(raw)
    except Invalid:
        raise Invalid("Use a time with its unit, such as 12h or 30d, up to a year, or never.") from None


def size(raw: Any) -> int:
    """In bytes. G, GB and GiB all mean 2 to the 30th."""
    typed = str(raw).strip().lower()
    if found := re.fullmatch(rf"{NUMBER}([kmgtp])(?:i?b)?", typed, re.ASCII):
        return round(float(found[1]) * (1024 << 10 * "kmgtp".index(found[2])))
    if typed != "0":
        raise Invalid("Use a size with its unit, such as 500M or 50G.")
    return 0


def rate(raw: Any) -> int:
    """In KiB a second, with 0 for no limit."""
    typed = str(raw).strip().removesuffix("/s")
    # "Mb" and "mb" are left out: people mean bits by them about as often as bytes.
    found = re.fullmatch(rf"{NUMBER}([kmgKMG])(?:((?i:bits?)|bps)|i?B|Bps)?", typed, re.ASCII)
    if not found and typed != "0":
        raise Invalid("Use a rate with its unit, such as 200 Mbit or 20 MB/s. 0 means no limit.")
    if not found or not float(found[1]):
        return 0
    power = "kmg".index(found[2].lower())
    each = 1000 ** (power + 1) / 8192 if found[3] else 1024**power
    return max(round(float(found[1]) * float(each)), 1)
