"""How each repository stands."""

import time
from dataclasses import dataclass

from . import locks, text
from .config import Repository
from .errors import SyncError
from .progress import Progress
from .store import State

INTERRUPTED = "The sync was interrupted. The next run goes on from what was fetched."


@dataclass(frozen=True)
class Status:
    """`mirrorctl status --json` prints these fields, so their names are public."""

    name: str
    state: str  # new, syncing, ok or failed
    message: str
    last_success: int | None
    last_started: int | None
    last_finished: int | None
    files: int
    size: int
    path: str
    layout: str
    upstream: str


def stored(repository: Repository) -> State:
    """One damaged file must not hide the other repositories."""
    try:
        return State.load(repository.home / "state.json")
    except SyncError as error:
        return State(result="failed", message=str(error))


def status_of(repository: Repository) -> Status:
    was_running = locks.is_held(repository.home / "lock")
    state = stored(repository)
    result, message = state.result, state.message or "It has not been synced yet."
    if result == "running" and (was_running or locks.is_held(repository.home / "lock")):
        result, message = "syncing", Progress(repository).read()
    elif result == "running":
        result, message = "failed", INTERRUPTED
    if missing := repository.missing_volumes():
        result, message = "failed", f"{missing[0]} is not mounted."
    return Status(
        name=repository.name,
        state=result,
        message=message,
        last_success=int(state.succeeded) or None,
        last_started=int(state.started) or None,
        last_finished=int(state.finished) or None,
        files=state.files,
        size=state.size,
        path=str(repository.tree),
        layout=repository.layout,
        upstream=repository.upstream.source,
    )


def table(statuses: list[Status]) -> str:
    width = max([10, *(len(status.name) for status in statuses)])
    lines = [f"{'REPOSITORY':<{width}}  STATE    LAST GOOD SYNC        SIZE  DETAIL"]
    for status in statuses:
        age = f"{text.duration(max(time.time() - status.last_success, 0))} ago" if status.last_success else "never"
        size = text.size(status.size) if status.last_success else "-"
        lines.append(f"{status.name:<{width}}  {status.state:<7}  {age:<15}  {size:>9}  {status.message}")
    return "\n".join(lines)
