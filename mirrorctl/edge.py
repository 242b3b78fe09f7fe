"""Drop from an edge's cache what its origins say has changed."""

import argparse
import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import unquote_to_bytes
from urllib.request import ProxyHandler, build_opener

from . import text
from .errors import SyncError
from .store import FORMAT, Record

BASE = "http://edge"  # The apache role has mod_cache name a path "BASE/PATH?".
BATCH = 200


@dataclass
class Position(Record):
    """For each tree, the last list that was acted on. Front-ends of one tree share a series."""

    series: dict[str, int] = field(default_factory=dict)
    base: str = ""  # Entries under any other were stored by other rules, and have been dropped.


def follow(origin: str, store: Path, position: Position) -> int:
    """Return how many entries were dropped."""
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
    keys = _cached(store)
    if keys and first - 1 <= seen < last:  # Otherwise lists were missed, and anything may have changed.
        changed: set[bytes] = set()
        for number in range(seen + 1, last + 1):
            changed |= _named_in(_fetch(origin, f"{number}.json"), keys)
        keys = changed
    _drop(store, keys)
    position.series[series] = last
    return len(keys)


def _named_in(change_list: dict[str, Any], keys: set[bytes]) -> set[bytes]:
    named = keys & {unquote_to_bytes(f"{BASE}{path}?") for path in change_list["paths"]}
    prefixes = tuple(unquote_to_bytes(BASE + prefix) for prefix in change_list.get("prefixes", []))
    return named | {key for key in keys if key.startswith(prefixes)} if prefixes else named


def _drop(store: Path, keys: set[bytes]) -> None:
    ordered = sorted(keys)
    for start in range(0, len(ordered), BATCH):
        _htcacheclean(store, *ordered[start : start + BATCH])


def _fetch(origin: str, name: str) -> dict[str, Any]:
    with build_opener(ProxyHandler({})).open(f"{origin}/.mirror/changes/{name}", timeout=60) as reply:
        content = dict(json.load(reply))
    if content["format"] != FORMAT:
        raise SyncError("It runs a later release of mirrorsmith.node. Run the playbook on this edge.")
    return content


def _cached(store: Path) -> set[bytes]:
    return set(filter(None, _htcacheclean(store, b"-a").split(b"\n")))


def _htcacheclean(store: Path, *arguments: bytes) -> bytes:
    done = subprocess.run([b"htcacheclean", b"-p" + os.fsencode(store), *arguments], capture_output=True, check=False)
    if done.returncode not in (0, 2):  # 2 means that an entry had gone already.
        raise SyncError(f"htcacheclean failed: {done.stderr.decode(errors='replace')}")
    return done.stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("state", type=Path)
    parser.add_argument("origins", nargs="+")
    asked = parser.parse_args()
    position, failures = Position.load(asked.state), 0
    if position.base != BASE:
        _drop(asked.store, {key for key in _cached(asked.store) if not key.startswith(f"{BASE}/".encode())})
        position.base = BASE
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
