"""What a node remembers about its disks. Without this file, every volume still opens."""

import json
from dataclasses import asdict, dataclass, field
from typing import Self

from ..host.system import HostError, read, replace

PATH = "/var/lib/mirror/disks.json"
FORMAT = 1


@dataclass
class State:
    names: dict[str, str] = field(default_factory=dict)  # as in the inventory: stable path
    wipes: dict[str, int] = field(default_factory=dict)  # stable path: how often it was wiped
    format: int = FORMAT

    @classmethod
    def load(cls, path: str = PATH) -> Self:
        try:
            data = json.loads(read(path) or "{}")
        except ValueError as error:
            raise HostError(f"{path} is damaged ({error}). Check the disk names, then delete it.") from error
        if data.get("format", FORMAT) != FORMAT:
            raise HostError(f"{path} was written by a later release of mirrorsmith.node. Upgrade the collection.")
        return cls(**data)

    def save(self) -> None:
        replace(PATH, json.dumps(asdict(self), indent=2, sort_keys=True) + "\n")
