"""What the sync role wrote from the inventory. Its planner has checked every value."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path

from .errors import SyncError

CONFIG = Path("/etc/mirror/sync.json")
WORK = ".~tmp~"  # rsync's own name for staging, which downstream mirrors already exclude


@dataclass(frozen=True)
class Upstream:
    transport: str  # rsync, tls or ssh
    source: str  # as rsync takes it
    host: str
    port: int
    password_file: str
    ca_file: str
    ssh_key: str
    host_key: str


@dataclass(frozen=True)
class Repository:
    name: str
    description: str
    preset: str
    directory: str  # under the root
    tree: Path
    mounts: list[str]
    home: Path  # its state, on the system disk
    requests: Path
    upstream: Upstream
    layout: str
    method: str
    scheduled: bool
    include: list[str]
    exclude: list[str]
    partial: bool
    trace: str
    trace_style: str
    bandwidth: int  # KiB a second, or 0
    grace: int
    most_deletions: int  # a count, or with `deletions_in_percent` a share
    deletions_in_percent: bool
    keep_free: int  # bytes, or -1 for a hundredth of the volume
    idle_limit: int
    time_limit: int

    @property
    def root(self) -> Path:
        return self.tree.parents[self.directory.count("/")]

    @property
    def work(self) -> Path:
        """On the tree's own filesystem, so that publishing is renaming."""
        return self.tree / WORK

    @property
    def staging(self) -> Path:
        return self.work / "new"

    @property
    def unit(self) -> str:
        return f"mirror-sync@{self.name}.service"

    @property
    def fingerprint(self) -> str:
        """Of the settings that decide what the tree should hold."""
        deciding = (self.upstream.source, self.layout, self.method, self.include, self.exclude, self.partial)
        return hashlib.sha256(json.dumps(deciding).encode()).hexdigest()

    def missing_volumes(self) -> list[str]:
        return [path for path in self.mounts if not os.path.ismount(path)]


@dataclass(frozen=True)
class Site:
    name: str
    title: str
    footer: str
    urls: list[str]  # the first is the one that clients are given
    root: Path
    user: str
    home: Path
    secrets: Path
    parallel: int
    front_page: bool
    trace_fields: dict[str, str]
    repositories: dict[str, Repository]
    synced_by: str = ""  # another host, which writes this tree over NFS

    def select(self, names: list[str]) -> list[Repository]:
        """With no names, all."""
        if unknown := [name for name in names if name not in self.repositories]:
            known = ", ".join(self.repositories) or "none"
            raise SyncError(f"There is no repository called {unknown[0]!r}. This node has: {known}.")
        return [self.repositories[name] for name in dict.fromkeys(names or self.repositories)]


def load(path: Path) -> Site:
    site = json.loads(path.read_bytes())
    for entry in site["repositories"]:
        entry.update({key: Path(entry[key]) for key in ("tree", "home", "requests")})
        entry["upstream"] = Upstream(**entry["upstream"])
    site.update({key: Path(site[key]) for key in ("root", "home", "secrets")})
    site["repositories"] = {entry["name"]: Repository(**entry) for entry in site["repositories"]}
    return Site(**site)
