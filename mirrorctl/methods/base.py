"""What a transfer method does. The guards, the check and the publishing are the same for all."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ..changes import Change, Changes
from ..config import Repository, Site, Upstream


class Method(ABC):
    def __init__(self, site: Site, repository: Repository, upstream: Upstream) -> None:
        self.site, self.repository, self.upstream = site, repository, upstream

    @abstractmethod
    def copy_trace(self, paths: list[str], into: Path) -> None:
        """Make `into` hold the upstream's files at these paths, and no others."""

    @abstractmethod
    def compare(self, changes: Changes, own: list[str]) -> Iterator[Change]:
        """How the upstream differs from the tree, but for `own` paths. Note its totals in `changes`."""

    @abstractmethod
    def fetch(self, paths: Iterable[str], changes: Changes, report: Callable[[int], None], *, anew: bool) -> set[str]:
        """Put files into staging, and return those that could not be had. `anew` trusts no copy that is here."""

    def finish(self) -> bool:
        """Runs once all is published. Return whether it has written this node's trace."""
        return False
