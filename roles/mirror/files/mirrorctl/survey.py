"""One dry run of rsync, which tells all that a sync would do before any of it is done."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from . import links, rsync
from .config import Repository
from .errors import SyncError
from .tree import is_directory

# No path holds "//", so it ends the name whatever the name holds.
FORMAT = "%i|%l|%M|%B|%n//%L"
ITEM = re.compile(r"(\*deleting  |[>ch.][fdL].{9})\|(\d+)\|([^|]*)\|([^|]*)\|(.+?)(/?)//(?: ([-=])> (.*))?\n")


class Item(NamedTuple):
    size: int
    mtime: int
    mode: int
    target: str


@dataclass
class Changes:
    files: dict[str, Item] = field(default_factory=dict)  # to be fetched
    hard_links: dict[str, Item] = field(default_factory=dict)
    links: dict[str, Item] = field(default_factory=dict)
    directories: dict[str, Item] = field(default_factory=dict)  # new ones
    attributes: dict[str, Item] = field(default_factory=dict)  # of paths that otherwise stay
    replaced: set[str] = field(default_factory=set)  # those of the first four whose name is taken
    deleted: dict[str, bool] = field(default_factory=dict)  # whether each is a directory
    dropped: dict[str, Item] = field(default_factory=dict)  # links that lead out of the tree
    total_files: int = 0
    total_links: int = 0
    total_size: int = 0

    def arriving(self) -> list[str]:
        return [*self.directories, *self.files, *self.hard_links, *self.links]


def survey(repository: Repository, own: list[str]) -> Changes:
    """`own` names the files that this node writes into the tree, with their directories."""
    kept = ["H /Archive-Update-*", *(f"P /{path}" for path in own)]
    kept += [f"H /{path}" for path in own if not path.endswith("/")]
    options = ["--dry-run", "-rlptH", "--delete", "--delete-excluded", "--no-inc-recursive", "--stats"]
    options += ["--no-human-readable", f"--out-format={FORMAT}"]
    options += [*(f"--filter={rule}" for rule in kept), *rsync.filters(repository)]
    changes, is_whole = Changes(), True
    for line in rsync.lines(repository, options, repository.tree):
        if item := ITEM.fullmatch(line):
            _note(changes, item.groups(""))
        elif line.startswith("Number of files: "):
            counts = dict(re.findall(r"(\w+): (\d+)", line))
            changes.total_files, changes.total_links = int(counts.get("reg", 0)), int(counts.get("link", 0))
        elif line.startswith("Total file size: "):
            changes.total_size = int(line.split()[3])
        elif line.startswith("IO error encountered"):
            is_whole = False  # rsync's own failure, which names the files, comes at its end.
    if not is_whole:
        raise SyncError("Some of the upstream's files can't be read, so its list is not whole.")
    _find_first_names(changes, repository.tree)
    _sort_out_links(changes, repository.tree)
    _find_replaced(changes, repository.tree)
    return changes


def _note(changes: Changes, fields: tuple[str, ...]) -> None:
    flags, size, time, mode, name, slash, arrow, target = fields
    path = "" if name == "." else _unescape(name)
    if flags.startswith("*"):
        changes.deleted[path] = bool(slash)
        return
    mtime = int(datetime.fromisoformat(f"{time[:10].replace('/', '-')}T{time[11:]}Z").timestamp())
    item = Item(int(size), mtime, int(re.sub("[^0]", "1", mode.replace("-", "0")), 2), _unescape(target))
    kinds = {">f": changes.files, "cd": changes.directories, "cL": changes.links, "hL": changes.links}
    if arrow == "=" or (flags[:2] == "hf" and flags[3:5].strip(". ")):
        changes.hard_links[path] = item
    else:
        kinds.get(flags[:2], changes.attributes)[path] = item


def _unescape(name: str) -> str:
    if "\\#" not in name:
        return name
    return os.fsdecode(re.sub(rb"\\#([0-3][0-7]{2})", lambda octal: bytes([int(octal[1], 8)]), os.fsencode(name)))


def _find_first_names(changes: Changes, tree: Path) -> None:
    """A dry run does not say which changed file a name belongs to, if the two are linked here already."""
    nameless = [path for path, item in changes.hard_links.items() if not item.target]
    if not nameless:
        return
    firsts = defaultdict(list)
    for path, item in changes.files.items():
        if (tree / path).is_file():
            firsts[(tree / path).lstat().st_ino, item].append(path)
    for path in nameless:
        item = changes.hard_links.pop(path)
        match firsts[(tree / path).lstat().st_ino, item]:
            case [first]:
                changes.hard_links[path] = item._replace(target=first)
            case _:
                changes.files[path] = item


def _sort_out_links(changes: Changes, tree: Path) -> None:
    """A second name of a symbolic link is a link like any other, and must pass from where it stands."""
    for path, item in list(changes.hard_links.items()):
        first = item.target
        if first in changes.links:
            changes.links[path] = changes.hard_links.pop(path)._replace(target=changes.links[first].target)
        elif first not in changes.files and (tree / first).is_symlink():
            changes.links[path] = changes.hard_links.pop(path)._replace(target=os.readlink(tree / first))
    for path, item in list(changes.links.items()):
        if not links.stays_inside(path, item.target):
            changes.dropped[path] = changes.links.pop(path)


def _find_replaced(changes: Changes, tree: Path) -> None:
    def is_taken(path: str) -> bool:
        return os.path.dirname(path) not in changes.directories and os.path.lexists(tree / path)

    changes.replaced = set(filter(is_taken, changes.arriving()))
    changes.deleted.update({path: is_directory(tree / path) for path in changes.dropped if is_taken(path)})
