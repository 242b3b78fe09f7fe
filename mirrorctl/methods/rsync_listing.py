"""Read a dry run of rsync, which tells all that a sync would do before any of it is done."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache

from ..changes import ATTRIBUTES, DELETION, DIRECTORY, FILE, HARD_LINK, LINK, Change, Changes
from .rsync_client import unescape

# No path holds "//", so it ends the name whatever the name holds.
FORMAT = "%i|%l|%M|%B|%n//%L"
ITEM = re.compile(r"(\*deleting  |[>ch.][fdL].{9})\|(\d+)\|([^|]*)\|([^|]*)\|(.+?)/?//(?: ([-=])> (.*))?\n")
NEW_FILE = ">f+++++++++|"
KINDS = {">f": FILE, "cd": DIRECTORY, "cL": LINK, "hL": LINK}


def read(lines: Iterable[str], changes: Changes) -> Iterator[Change]:
    for line in lines:
        if line.startswith(NEW_FILE):  # Nearly every line of a first sync is one, so it has a short way.
            _flags, size, time, mode, name = line.split("|", 4)
            if name.endswith("//\n"):
                yield Change(unescape(name[:-3]), FILE, int(size), _seconds(time), _permissions(mode))
                continue
        if item := ITEM.fullmatch(line):
            yield _change(*item.groups(""))
        elif line.startswith("Number of files: "):
            counts = dict(re.findall(r"(\w+): (\d+)", line))
            changes.total_files += int(counts.get("reg", 0))
            changes.total_links += int(counts.get("link", 0))
        elif line.startswith("Total file size: "):
            changes.total_size += int(line.split()[3])


def _change(flags: str, size: str, time: str, mode: str, name: str, arrow: str, target: str) -> Change:
    path = "" if name == "." else unescape(name)
    if flags[0] == "*":
        return Change(path, DELETION)
    is_hard_link = arrow == "=" or (flags[:2] == "hf" and flags[3:5].strip(". "))
    kind = HARD_LINK if is_hard_link else KINDS.get(flags[:2], ATTRIBUTES)
    return Change(path, kind, int(size), _seconds(time), _permissions(mode), unescape(target))


@lru_cache(maxsize=1024)
def _seconds(time: str) -> int:
    try:
        return int(datetime.fromisoformat(f"{time[:10].replace('/', '-')}T{time[11:]}Z").timestamp())
    except ValueError:  # a year of five digits
        return 0


@lru_cache(maxsize=512)
def _permissions(letters: str) -> int:
    return int(re.sub("[^0]", "1", letters.replace("-", "0")), 2)
