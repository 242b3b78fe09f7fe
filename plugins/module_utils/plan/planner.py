"""What every role's planner is: it reads its variables, asks about the host, then plans."""

from __future__ import annotations

import hashlib
import json
from abc import ABC, abstractmethod
from typing import Any, TypeVar

from ..host.facts import Host
from .inputs import Inputs
from .inventory import Inventory

T = TypeVar("T")


class Planner(ABC):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        self.role, self.inputs, self.part = role, inputs, inventory.part
        self.problems = inputs.problems
        self.warnings: list[str] = []
        self.secrets: list[dict[str, str]] = []  # files for file_set, which are never part of a plan
        self.values: list[tuple[str, str, str]] = []  # name, value, reason

    def ports(self) -> dict[str, int]:
        """Those that the role listens on, by their variables."""
        return {}

    def ask(self) -> dict[str, list[Any]]:
        """Questions for the survey module."""
        return {}

    @abstractmethod
    def plan(self, host: Host) -> dict[str, Any]:
        """What the role's tasks and templates need. It must be pure: the same for the same host."""

    def derive(self, name: str, value: T, reason: str, override: T | None = None) -> T:
        """Record a value with its reason, and return it. The operator's own value wins."""
        if override is not None:
            value, reason = override, "set in the inventory"
        is_number = isinstance(value, int) and not isinstance(value, bool)
        self.values.append((name, f"{value:,}" if is_number else str(value), reason))
        return value


def stamped(plan: dict[str, Any]) -> dict[str, Any]:
    """With a digest, by which a file can say what plan it was written from."""
    return {**plan, "digest": hashlib.sha256(json.dumps(plan, sort_keys=True).encode()).hexdigest()[:16]}
