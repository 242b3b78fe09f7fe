"""The plans of the raid, cache_disk and filesystem roles."""

from __future__ import annotations

from typing import Any, Literal, TypedDict

from .common import Units


class StoragePlan(TypedDict):
    request: dict[str, Any]  # storage.model.Request
    steps: list[str]  # still to be taken
    in_force: list[str]
    warnings: list[str]
    has_arrays: bool


class RaidPlan(StoragePlan):
    schedule: str
    continues_at: str
    has_cron_scrub: bool
    mail: str | None
    rebuild_speed: int  # KiB a second
    stripe_cache_pages: int  # for each array


class FilesystemPlan(StoragePlan):
    kinds: list[str]
    resumed: list[str]  # the tree's mount units, without ".mount"
    stand_ins: dict[str, str]  # of those, each that may have no unit, with its path
    has_resumer: bool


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


class DiskHealthPlan(Units):
    wanted: Literal[True]
    needed: bool
    schedule: str
    long_test_days: int
