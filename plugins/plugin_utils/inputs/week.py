"""Windows of the week, as pairs of minutes from Monday's midnight. A window leaves out its last minute."""

import re
from typing import Any

from . import parse, ranges

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY, WEEK = 1440, 7 * 1440
CLOCK = r"([01]?\d|2[0-3]|24(?=:00)):([0-5]\d)"
FIX = 'Use windows such as "03:00-04:00", "Mon-Fri 23:30-00:30" or "Sat,Sun 02:00-06:00".'


def windows(raw: Any) -> list[list[int]]:
    items = [part for line in parse.lines(parse.text)(raw) for part in re.split(r"(?<=\d) *[,;] *", line) if part]
    return ranges.merged(window for item in items for window in _windows(item))


def _windows(item: str) -> list[tuple[int, int]]:
    found = re.fullmatch(rf"([a-z,. -]*?) *{CLOCK} *(?:-|to|\.\.) *{CLOCK}", item.lower(), re.ASCII)
    if not found:
        raise parse.Invalid(FIX)
    start, end = (int(found[hour]) * 60 + int(found[hour + 1]) for hour in (2, 4))
    if start in (end, DAY):
        raise parse.Invalid(f"{FIX} A whole day is 00:00-24:00.")
    if end < start:  # It runs past midnight.
        end += DAY
    spans = [(day * DAY + start, day * DAY + end) for day in _days(found[1])]
    return [(first, min(last, WEEK)) for first, last in spans] + [
        (0, last - WEEK) for _first, last in spans if last > WEEK
    ]


def _days(typed: str) -> list[int]:
    days: list[int] = []
    for span in re.findall(r"[^, ]+", re.sub(r" *(?:-|\.\.) *", "-", typed)):
        ends = [_day(name) for name in span.split("-", 1)]
        days += [(ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1)]
    return days or list(range(7))


def _day(name: str) -> int:
    for number, day in enumerate(DAYS):
        if len(name) >= 3 and day.startswith(name):
            return number
    raise parse.Invalid(FIX)


def calendars(spans: list[list[int]]) -> list[str]:
    """The moments at which a window opens or closes, as a timer takes them."""
    minutes = sorted({minute % WEEK for span in spans for minute in span})
    return [f"{DAYS[each // DAY][:3].title()} {each % DAY // 60:02}:{each % 60:02}" for each in minutes]


def worst_month(spans: list[list[int]]) -> tuple[float, int]:
    """The hours in windows, and the days, of the month in which they are the largest share."""
    daily = [sum(max(min(end, (day + 1) * DAY) - max(start, day * DAY), 0) for start, end in spans) for day in range(7)]
    months = [
        (sum(daily[(first + day) % 7] for day in range(length)) / 60, length)
        for length in (30, 31, 29, 28)
        for first in range(7)
    ]
    return max(months, key=lambda month: round(month[0] / month[1], 6))
