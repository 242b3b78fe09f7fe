"""Files that outlive a run. Each is replaced whole, and carries the version of its format."""

import json
import os
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, ClassVar, Self

from .errors import LastingError

FORMAT = 1


class DamagedError(LastingError):
    pass


def replace(path: Path, data: bytes, draft: Path) -> None:
    """A crash leaves the old file or the new one. `draft` is a name on the same filesystem that no client sees."""
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


@dataclass
class Record:
    format: ClassVar[int] = FORMAT

    @classmethod
    def load(cls, path: Path) -> Self:
        if not path.exists():
            return cls()
        try:
            stored: dict[str, Any] = json.loads(path.read_bytes())
            version = stored.pop("format")
            if version <= cls.format:
                return cls(**(stored if version == cls.format else cls.migrate(stored)))
        except (ValueError, KeyError, TypeError, AttributeError):
            raise DamagedError(f"{path} is damaged. Remove it; the next sync writes a new one.") from None
        raise LastingError(f"{path} is from a later release of mirrorsmith.node. Install that release.")

    @classmethod
    def load_or_start_anew(cls, path: Path) -> Self:
        """For a record that only reports, or saves work."""
        try:
            return cls.load(path)
        except DamagedError:
            return cls()

    @classmethod
    def migrate(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """Turn the fields of format 1 into today's."""
        return stored

    def save(self, path: Path) -> None:
        stored = {"format": self.format, **{each.name: getattr(self, each.name) for each in fields(self)}}
        replace(path, json.dumps(stored).encode(), path.with_suffix(".draft"))
