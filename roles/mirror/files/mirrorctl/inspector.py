"""What a layout's check asks of a tree."""

import hashlib
import stat
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from .config import Repository
from .errors import Unsettled
from .patterns import Filter
from .view import View


class Inspector:
    def __init__(self, repository: Repository, view: View) -> None:
        self._view, self._filter = view, Filter(repository.include, repository.exclude)
        self.partial = repository.partial

    def size(self, path: str) -> int | None:
        status = self._view.resolve(path)[1]
        return status.st_size if status and stat.S_ISREG(status.st_mode) else None

    def is_excluded(self, path: str) -> bool:
        return self._filter.excludes(path) or self._filter.excludes(self._view.resolve(path)[0])

    def expect(self, index: str, path: str, size: int | None) -> bool:
        """Return whether the file is there. Only one that the operator excluded may be absent."""
        found = self.size(path)
        if found is None and not self.is_excluded(path):
            raise Unsettled(f"{index} lists {path}, which is missing")
        if found is not None and size is not None and found != size:
            raise Unsettled(f"{index} lists {path} at {size:,} bytes, but it has {found:,}")
        return found is not None

    def expect_digest(self, top: str, path: str, algorithm: str, digest: str) -> None:
        with open(self._place(path), "rb") as file:
            if hashlib.file_digest(file, algorithm).hexdigest() != digest.lower():
                raise Unsettled(f"{path} does not have the checksum that {top} gives")

    @contextmanager
    def read(self, path: str) -> Iterator[IO[bytes]]:
        """Stream a file, however it is compressed."""
        command = ["bsdcat", "--", self._place(path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            assert process.stdout
            yield process.stdout
            while process.stdout.read(1 << 20):
                pass
        if process.returncode:
            raise Unsettled(f"{path} is damaged or cut short")

    def _place(self, path: str) -> str:
        return self._view.place(self._view.resolve(path)[0])
