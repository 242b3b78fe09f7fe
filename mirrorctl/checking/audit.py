"""`mirrorctl check`: judge the published tree, and with --deep hash all that its indexes list."""

import os
import time
from dataclasses import dataclass

from .. import locks, text
from ..changes import scratch_database
from ..config import Repository
from ..errors import SyncError
from ..layouts import LAYOUTS
from ..layouts.inspector import Inspector, Listed
from ..state import DAMAGE, STATE, Damage, State
from ..store import Record
from .digests import Digests
from .verify import Verifier, date_of, parts_in
from .view import Node, View

POSITION = "check.json"


@dataclass
class Position(Record):
    """How far the deep check has come. It takes files in the order of their paths."""

    after: str = ""
    finished: float = 0


class Lister(Verifier):
    """Notes each listed file for the deep check, and hashes at once those that were wrong before."""

    def __init__(self, audit: "Audit", part: str) -> None:
        super().__init__(audit.repository, View(audit.repository), part, Digests())
        self._audit = audit

    def must_hash(self, listed: Listed, node: Node) -> bool:
        if super().must_hash(listed, node) or node.path in self._audit.suspects:
            return True
        self._audit.note_for_later(listed, node)
        return False

    def note_missing(self, listed: Listed, node: Node) -> None:
        self.verdict.wrong[node.path] = f"{listed.by} lists {listed.path}, which is missing"
        super().note_missing(listed, node)


class Audit:
    def __init__(self, repository: Repository, *, deep: bool, rate: int) -> None:
        self.repository, self._is_deep, self._digests = repository, deep, Digests(rate)
        self.suspects = set(Damage.load_or_start_anew(repository.home / DAMAGE).files)
        self._damage: dict[str, str] = {}
        self._may_record = os.access(repository.home, os.W_OK)
        self._database = scratch_database()
        self._database.execute("CREATE TABLE listed (path PRIMARY KEY, by, algorithm, digest, inode) WITHOUT ROWID")

    def run(self) -> str:
        """Return what was checked, or raise what is wrong."""
        repository, layout = self.repository, LAYOUTS[self.repository.layout]
        repository.require_volumes()
        tree = Inspector(repository, View(repository))
        if not tree.view.root.is_public:
            raise SyncError(f"{repository.tree} has mode {tree.view.root.mode & 0o777:04o}, so no client can read it.")
        if not layout.called:
            return "A plain tree has no indexes."
        parts = [part for part in sorted(parts_in(repository)) if date_of(tree, part) is not None]
        if not parts:
            raise SyncError(
                f"There is no {layout.called} file, so this is not a repository of layout {repository.layout}."
            )
        for part in parts:
            self._damage |= self._judge(part)
        self._record(self._damage, forget_others=True)
        if self._is_deep:
            self._hash_the_rest()
        if self._damage:
            count, first = text.many(len(self._damage), "file"), next(iter(self._damage.values()))
            raise SyncError(f"{first}. In all, {count} must be fetched again.")
        hashed = f" Hashed {text.many(self._digests.files, 'file')}, {text.size(self._digests.size)}."
        return f"Release files checked, with all that they list: {len(parts):,}.{hashed if self._is_deep else ''}"

    def note_for_later(self, listed: Listed, node: Node) -> None:
        if self._is_deep:
            inode = _inode(f"{self.repository.tree}/{node.path}")
            row = [os.fsencode(node.path), os.fsencode(listed.by), listed.algorithm, os.fsencode(listed.digest), inode]
            self._database.execute("REPLACE INTO listed VALUES (?, ?, ?, ?, ?)", row)

    def _judge(self, part: str) -> dict[str, str]:
        """A sync may change the tree meanwhile, so what is found then is looked at again."""
        home, entry = self.repository.home, LAYOUTS[self.repository.layout].entries(part)[0]
        for _try in range(3):
            before = State.load_or_start_anew(home / STATE).finished
            try:
                verdict = Lister(self, part).judge()
            except FileNotFoundError:
                continue
            is_quiet = not locks.is_held(home / "lock") and State.load_or_start_anew(home / STATE).finished == before
            if not verdict.flaw or is_quiet:
                break
            time.sleep(1)
        else:
            verdict = Lister(self, part).judge()
        return verdict.wrong or ({View(self.repository).find(entry).path: verdict.flaw.detail} if verdict.flaw else {})

    def _hash_the_rest(self) -> None:
        file = self.repository.home / POSITION
        position, saved = Position.load_or_start_anew(file), time.monotonic()
        rows = self._database.execute("SELECT * FROM listed WHERE path > ?", [os.fsencode(position.after)])
        try:
            for name, by, algorithm, digest, inode in rows:
                path = os.fsdecode(name)
                if fault := self._fault(path, os.fsdecode(by), algorithm, os.fsdecode(digest), inode):
                    self._damage[path] = fault
                    self._record({path: fault}, forget_others=False)
                position.after = path
                if self._may_record and time.monotonic() - saved > 5:
                    position.save(file)
                    saved = time.monotonic()
            position = Position(finished=time.time())
        finally:
            if self._may_record:
                position.save(file)

    def _fault(self, path: str, by: str, algorithm: str, digest: str, inode: str) -> str:
        place = f"{self.repository.tree}/{path}"
        try:
            is_right = self._digests.of(place, os.stat(place).st_size, algorithm) == digest.lower()
            fault = "" if is_right else f"{path} does not have the checksum that {by} gives"
        except (OSError, ValueError) as error:
            fault = f"{path} can't be hashed ({error})"
        return fault if fault and _inode(place) == inode else ""  # Otherwise a sync has replaced or deleted it.

    def _record(self, damage: dict[str, str], *, forget_others: bool) -> None:
        file = self.repository.home / DAMAGE
        if self._may_record and (damage or file.exists()):
            with locks.holding(file.with_suffix(".lock")):
                known = {} if forget_others else Damage.load_or_start_anew(file).files
                Damage(known | damage).save(file)


def _inode(place: str) -> str:
    """With its time, as a number may be used again."""
    try:
        status = os.stat(place)
    except FileNotFoundError:
        return ""
    return f"{status.st_ino} {status.st_mtime_ns}"
