"""What the operator wants of the disks, what is found on them, and the steps from one to the other."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from typing import Any, Self

# These mark what is ours on disk. They never change: a node's volumes must open in every release.
CACHE_LABEL = "msmith-cache"
CACHE_SET_PREFIX = "6d736d69-7468"  # "msmith", at the head of the UUID of a bcache cache set
HTTP_CACHE = "/var/cache/mirror/http"
NFS_CACHE = "/var/cache/mirror/nfs"
FAILED_DISKS = "/var/lib/mirror/failed-disks"  # an empty file for each, named after its device UUID

# The roles that carry out steps, in the order in which they run.
RAID, CACHE, FILESYSTEM = "raid", "cache_disk", "filesystem"


@dataclass
class Volume:
    path: str
    disks: list[str]
    source: str  # the variable that names the disks, for messages
    spares: list[str] = field(default_factory=list)
    raid: str = ""  # "" leaves it to the number of disks, or to the existing array
    filesystem: str = "xfs"
    stripe_unit: int = 0
    stripe_width: int = 0
    journal: str = ""
    cache_ready: bool = False
    options: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        """Twelve characters, the most that XFS takes."""
        if self.path == HTTP_CACHE:
            return CACHE_LABEL
        return f"msmith-{hashlib.sha256(self.path.encode()).hexdigest()[:5]}"


@dataclass
class Request:
    """The disks as the inventory wants them, and the role whose steps are to be taken."""

    role: str
    volumes: list[Volume]
    cache_disks: list[str] = field(default_factory=list)
    cache_mode: str = "block"
    wipe: list[str] = field(default_factory=list)
    adopt: list[str] = field(default_factory=list)
    tree: str = ""  # Each mount that holds it must be readable, whoever made it.

    @classmethod
    def load(cls, data: dict[str, Any]) -> Self:
        return cls(**{**data, "volumes": [Volume(**volume) for volume in data["volumes"]]})


@dataclass
class Work:
    """A pass of md over a whole array."""

    action: str  # md's word, such as "recover" or "check"
    done: float  # from 0 to 1
    seconds_left: int | None


@dataclass
class Array:
    running: bool
    level: str
    slots: int
    chunk: int
    missing: int
    members: dict[str, str]  # kernel name: state, such as "in_sync", "spare" or "faulty"
    member_size: int = 0  # what it uses of each, after the offset of its data
    is_broken: bool = False
    work: Work | None = None


@dataclass
class Superblock:
    """What one member last knew of its array."""

    device_uuid: str
    events: int
    slot: int | None  # None for a spare
    missing_slots: set[int]
    has_failed: bool = False  # md once threw it out while it was plugged in
    data_offset: int = 0  # in bytes
    number: int = 0  # md's for this disk. A spare that takes another's slot has its own.
    slots: dict[int, int] | None = None  # of the members, by their numbers. None for old formats.


@dataclass
class Bcache:
    is_cache: bool
    set_uuid: str  # from the superblock
    registered: bool = False
    device: str = ""  # of a backing device: the bcacheN that it runs as
    attached_to: str = ""  # of a backing device: its live cache set
    tuned: bool = True
    in_use: bool = False  # of a cache: whether any backing device is attached


@dataclass
class Filesystem:
    size: int
    dir_index: bool = True
    journal_uuid: str = ""


@dataclass
class Device:
    name: str
    stable: str
    size: int
    disk: str = ""  # the whole disk, if this is a partition
    wwid: str = ""  # of the whole disk
    sector: int = 512  # the least that it can read or write
    content_sector: int = 4096  # the least that what is on it reads or writes
    kind: str = ""
    label: str = ""
    uuid: str = ""
    signatures: list[str] = field(default_factory=list)
    fingerprint: str = ""  # "" if the device is blank
    error: str = ""
    is_unfinished: bool = False  # mkfs was stopped
    busy: str = ""  # what has it in use
    holders: list[str] = field(default_factory=list)
    array: Array | None = None
    bcache: Bcache | None = None
    filesystem: Filesystem | None = None

    @property
    def path(self) -> str:
        return f"/dev/{self.name}"

    def __str__(self) -> str:
        return self.stable if self.stable == self.path else f"{self.stable} ({self.name})"


@dataclass
class Space:
    """What one layer offers the next. With no device, an earlier step has yet to make it."""

    device: Device | None
    size: int
    stripe_unit: int = 0
    stripe_width: int = 0

    @property
    def path(self) -> str | None:
        return self.device.path if self.device else None


@dataclass
class Step:
    role: str
    action: str
    summary: str
    arguments: dict[str, Any]


@dataclass
class Decision:
    steps: list[Step] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    facts: list[list[str]] = field(default_factory=list)  # [role, subject, value, reason]
    names: dict[str, str] = field(default_factory=dict)  # disks as the inventory names them: stable paths
    has_arrays: bool = False
    has_bcache: bool = False
    cache_size: int = 0

    @classmethod
    def load(cls, data: dict[str, Any]) -> Self:
        return cls(**{**data, "steps": [Step(**step) for step in data.get("steps", [])]})
