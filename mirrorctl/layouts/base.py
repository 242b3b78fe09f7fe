"""What a layout tells: which files are indexes, what they list, and what a client is given."""

import re
from abc import ABC, abstractmethod

from .inspector import Inspector

NEVER = re.compile("(?!)")
PLAIN_NAME = re.compile(r"[\w.+~/-]*", re.ASCII)  # A name from the upstream goes into a client's file only if it is so.


class Stray(Exception):
    """A file has the name of a release file, and is something else."""


class Layout(ABC):
    """A tree is made of parts, such as suites. Each is checked, and published or held back, by itself."""

    called: str
    entry: re.Pattern[str]  # the files that a client starts from
    release: re.Pattern[str]  # those, with their signatures and other names: published last
    index: re.Pattern[str]  # files that change under one name, and that a release file vouches for

    @abstractmethod
    def part_of(self, entry: str) -> str: ...

    @abstractmethod
    def release_files(self, part: str) -> list[str]:
        """Every name that it may have, whether or not it is there."""

    @abstractmethod
    def prefix(self, part: str) -> str:
        """What the paths of its own indexes start with."""

    @abstractmethod
    def date(self, tree: Inspector, part: str) -> float:
        """When the upstream made it, or 0. Raises Stray if it is no part."""

    @abstractmethod
    def read(self, tree: Inspector, part: str) -> None:
        """Call tree.expect for each file that a client may ask for."""

    @abstractmethod
    def snippet(self, tree: Inspector, parts: list[str], url: str) -> tuple[str, str]:
        """Where a client's owner puts the text, and the text."""

    def entries(self, part: str) -> list[str]:
        return list(filter(self.entry.search, self.release_files(part)))


def by_version(name: str) -> list[str]:
    """A key that sorts 9 before 10."""
    return [piece.zfill(12) if piece.isdigit() else piece for piece in re.split(r"(\d+)", name)]
