"""The sysctl role's plan: kernel keys, weighed against the live values and other files, and device queues."""

from __future__ import annotations

from pathlib import PurePosixPath
from typing import Any

from ..host.facts import Host
from ..host.kernel import dotted
from ..units import KIB, MIB, divide_up, human
from . import capacity, parse
from .inputs import Inputs
from .inventory import Inventory
from .planner import Planner
from .tuning import CEILINGS, REMOVED, Tuning, tuning

FILE = "/etc/sysctl.d/90-mirror.conf"
CONNTRACK = "net.netfilter."
ANY_HOST = Host(platform={}, fqdn="", memory=MIB, cores=1, open_files=1)


class Sysctl(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.downloads = inputs.optional("sysctl_downloads", capacity.downloads_wanted)
        self.root = inputs.get("sysctl_root", parse.tree)
        self.scheduler = inputs.optional("sysctl_io_scheduler", parse.choice("none", "mq-deadline", "bfq", "kyber"))
        self.read_ahead = inputs.optional("sysctl_read_ahead", parse.pages)
        self.overrides: dict[str, str | None] = {}
        for key, value in inputs.get("sysctl_overrides", parse.mapping).items():
            self._read_override(dotted(key.removeprefix("sys/").removeprefix("sys.")), value)

    def _read_override(self, key: str, raw: Any) -> None:
        words = raw if isinstance(raw, list) else [int(raw) if isinstance(raw, bool) else raw]
        value = " ".join(" ".join(map(str, words)).split())
        try:
            parse.matching(r"\w+(\.[\w/@:-]+)+", "Use a key such as vm.swappiness.")(key)
            if key in REMOVED:
                raise parse.Invalid(f"Linux no longer has that key. {REMOVED[key]}")
            if parse.is_blank(raw):
                self.overrides[key] = None
            elif key in CEILINGS:
                self.overrides[key] = parse.matching(r"\d+( \d+)*", "Use whole numbers.")(value)
            else:
                self.overrides[key] = parse.matching(r"[ -~]+", "Use plain ASCII.")(value)
        except parse.Invalid as fix:
            self.problems.append(f"sysctl_overrides sets {key!r} to {raw!r}. {fix}")

    def ask(self) -> dict[str, list[Any]]:
        table = tuning(ANY_HOST, 1)
        modules = [entry.module for entry in table.values() if entry.module]
        return {"sysctl": [*table, *self.overrides], "kernel_modules": modules, "queues": [self.root]}

    def plan(self, host: Host) -> dict[str, Any]:
        if host.smt_off:
            self.warnings.append("SMT is off. Unless that is your security policy, turn it on to serve more.")
        table = tuning(host, capacity.connections(self.downloads or capacity.default_downloads(host)))
        table = {key: entry for key, entry in table.items() if self._is_possible(host, key, entry)}
        for key, value in self.overrides.items():
            if value is None:
                table.pop(key, None)
            else:
                table[key] = Tuning(value, "set in sysctl_overrides")
        settings = [self._setting(host, key, entry) for key, entry in table.items()]
        return {"file": FILE, "settings": settings, "queues": self._queues(host), "container": host.container}

    def _is_possible(self, host: Host, key: str, entry: Tuning) -> bool:
        if not entry.module or not host.surveyed or host.container or entry.module in host.kernel_modules:
            return True
        self.derive(key, "left alone", f"this kernel has no {entry.module}")
        return False

    def _setting(self, host: Host, key: str, entry: Tuning) -> dict[str, Any]:
        found = host.sysctl.get(key, {"live": None, "writable": True, "files": []})
        later = [(path, value) for path, value in found["files"] if _name(path) > _name(FILE)]
        value, reason = str(entry.value), entry.reason
        if key in self.overrides and found["live"]:
            self._check_shape(key, value, found["live"])
        if key in CEILINGS:
            value = _highest(value, [found["live"] or "", *(other for _path, other in found["files"])])
            if key in self.overrides and value != entry.value:
                self.warnings.append(f"{key} stays at {value}, not {entry.value}: a ceiling is never lowered.")
        obstacle = ""
        if host.container and not (key.startswith("net.") and found["writable"]):
            obstacle = "container"
        elif later and later[-1][1] != value:
            obstacle = later[-1][0]
            self.warnings.append(
                f"{obstacle} sets {key} to {later[-1][1]}, and wins over the planned {value}. "
                f"Remove it there, or leave the key to that file with an empty value in sysctl_overrides."
            )
        elif host.surveyed and found["live"] is None and not key.startswith(CONNTRACK):
            self.problems.append(
                f"This kernel has no {key}, which would be {value}. Correct it, or empty it, in sysctl_overrides."
            )
        self.derive(key, value, reason + (" (not settable in this container)" if obstacle == "container" else ""))
        return {"key": key, "value": value, "reason": reason, "obstacle": obstacle, "late": key.startswith(CONNTRACK)}

    def _check_shape(self, key: str, value: str, live: str) -> None:
        """Where the kernel holds numbers, it takes as many numbers."""
        shapes = [[word.lstrip("-").isdigit() for word in text.split()] for text in (value, live)]
        if all(shapes[1]) and shapes[0] != shapes[1]:
            self.problems.append(f"sysctl_overrides sets {key!r} to {value!r}. Give it the form that it has: {live}.")

    def _queues(self, host: Host) -> list[dict[str, str]]:
        if host.container:
            self.derive("disk queues", "left alone", "not settable in this container")
            return []
        self.derive(
            "I/O scheduler", "mq-deadline or none", "sorts reads for spindles; flash needs none", self.scheduler
        )
        reason = "seeks are shared out in large reads; at least a whole stripe on an array"
        self.derive("read-ahead", "1 MiB or more", reason, human(self.read_ahead) if self.read_ahead else None)
        rules = []
        for queue in host.queues:
            scheduler = self.scheduler or ("mq-deadline" if queue["rotational"] else "none")
            if queue["scheduled"]:
                rules.append({"device": queue["device"], "attribute": "scheduler", "value": scheduler})
            if queue["holds_filesystem"]:
                stripe = queue["stripe"] if 0 < queue["stripe"] <= 16 * MIB else MIB
                size = self.read_ahead or divide_up(MIB, stripe) * stripe
                rules.append({"device": queue["device"], "attribute": "read_ahead_kb", "value": str(size // KIB)})
        for rule in rules:
            path = rule["device"].removeprefix("/dev/")
            rule["match"] = f'SYMLINK=="{path}"' if "/" in path else f'KERNEL=="{path}"'
            self.derive(f"{_name(rule['device'])} {rule['attribute']}", rule["value"], f"it holds {self.root}")
        return rules


def _name(path: str) -> str:
    return PurePosixPath(path).name


def _highest(value: str, others: list[str]) -> str:
    """Field by field, as some keys hold three numbers."""
    rows = [text.split() for text in (value, *others)]
    usable = [row for row in rows if len(row) == len(rows[0]) and all(map(str.isdigit, row))]
    return " ".join(str(max(map(int, column))) for column in zip(*usable, strict=True))
