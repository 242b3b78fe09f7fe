"""What the public is told of a repository that is not up to date. It names no upstream and no private path."""

from .. import text
from ..status import Status


def warnings(status: Status) -> list[str]:
    lines = [
        text.printable(f"{each['part']} is held back since {text.moment(each['since'])}: {each['cause']}.")
        for each in status.held
        if each["public"]
    ]
    if len(lines) > 10:
        lines[10:] = [f"{len(lines) - 10:,} more are held back."]
    if status.last_result == "stale" and status.content_date:
        lines.append(f"The upstream has had nothing new since {text.moment(status.content_date)}.")
    return lines
