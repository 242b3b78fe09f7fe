"""Tell edges what each sync changed, in numbered lists under /.mirror/changes/."""

import json
import os
import uuid
from collections.abc import Iterable
from urllib.parse import quote

from . import locks
from .config import WORK, Repository
from .store import FORMAT, replace

DIRECTORY = ".mirror/changes"
INDEX = "index.json"
KEPT = 200


def record(repository: Repository, paths: Iterable[str]) -> None:
    """Call it once the tree shows the change, or an edge could fetch the old file again."""
    urls = sorted({quote(os.fsencode(f"/{repository.directory}/{path}")) for path in paths})
    if not urls:
        return
    directory = repository.root / DIRECTORY
    directory.mkdir(exist_ok=True)
    with locks.holding(repository.home.with_name(".changes")):
        try:
            index = json.loads((directory / INDEX).read_bytes())
            series, last = index["series"], index["last"] + 1
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            series, last = uuid.uuid4().hex, 1
        first = max(last - KEPT + 1, 1)
        files = {f"{last}.json": {"paths": urls}, INDEX: {"series": series, "first": first, "last": last}}
        for name, content in files.items():
            replace(directory / name, json.dumps({"format": FORMAT, **content}).encode(), directory / WORK)
        (directory / f"{first - 1}.json").unlink(missing_ok=True)
