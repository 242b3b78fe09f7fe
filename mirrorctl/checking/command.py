"""`mirrorctl check`, by hand and from its timer."""

import os
import sys
import time

from .. import locks, text
from ..config import Repository, Site
from ..errors import SyncError
from ..prepare import become_user
from ..scheduling import requests, wait
from ..state import DAMAGE, Damage
from ..status import stored
from .audit import POSITION, Audit, Position


def check(site: Site, repositories: list[Repository], *, deep: bool, repair: bool, rate: int | None) -> bool:
    if (repair or deep) and os.geteuid() and not os.access(site.home, os.W_OK):
        raise SyncError("Only root can repair, or keep a deep check's place. Use sudo.")
    if not os.geteuid() and site.home.stat().st_uid:  # It reads what strangers wrote.
        become_user(site)
    rate = site.check_rate if rate is None else rate
    failed = [each for each in repositories if not _check(each, deep=deep, rate=rate)]
    if not (repair and failed):
        return not failed
    wait.sync(site, failed, [requests.FULL])
    return False not in [_check(each, deep=False, rate=rate) for each in failed]


def check_on_schedule(site: Site) -> None:
    """Go on with each deep check that is due, and have the next sync mend what it finds."""
    for repository in site.select([]) if site.check_interval else ():
        position = Position.load_or_start_anew(repository.home / POSITION)
        is_due = position.after or not 0 <= time.time() - position.finished < site.check_interval
        if is_due and stored(repository).release_files:
            _check(repository, deep=True, rate=site.check_rate)
            if Damage.load_or_start_anew(repository.home / DAMAGE).files:
                requests.leave(repository, requests.FULL)
                requests.wake(site, requests.QUEUE)


def _check(repository: Repository, *, deep: bool, rate: int) -> bool:
    if locks.is_held(repository.home / "lock"):
        print(f"{repository.name}: a sync is running, and may change the tree during the check.", file=sys.stderr)
    try:
        print(f"{repository.name}: ok. {Audit(repository, deep=deep, rate=rate).run()}", flush=True)
    except (SyncError, OSError) as error:
        print(f"{repository.name}: failed. {text.printable(str(error))}", file=sys.stderr)
        return False
    return True
