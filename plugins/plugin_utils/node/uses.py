"""The uses of a role on one host in one run. Most describe its one server, so a second would undo the first."""

import hashlib
import json
from pathlib import Path
from typing import Any, TypedDict

from ..inputs import parse
from ..planners.common.planner import Planner


class Use(TypedDict):
    role: str
    values: dict[str, list[str]]  # by setting: a digest of its meaning, and how a message states it
    plan: Any


class Uses:
    def __init__(self, folder: Path, host: str, planner: Planner[Any]) -> None:
        """`folder` lasts for one run. Each task is a process of its own, so nothing can be kept in memory."""
        self._planner, self._file = planner, folder / f"mirrorsmith-{_digest((host, planner.key))}.json"
        self._uses: list[Use] = json.loads(self._file.read_bytes()) if self._file.exists() else []
        planner.earlier = [use["plan"] for use in self._uses]

    def problems(self) -> list[str]:
        """Call it once the planner has planned, and so has read all that it uses."""
        if not self._uses or self._planner.adds_to_earlier_uses:
            return []
        role, first, now = self._planner.role, self._uses[0], self._values()
        if first["role"] != role:
            return [f"The {first['role']} role has run on this host, and {role} would take its place. Use one of them."]
        return [
            f"{now[name][1]}, but the {role} role has already run on this host, when {said}. "
            "This use would undo that one. Give the role all its settings in one use."
            for name, (meaning, said) in first["values"].items()
            if name in now and now[name][0] != meaning
        ]

    def add(self, plan: Any) -> None:
        self._uses.append(Use(role=self._planner.role, values=self._values(), plan=plan))
        self._file.write_text(json.dumps(self._uses), encoding="utf-8")

    def _values(self) -> dict[str, list[str]]:
        inputs, values = self._planner.inputs, {}
        for setting, value in inputs.read.items():
            if value is None and not parse.is_blank(setting.default):
                value = setting.kind.parse(setting.default)
            if not setting.may_vary:
                values[setting.name] = [_digest(value), str(inputs.given(setting))]
        return values


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
