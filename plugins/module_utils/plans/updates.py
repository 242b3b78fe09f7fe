"""The plan of the updates role."""

from typing import Literal, TypedDict

from .common import File, Units

# How a service that runs replaced code gets the new, cutting no download.
Cure = Literal["reload", "restart", "restart when idle", "next connection", "operator"]


class Watched(TypedDict):
    units: str  # a name or a pattern
    cure: Cure
    validate: str  # a shell command that must succeed before a restart, or ""


class Watch(TypedDict):
    """The settings of the node's own watcher."""

    services: list[Watched]
    web_user: str
    metrics: str  # the file to write them to, or ""


class Program(TypedDict):
    """As the file_set module takes it."""

    path: str
    files: dict[str, str]


class UpdatesPlan(Units):
    needed: bool  # The role has something to do.
    automatic: bool  # Security updates install themselves.
    watch: Watch
    program: Program
    files: list[File]
    differing: list[str]  # those of the files and the program that are not as planned
    missing_packages: list[str]
    stopped_timers: list[str]  # of apt's, which automatic updates need
