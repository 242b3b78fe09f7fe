"""What the collection has, found by looking at its files, so that no list needs keeping."""

import re
import tomllib
from pathlib import Path
from typing import cast

from ...module_utils.plans.web import Descriptor

COLLECTION = Path(__file__).parents[3]


def _descriptor(file: Path) -> Descriptor:
    return cast(Descriptor, {"name": file.parent.name, **tomllib.loads(file.read_text(encoding="utf-8"))})


def _modules(folder: str, mark: str) -> list[str]:
    """mirrorctl is not imported here: it is written for the node."""
    files = sorted((COLLECTION / "mirrorctl" / folder).glob("*.py"))
    return [file.stem for file in files if re.search(rf"^{mark} = ", file.read_text(encoding="utf-8"), re.M)]


WEB_SERVERS = {file.parent.name: _descriptor(file) for file in sorted(COLLECTION.glob("roles/*/server.toml"))}
LAYOUTS = _modules("layouts", "LAYOUT")
METHODS = _modules("methods", "METHOD")
