"""Drop entries from an edge's cache, in each form that a web server stores them."""

import os
import re
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from .errors import SyncError

BASE = b"http://edge"  # The apache role has mod_cache name a path "BASE/PATH?".
BATCH = 200
# The nginx role ends each key with a line that is the path. The origin's answer follows it.
SLICE_KEY = re.compile(rb"\nKEY: [^\n]*\n(/.*?)\nHTTP/1\.[01] \d{3}", re.S)
SLICE_HEADER = 8192

# Takes an entry's path. That is empty for one that was stored by the rules of an earlier release.
Choice = Callable[[bytes], bool]


def drop_from_mod_cache(store: Path, is_old: Choice) -> set[bytes]:
    """Return the paths that were dropped."""
    if not any(store.glob("?")):
        return set()
    keys = sorted(key for key in _htcacheclean(store, b"-a").split(b"\n") if key and is_old(_path_in(key)))
    for start in range(0, len(keys), BATCH):
        _htcacheclean(store, *keys[start : start + BATCH])
    return set(map(_path_in, keys))


def drop_slices(store: Path, is_old: Choice) -> set[bytes]:
    """Return the paths that were dropped. A file's name tells nothing, so each is opened."""
    dropped = set()
    for file in store.glob("??/?/*"):
        with suppress(FileNotFoundError), file.open("rb") as opened:  # nginx evicts meanwhile.
            key = SLICE_KEY.search(opened.read(SLICE_HEADER))
            if key and is_old(key[1]):
                file.unlink()
                dropped.add(key[1])
    return dropped


CACHES = {"mod_cache": drop_from_mod_cache, "slices": drop_slices}


def _path_in(key: bytes) -> bytes:
    return key.removeprefix(BASE).removesuffix(b"?") if key.startswith(BASE + b"/") else b""


def _htcacheclean(store: Path, *arguments: bytes) -> bytes:
    done = subprocess.run([b"htcacheclean", b"-p" + os.fsencode(store), *arguments], capture_output=True, check=False)
    if done.returncode not in (0, 2):  # 2 means that an entry had gone already.
        raise SyncError(f"htcacheclean failed: {done.stderr.decode(errors='replace')}")
    return done.stdout
