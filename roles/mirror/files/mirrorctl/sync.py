"""Bring one tree up to date: survey, guard, fetch, check, publish."""

import time

from . import change_lists, ftpsync, guards, links, publish, requests, staging, text, trace
from .check import check
from .config import Repository, Site
from .errors import SyncError, Unsettled
from .layouts import LAYOUTS
from .progress import Progress
from .store import Ledger, State
from .survey import Changes, survey

PASSES = 3
TRUST_TRACE = 86400  # An upstream may forget its trace, and the tree may be damaged here.
ANY_NUMBER = 1_000_000_000


class Sync:
    def __init__(self, site: Site, repository: Repository, state: State, asked: set[str], progress: Progress) -> None:
        self.site, self.repository, self.state, self.progress = site, repository, state, progress
        self.full = not asked.isdisjoint([requests.FULL, requests.ACCEPT]) or state.result != "ok"
        # Consent is for the deletion that the operator was shown, not for a larger one that has come since.
        self.accepted = (state.refused_deletions or ANY_NUMBER) if requests.ACCEPT in asked else 0
        self.ledger = Ledger()

    def run(self) -> str:
        """Return what was done."""
        repository = self.repository
        if missing := repository.missing_volumes():
            raise SyncError(f"{missing[0]} is not mounted.")
        repository.work.mkdir(0o700, exist_ok=True)
        publish.finish(repository)
        self.ledger = Ledger.load(repository.work / "ledger.json")
        if self.ledger.settings != repository.fingerprint:
            links.drop_escaping(repository.tree)
            self.ledger = Ledger(doomed=self.ledger.doomed)
        self.progress.stage("connecting")
        mark = trace.probe(repository)
        if self._is_unchanged(mark):
            trace.write_lastsync(repository)
            return "The upstream's trace is unchanged."
        changes = self._mirror()
        if repository.method == "rsync":
            trace.write_debian(self.site, repository, self.state.started, list(self.ledger.scopes))
        trace.write_lastsync(repository)
        self.ledger.settings, self.ledger.trace, self.ledger.surveyed = repository.fingerprint, mark, time.time()
        self.ledger.save(repository.work / "ledger.json")
        self.state.files, self.state.size = changes.total_files, changes.total_size
        self.state.tops = list(self.ledger.scopes)
        return self._describe(changes)

    def _is_unchanged(self, mark: str) -> bool:
        is_recent = 0 <= time.time() - self.ledger.surveyed < TRUST_TRACE
        has_work = self.full or any(map(self._is_due, self.ledger.doomed))
        return bool(mark) and mark == self.ledger.trace and is_recent and not has_work

    def _is_due(self, path: str) -> bool:
        return path in self.ledger.doomed and time.time() - self.ledger.doomed[path] >= self.repository.grace

    def _mirror(self) -> Changes:
        """Try again for as long as an unsettled upstream keeps changing."""
        before, reason = None, ""
        for _pass in range(PASSES):
            self.progress.stage("comparing")
            changes = survey(self.repository, trace.own_paths(self.site, self.repository))
            if before and (before.files, before.deleted) == (changes.files, changes.deleted):
                break
            try:
                self._apply(changes)
            except Unsettled as error:
                before, reason = changes, str(error)
            else:
                return changes
        raise SyncError(f"{reason}. The upstream may be in the middle of an update, so the old indexes stay.")

    def _apply(self, changes: Changes) -> None:
        repository, ledger = self.repository, self.ledger
        fresh = [path for path in changes.deleted if path not in ledger.doomed]
        spare = guards.deletions(repository, changes, fresh, self.accepted)
        if repository.method == "ftpsync":
            guards.space(repository, changes, {})
            self.progress.stage("running ftpsync")
            try:
                ftpsync.transfer(self.site, repository, len(changes.deleted) + spare)
            finally:
                change_lists.record(repository, [*changes.arriving(), *changes.deleted])
            self._check_afterwards()
            return
        # Whatever becomes of this run, no published index names these, and their room may be what it needs.
        self._reap(changes)
        guards.space(repository, changes, staging.prune(repository, changes))
        self.progress.stage("fetching")
        staging.fill(repository, changes, self.progress.detail)
        self.progress.stage("checking")
        scopes = check(repository, changes, [*changes.arriving(), *fresh], ledger.scopes)
        self.progress.stage("publishing")
        # From here on the indexes may name again what was doomed once. A kill must not leave that on record.
        ledger.doomed = {path: since for path, since in ledger.doomed.items() if path in changes.deleted}
        if changes.arriving() or fresh:
            Ledger(settings=ledger.settings, doomed=ledger.doomed).save(repository.work / "ledger.json")
        top = LAYOUTS[repository.layout].top
        due = {path for path in changes.deleted if not repository.grace or top.search(path)}
        publish.publish(repository, changes, list(due))
        now = time.time()
        ledger.doomed = {path: ledger.doomed.get(path, now) for path in changes.deleted if path not in due}
        ledger.scopes = scopes

    def _reap(self, changes: Changes) -> None:
        if due := list(filter(self._is_due, changes.deleted)):
            publish.delete(self.repository, due)
            for path in due:
                del changes.deleted[path], self.ledger.doomed[path]

    def _check_afterwards(self) -> None:
        self.progress.stage("checking")
        try:
            self.ledger.scopes, self.ledger.doomed = check(self.repository, Changes(), [], {}), {}
        except Unsettled as error:
            raise SyncError(f"ftpsync published a tree in which {error}.") from error

    def _describe(self, changes: Changes) -> str:
        size = text.size(sum(item.size for item in changes.files.values()))
        parts = [f"Fetched {text.many(len(changes.files), 'file')}, {size}." if changes.files else "Nothing was new."]
        if self.ledger.doomed:
            parts.append(f"Keeping {text.many(len(self.ledger.doomed), 'old file')} for the grace period.")
        if changes.dropped:
            dropped = text.many(len(changes.dropped), "escaping link")
            parts.append(f"Dropped {dropped}, such as {next(iter(changes.dropped))}.")
        return " ".join(parts)
