"""The kernel gives some values back in its own way: 8081,8080 as 8080-8081, or 0x10 as 16.

What it made of each is noted as it is written, so that later runs know the value for the same. Losing the file costs
one more write.
"""

import json
from pathlib import Path

from .system import read, replace

FILE = Path("/var/lib/mirror/sysctl-spellings.json")


def load() -> dict[str, str]:
    """By "KEY = VALUE"."""
    return dict(json.loads(read(FILE) or "{}").get("spellings", {}))


def record(key: str, written: str, live: str) -> None:
    replace(FILE, json.dumps({"format": 1, "spellings": {**load(), f"{key} = {written}": live}}, indent=1) + "\n")
