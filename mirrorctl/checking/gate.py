"""Check each part that a sync touches. What fails is fetched once more, and then held back."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..changes import ARRIVES, MATTERS, RELEASE, Changes
from ..config import Repository
from ..errors import LastingError
from ..layouts import LAYOUTS
from ..layouts.inspector import Inspector
from ..ledger import Ledger
from ..tree import ancestors, under
from . import flaws
from .digests import Digests
from .holding import hold_back
from .verify import StagedVerifier, Verdict, date_of, parts_in
from .view import View


@dataclass
class Passed:
    parts: dict[str, str] = field(default_factory=dict)  # each that passed, with its scope
    held: dict[str, Verdict] = field(default_factory=dict)


class Gate:
    def __init__(self, repository: Repository, changes: Changes, ledger: Ledger, *, accept_older: bool) -> None:
        self._repository, self._changes, self._accept_older = repository, changes, accept_older
        self._layout, self.digests = LAYOUTS[repository.layout], Digests()
        self._known = ledger.parts if ledger.is_checked else {}
        self._named_by_no_index = {*ledger.pending_deletions, *ledger.found_here}

    def check(self, fetch_again: Callable[[list[str]], None]) -> Passed:
        """The changes that are left afterwards are safe to publish."""
        result, parts = Passed(), self._find_parts()
        verdicts = {part: self._judge(part) for part in sorted(parts) if self._is_touched(part)}
        again: set[str] = set()
        # A new copy of an index may show that a package is wrong too.
        while suspects := {part: names for part in verdicts if (names := self._suspects(part, verdicts[part]) - again)}:
            before = self._changes.total("count(*)", ARRIVES)
            fetch_again(sorted(set().union(*suspects.values())))
            again.update(*suspects.values())
            is_wider = self._changes.total("count(*)", ARRIVES) != before  # A new file may bear on any part.
            affected = filter(self._is_touched, parts) if is_wider else [p for p in verdicts if verdicts[p].flaw]
            verdicts |= {part: self._judge(part) for part in affected}
        while failed := {part: verdict for part, verdict in verdicts.items() if verdict.flaw}:
            for part, verdict in failed.items():
                hold_back(self._repository, self._changes, part, verdict, parts, self.digests)
            result.held |= failed
            # Another part may have needed one of the changes that are now held back.
            verdicts = {part: self._judge(part) for part in verdicts if part not in failed}
        for part in parts - result.held.keys():
            result.parts[part] = verdicts[part].scope if part in verdicts else self._known[part]
        return result

    def _find_parts(self) -> set[str]:
        repository, layout = self._repository, self._layout
        arriving = filter(layout.entry.search, self._changes.paths(f"{ARRIVES} AND stage = {RELEASE}"))
        candidates = {*map(layout.part_of, arriving), *(self._known or parts_in(repository))}
        staged, published = (
            Inspector(repository, View(repository, self._changes)),
            Inspector(repository, View(repository)),
        )

        def is_part(part: str) -> bool:
            if not self._is_touched(part) or date_of(staged, part) is not None:
                return True
            # What was a part, and still has its name, is a damaged one.
            is_named = any(node.mode or node.links for node in map(staged.view.find, layout.entries(part)))
            return is_named and date_of(published, part) is not None

        if parts := set(filter(is_part, candidates)):
            return parts
        raise LastingError(
            f"There is no {layout.called} file, so this is not a repository of layout {repository.layout}."
        )

    def _is_touched(self, part: str) -> bool:
        if part not in self._known:
            return True
        scope = self._known[part]
        inside = self._changes.paths(MATTERS, under(scope))
        if any(path not in self._named_by_no_index for path in inside):
            return True
        above = filter(None, map(self._changes.get, [scope, *ancestors(scope)]))
        return any(change.mode != change.old_mode & 0o777 or change.changes_type for change in above)

    def _judge(self, part: str) -> Verdict:
        verifier = StagedVerifier(self._repository, self._changes, part, self.digests)
        return verifier.judge_against_published(accept_older=self._accept_older)

    def _suspects(self, part: str, verdict: Verdict) -> set[str]:
        """Either a file is wrong, or its index is. rsync misses a change that keeps a file's size and time."""
        if not (verdict.flaw and (verdict.wrong or verdict.flaw.cause in (flaws.DAMAGED, flaws.MISSING))):
            return set()
        releases = map(View(self._repository, self._changes).find, self._layout.release_files(part))
        is_damaged = verdict.flaw.cause == flaws.DAMAGED
        return {
            *verdict.wrong,
            *(node.path for node in releases if node.is_file and (is_damaged or not node.is_staged)),
        }
