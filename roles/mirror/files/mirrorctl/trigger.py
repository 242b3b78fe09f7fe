"""`mirrorctl sync`: have systemd run syncs, and wait for them. They go on if the waiting ends."""

import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait

from . import requests
from .config import Repository
from .status import status_of, stored


def sync(repositories: list[Repository], request: str) -> bool:
    with ThreadPoolExecutor(max(len(repositories), 1)) as pool:
        runs = [pool.submit(_run, repository, request) for repository in repositories]
        while wait(runs, timeout=0.5).not_done:
            doing = (f"{now.name}: {now.message}" for now in map(status_of, repositories) if now.state == "syncing")
            _show("  |  ".join(doing))
    _show("")
    outcomes = [run.result() for run in runs]
    for repository, (ok, message) in zip(repositories, outcomes, strict=True):
        print(f"{repository.name}: {'ok' if ok else 'failed'}. {message}", file=sys.stdout if ok else sys.stderr)
    return all(ok for ok, _message in outcomes)


def _run(repository: Repository, request: str) -> tuple[bool, str]:
    if missing := repository.missing_volumes():
        return False, f"{missing[0]} is not mounted."
    asked = time.time()
    requests.leave(repository, request)
    # A run that was under way may have missed what the operator is asking for. The one after it has not.
    for _attempt in range(3):
        subprocess.run(["systemctl", "start", repository.unit], capture_output=True, check=False)
        state = stored(repository)
        if state.started >= asked and state.result != "running":
            return state.result == "ok", state.message
    return False, f"{state.message if not state.started else 'It did not run.'} See: mirrorctl log {repository.name}"


def _show(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\033[K{line[: shutil.get_terminal_size().columns - 1]}", end="", file=sys.stderr, flush=True)
