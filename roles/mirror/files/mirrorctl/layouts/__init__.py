"""What each kind of repository calls its top files and indexes, and how to check them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ..inspector import Inspector
from . import apt, pacman, rpm


@dataclass(frozen=True)
class Layout:
    entry: re.Pattern[str]  # the files that a client starts from, and a check too
    top: re.Pattern[str]  # those, with their signatures and other names: published last
    index: re.Pattern[str]  # files that change under one name, and that a top file vouches for
    check: Callable[[Inspector, str], None]
    called: str


def _layout(entry: str, top: str, index: str, check: Callable[[Inspector, str], None], called: str) -> Layout:
    return Layout(re.compile(entry), re.compile(top), re.compile(index), check, called)


LAYOUTS = {
    "apt": _layout(apt.ENTRY, apt.TOP, apt.INDEX, apt.check, "Release or InRelease"),
    "rpm": _layout(rpm.ENTRY, rpm.TOP, rpm.INDEX, rpm.check, "repodata/repomd.xml"),
    "pacman": _layout(pacman.ENTRY, pacman.TOP, "(?!)", pacman.check, "*.db"),
    "plain": _layout("(?!)", r"(?i)(sums?|checksum)(\.\w+)?$", "(?!)", lambda *_: None, ""),
}
