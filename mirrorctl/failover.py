"""Try a repository's upstreams in turn, until one leaves it whole and fresh."""

import time
from dataclasses import dataclass

from .config import Repository, Site, Upstream
from .errors import LastingError, SyncError
from .ledger import LEDGER, Ledger
from .progress import Progress
from .publishing import journal, reserve, retired
from .publishing.guards import NeedsConsent
from .state import DELETIONS, Deletions
from .sync import Outcome, Sync, Wishes


@dataclass
class Result:
    outcome: Outcome
    upstream: Upstream
    content_date: float


def sync_from_any(site: Site, repository: Repository, wishes: Wishes, progress: Progress) -> Result:
    repository.require_volumes()
    repository.work.mkdir(0o700, exist_ok=True)
    result: Result | None = None
    failures: dict[str, SyncError] = {}
    with reserve.spent_if_needed(repository):
        journal.finish(repository)
        retired.drop_old(repository)
        for upstream in repository.upstreams:
            sync = Sync(site, repository, upstream, wishes, progress)
            try:
                outcome = sync.run()
            except SyncError as error:
                failures[upstream.source] = error
                continue
            if result is None or _badness(outcome) <= _badness(result.outcome):
                result = Result(outcome, upstream, sync.ledger.content_date)
            is_stale = repository.max_age and time.time() - sync.ledger.content_date > repository.max_age
            if not outcome.held and not is_stale:
                break
    if result is None:
        raise _one_error(repository, failures, wishes)
    _show_for_consent(repository, sync.ledger.found_here)
    result.outcome.sentences += [f"Passed over {source}: {error}" for source, error in failures.items()]
    return result


def _badness(outcome: Outcome) -> tuple[bool, int]:
    return outcome.is_all_held, len(outcome.held)


def _one_error(repository: Repository, failures: dict[str, SyncError], wishes: Wishes) -> SyncError:
    errors = list(failures.values())
    if refusal := next((error for error in errors if isinstance(error, NeedsConsent)), None):
        _show_for_consent(
            repository, [*Ledger.load(repository.work / LEDGER).found_here, *wishes.consented, *refusal.paths]
        )
    if len(errors) == 1:
        return errors[0]
    kind = LastingError if all(isinstance(error, LastingError) for error in errors) else SyncError
    return kind(" ".join(f"{source}: {str(error).rstrip('.')}." for source, error in failures.items()))


def _show_for_consent(repository: Repository, paths: list[str]) -> None:
    if paths:
        Deletions(sorted(set(paths))).save(repository.home / DELETIONS)
    else:
        (repository.home / DELETIONS).unlink(missing_ok=True)
