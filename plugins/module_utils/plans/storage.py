"""The plans of the raid, cache_disk and filesystem roles."""

from typing import Any, TypedDict


class StoragePlan(TypedDict):
    request: dict[str, Any]  # storage.model.Request
    steps: list[str]  # still to be taken
    in_force: list[str]
    warnings: list[str]
    has_arrays: bool


class RaidPlan(StoragePlan):
    schedule: str
    mail: str


class FilesystemPlan(StoragePlan):
    kinds: list[str]


class CachePlan(StoragePlan):
    bcache: bool
    http: bool
    nfs: bool
    features: list[str]  # that need packages
    directory: str
    bytes: int
    inodes: int
    free_percent: int
    culled_percent: int
    has_disk: bool
    wanted_by: list[str]
    retired: list[str]
