"""The kernel gives some values back in its own way: 8081,8080 as 8080-8081, or 0x10 as 16.

What it made of each is noted as it is written, so that later runs know the value for the same. Losing the file costs
one more write.
"""

import json
from pathlib import Path

from .system import read, replace

FILE = Path("/var/lib/mirror/sysctl-spellings.json")


def expected(key: str, written: str) -> str:
    return _load().get(f"{key} = {written}", written)


def record(key: str, written: str, live: str) -> None:
    if live != expected(key, written):
        spellings = {**_load(), f"{key} = {written}": live}
        replace(FILE, json.dumps({"format": 1, "spellings": spellings}, indent=1) + "\n")


def _load() -> dict[str, str]:
    return dict(json.loads(read(FILE) or "{}").get("spellings", {}))
