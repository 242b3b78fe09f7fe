"""What every role's planner is: it takes the site, asks about the host, then plans."""

from __future__ import annotations

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from ....module_utils.host.facts import Host
from ....module_utils.plans.common import File
from ...inputs.setting import Setting
from ...site.site import Site

T = TypeVar("T")
Plan_co = TypeVar("Plan_co", covariant=True)
Questions = dict[str, list[Any]]  # by the options of the survey module


class Planner(ABC, Generic[Plan_co]):
    """A role's is the PLANNER in the module of its name."""

    needs_systemd: ClassVar[bool] = True
    adds_to_earlier_uses: ClassVar[bool] = False  # If not, a second use of the role would undo the first.

    def __init__(self, role: str, site: Site) -> None:
        self.role, self.site = role, site
        self.inputs, self.fleet_role, self.problems = site.inputs, site.fleet_role, site.problems
        self.key = role  # of its plan, among the host's plans
        self.earlier: list[Any] = []  # the plans of the role's other uses in this run
        self.warnings: list[str] = []
        self.secrets: list[File] = []  # which are never part of a plan
        self.values: list[tuple[str, str, str]] = []  # for the plan playbook: name, value, reason
        self.to_do: list[str] = []
        self.advice: list[str] = []  # for the plan playbook: what would work better here
        self.summary: list[tuple[str, str]] = []  # for the end of a run: label, text

    def ports(self) -> dict[Setting[int], int]:
        """Those that the role listens on, by their settings."""
        return {}

    def ask(self) -> Questions:
        return {}

    @abstractmethod
    def plan(self, host: Host) -> Plan_co:
        """What the role's tasks and templates need. It must be pure: the same for the same host."""

    def leaves(self, host: Host, plan: Any) -> Host:
        """The host as later roles will find it, where that matters to their plans."""
        return host

    def derive(self, name: str, value: T, reason: str, override: T | None = None) -> T:
        """Record a value with its reason, and return it. The operator's own value wins."""
        if override is not None:
            value, reason = override, "set in the inventory"
        is_number = isinstance(value, int) and not isinstance(value, bool)
        self.values.append((name, f"{value:,}" if is_number else str(value), reason))
        return value

    def warn_of_idle(self, settings: Iterable[Setting[Any]], until: str) -> None:
        names = (each.name for each in settings if self.inputs.is_written(each))
        self.warnings += [f"{name} does nothing until {until}." for name in names]


def merged(*parts: Questions) -> Questions:
    questions: Questions = {}
    for part in parts:
        for topic, items in part.items():
            questions.setdefault(topic, []).extend(items)
    return questions


def digest(plan: Mapping[str, object]) -> str:
    """By which a file can say what plan it was written from. It is of all the plan's other keys."""
    rest = {key: value for key, value in plan.items() if key != "digest"}
    return hashlib.sha256(json.dumps(rest, sort_keys=True).encode()).hexdigest()[:16]
