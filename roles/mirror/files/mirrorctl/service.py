"""What mirror-sync@.service runs: one sync under its locks and its time limit, with the outcome recorded."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from . import front, locks, publish, requests, text
from .config import Repository, Site
from .errors import SyncError
from .guards import TooManyDeletions
from .progress import Progress
from .status import INTERRUPTED
from .store import State
from .sync import Sync


def run(site: Site, repository: Repository) -> bool:
    with locks.holding(repository.home / "lock"):
        started, asked = time.time(), requests.claim(repository)
        file, progress = repository.home / "state.json", Progress(repository)
        state = replace(State.load(file), started=started)
        sync = Sync(site, repository, state, asked, progress)
        state.result, state.message = "running", ""
        state.save(file)
        progress.stage("waiting for its turn")
        slots = [site.home / f".slot{number}" for number in range(site.parallel)]
        try:
            with locks.holding_any(slots), _time_limit(repository):
                front.write(site)
                message = sync.run()
            state.result, state.succeeded, state.refused_deletions = "ok", time.time(), 0
        except (SyncError, OSError) as error:
            state.result, message = "failed", str(error)
            if isinstance(error, TooManyDeletions):
                state.refused_deletions = error.count
        state.message, state.finished = text.printable(message), time.time()
        state.save(file)
    print(state.message, flush=True)
    front.write(site)
    return state.result == "ok"


def settle(site: Site, repository: Repository) -> None:
    """After a run that was killed, finish what it was publishing, and record that it failed."""
    with locks.holding(repository.home / "lock"):
        state = State.load(repository.home / "state.json")
        if state.result != "running":
            return
        replace(state, result="failed", message=INTERRUPTED, finished=time.time()).save(repository.home / "state.json")
        if not repository.missing_volumes():
            publish.finish(repository)
    front.write(site)


@contextmanager
def _time_limit(repository: Repository) -> Iterator[None]:
    def expire(*_: object) -> None:
        limit = text.duration(repository.time_limit)
        raise SyncError(f"The sync reached its time_limit of {limit}. The next run goes on from what was fetched.")

    signal.signal(signal.SIGALRM, expire)
    signal.alarm(repository.time_limit)
    try:
        yield
    finally:
        signal.alarm(0)
