"""What a run is doing, for the journal and for whoever is watching."""

import time
from contextlib import suppress

from .config import Repository


class Progress:
    def __init__(self, repository: Repository) -> None:
        self._file, self.current, self._written = repository.home / "progress", "", 0.0

    def stage(self, name: str) -> None:
        print(name.capitalize(), flush=True)
        self.current = name
        self._file.write_text(name)

    def detail(self, text: str) -> None:
        if time.monotonic() - self._written > 0.5:
            self._written = time.monotonic()
            self._file.write_text(f"{self.current}: {text}")

    def read(self) -> str:
        with suppress(FileNotFoundError):
            return self._file.read_text()
        return ""
