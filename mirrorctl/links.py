"""Which symbolic links a tree may hold."""

from itertools import takewhile

from .config import WORK


def stays_inside(path: str, target: str) -> bool:
    """After a name, ".." could climb out of wherever a link of that name leads. So it may only come first."""
    parts = [part for part in target.split("/") if part not in ("", ".")]
    climbs = len(list(takewhile(lambda part: part == "..", parts)))
    return target[:1] not in ("", "/") and climbs <= path.count("/") and not {"..", WORK} & set(parts[climbs:])
