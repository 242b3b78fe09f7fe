"""Trees that a sync once filled, and that have left the inventory. They are still served."""

import os
from dataclasses import dataclass, field

from .config import WORK, Site
from .store import Record

FILE = ".directories.json"


@dataclass
class Directories(Record):
    """Each that a repository has had."""

    paths: list[str] = field(default_factory=list)


def remember(site: Site) -> None:
    known = Directories.load_or_start_anew(site.home / FILE).paths
    paths = sorted({*known, *(repository.directory for repository in site.select([]))})
    if paths != known:
        Directories(paths).save(site.home / FILE)


def directories(site: Site) -> list[str]:
    """Removing its work directory makes one the operator's own."""
    at_top = os.listdir(site.root) if site.root.is_dir() else []
    known = {*Directories.load_or_start_anew(site.home / FILE).paths, *at_top}
    others = known - {repository.directory for repository in site.select([])}
    return sorted(path for path in others if not path.startswith(".") and os.path.isdir(site.root / path / WORK))
