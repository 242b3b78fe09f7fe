"""Drop from an edge's cache what its origins say has changed."""

import argparse
import json
import sys
from dataclasses import dataclass, field
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import unquote_to_bytes
from urllib.request import ProxyHandler, build_opener

from . import text
from .edge_caches import CACHES, Choice
from .errors import SyncError
from .store import FORMAT, Record


@dataclass
class Position(Record):
    """For each tree, the last list that was acted on. Front-ends of one tree share a series."""

    series: dict[str, int] = field(default_factory=dict)
    base: str = ""  # The form of the cache. Entries in any other have been dropped.


def follow(origin: str, store: Path, position: Position) -> int:
    """Return how many files were dropped."""
    try:
        index = _fetch(origin, "index.json")
    except HTTPError as error:
        if error.code == 404:  # It has not synced yet, or is not a mirror of ours.
            return 0
        raise
    series, first, last = str(index["series"]), int(index["first"]), int(index["last"])
    seen = position.series.get(series, 0)
    if seen == last:
        return 0
    if first - 1 <= seen < last:
        is_old = _named_in([_fetch(origin, f"{number}.json") for number in range(seen + 1, last + 1)])
    else:  # Lists were missed, and anything may have changed.
        is_old = _everything
    # From every form, as the server that is being replaced goes on until its downloads end.
    dropped = sum(len(drop(store, is_old)) for drop in CACHES.values())
    position.series[series] = last
    return dropped


def _named_in(change_lists: list[dict[str, Any]]) -> Choice:
    paths = {unquote_to_bytes(path) for each in change_lists for path in each["paths"]}
    prefixes = tuple(unquote_to_bytes(prefix) for each in change_lists for prefix in each.get("prefixes", []))
    return lambda path: path in paths or path.startswith(prefixes)


def _everything(_path: bytes) -> bool:
    return True


def _drop_unused(store: Path, cache: str) -> None:
    """What another server stored, or an earlier release."""
    for name, drop in CACHES.items():
        drop(store, (lambda path: not path) if name == cache else _everything)


def _fetch(origin: str, name: str) -> dict[str, Any]:
    with build_opener(ProxyHandler({})).open(f"{origin}/.mirror/changes/{name}", timeout=60) as reply:
        content = dict(json.load(reply))
    if content["format"] != FORMAT:
        raise SyncError("It runs a later release of mirrorsmith.node. Run the playbook on this edge.")
    return content


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", choices=CACHES)
    parser.add_argument("store", type=Path)
    parser.add_argument("state", type=Path)
    parser.add_argument("origins", nargs="+")
    asked = parser.parse_args()
    position, failures = Position.load(asked.state), 0
    if position.base != asked.cache:
        _drop_unused(asked.store, asked.cache)
        position.base = asked.cache
        position.save(asked.state)
    before = dict(position.series)
    for origin in asked.origins:
        try:
            if dropped := follow(origin, asked.store, position):
                print(f"Dropped {text.many(dropped, 'file')} that changed on {origin}.")
        except (SyncError, OSError, HTTPException, ValueError, KeyError, TypeError) as error:
            print(f"The changes of {origin} could not be followed: {text.printable(repr(error))}", file=sys.stderr)
            failures += 1
    if position.series != before:
        position.save(asked.state)
    return int(failures == len(asked.origins))


if __name__ == "__main__":
    sys.exit(main())
