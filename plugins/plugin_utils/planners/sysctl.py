"""The sysctl role's plan: kernel keys, weighed against the live values and other files, and device queues."""

import re
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any, cast

from ...module_utils.host.facts import Host
from ...module_utils.host.kernel import dotted
from ...module_utils.plans.tuning import KernelKey, QueueRule, SysctlPlan
from ...module_utils.units import KIB, MIB, PAGE, divide_up, human
from ..inputs import parse
from ..inputs.schema import mirror, sysctl
from ..site.site import Site
from .common import capacity, kernel_tls
from .common.planner import Planner, Questions, merged
from .common.registry import planner_of
from .common.tuning import CEILINGS, REMOVED, Tuning, tuning

if TYPE_CHECKING:
    from .common.web_server import WebServer

FILE = "/etc/sysctl.d/90-mirror.conf"
CONNTRACK = "net.netfilter."
NUMBERS = re.compile(r"-?\d+([,-]\d+)*|0x[\da-fA-F]+")  # one, or a list of ranges
COLD_READERS = 1024  # at most, and otherwise a tenth of the downloads
ANY_HOST = Host(platform={}, fqdn="", memory=MIB, cores=1, open_files=1)


class Sysctl(Planner[SysctlPlan]):
    needs_systemd = False

    def __init__(self, role: str, site: Site) -> None:
        super().__init__(role, site)
        self.root, self.downloads = site.root, self.inputs.optional(sysctl.downloads)
        self.scheduler = self.inputs.optional(sysctl.io_scheduler)
        self.read_ahead = self.inputs.optional(sysctl.read_ahead)
        self.overrides: dict[str, str | None] = {}
        for key, value in self.inputs.get(sysctl.overrides).items():
            self._read_override(_key(key), value)
        self.https_server: WebServer[Any] | None = None
        if not site.alone:
            capacity.require_enough(self, sysctl.downloads, mirror.downloads)
            if site.runs("tls"):
                self.https_server = cast("WebServer[Any]", planner_of(site.web_server["name"], site))

    def _read_override(self, key: str, raw: Any) -> None:
        words = raw if isinstance(raw, list) else [int(raw) if isinstance(raw, bool) else raw]
        value = " ".join(" ".join(map(str, words)).split())
        if key.endswith("_reserved_ports"):  # The one list that the kernel takes with commas.
            value = re.sub(r"[, ]+", ",", value)
        try:
            parse.matching(r"(?!.*\*\*)\w+(\.[\w/@:*-]+)+", "Use a key such as vm.swappiness.")(key)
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

    def ask(self) -> Questions:
        table = tuning(ANY_HOST, 1)
        own = {
            "sysctl": [*table, *self.overrides],
            "kernel_modules": [entry.module for entry in table.values() if entry.module],
            "queues": [self.root],
            "texts": [kernel_tls.MODULE_FILE] if self.site.alone else [],
        }
        return merged(own, self.https_server.ask()) if self.https_server else own

    def plan(self, host: Host) -> SysctlPlan:
        if host.smt_off:
            self.warnings.append("SMT is off. Unless that is your security policy, turn it on to serve more.")
        connections = capacity.connections(self.downloads or capacity.default_downloads(host))
        table = tuning(host, connections, for_kernel_tls=self._is_for_kernel_tls(host))
        table = {key: entry for key, entry in table.items() if self._is_possible(host, key, entry)}
        for key, value in self.overrides.items():
            if value is None:
                table.pop(key, None)
            else:
                table[key] = Tuning(value, "set in sysctl_overrides")
        settings = [self._setting(host, key, entry) for key, entry in table.items()]
        if self.site.alone and (skipped := [each["key"] for each in settings if each["obstacle"] == "container"]):
            self.warnings.append(f"This container can't set these, so set them on its host: {', '.join(skipped)}.")
        return {"file": FILE, "settings": settings, "queues": self._queues(host), "container": host.container}

    def leaves(self, host: Host, plan: SysctlPlan) -> Host:
        values = {each["key"]: {"live": each["value"]} for each in plan["settings"] if not each["obstacle"]}
        return replace(host, sysctl=host.sysctl | values)

    def _is_for_kernel_tls(self, host: Host) -> bool:
        if kernel_tls.stalls_under(self.overrides.get(kernel_tls.UNSENT_KEY)):
            return False
        if self.site.alone:  # The web server's role has variables of its own, and may have run already.
            return bool(host.texts.get(kernel_tls.MODULE_FILE))
        return self.https_server is not None and self.https_server.wants_kernel_tls(host)

    def _is_possible(self, host: Host, key: str, entry: Tuning) -> bool:
        if not entry.module or not host.surveyed or host.container or entry.module in host.kernel_modules:
            return True
        self.derive(key, "left alone", f"this kernel has no {entry.module}")
        return False

    def _setting(self, host: Host, key: str, entry: Tuning) -> KernelKey:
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
        shapes = [[bool(NUMBERS.fullmatch(word)) for word in text.split()] for text in (value, live)]
        if all(shapes[1]) and shapes[0] != shapes[1]:
            self.problems.append(f"sysctl_overrides sets {key!r} to {value!r}. Give it the form that it has: {live}.")

    def _queues(self, host: Host) -> list[QueueRule]:
        if host.container:
            self.derive("disk queues", "left alone", "not settable in this container")
            return []
        self.derive(
            "I/O scheduler", "mq-deadline or none", "sorts reads for spindles; flash needs none", self.scheduler
        )
        reason = "seeks are shared out in large reads; on an array 4 MiB in whole stripes, as the RAM allows"
        self.derive("read-ahead", "1 MiB or more", reason, human(self.read_ahead) if self.read_ahead else None)
        rules = []
        for queue in host.queues:
            scheduler = self.scheduler or ("mq-deadline" if queue["rotational"] else "none")
            if queue["scheduled"]:
                rules.append(self._rule(queue["device"], "scheduler", scheduler))
            if queue["holds_filesystem"]:
                size = self.read_ahead or read_ahead(queue["stripe"], host.memory, self.downloads)
                rules.append(self._rule(queue["device"], "read_ahead_kb", str(size // KIB)))
        return rules

    def _rule(self, device: str, attribute: str, value: str) -> QueueRule:
        self.derive(f"{_name(device)} {attribute}", value, f"it holds {self.root}")
        path = device.removeprefix("/dev/")
        match = f'SYMLINK=="{path}"' if "/" in path else f'KERNEL=="{path}"'
        return QueueRule(device=device, match=match, attribute=attribute, value=value)


def read_ahead(stripe: int, memory: int, downloads: int | None) -> int:
    """Whole stripes of at least 4 MiB. A reader holds twice that, and those at the disks must all fit in the RAM."""
    if not stripe or stripe % PAGE:  # Some USB bridges report nonsense.
        return MIB
    readers = min(divide_up(downloads, 10), COLD_READERS) if downloads else COLD_READERS
    most = min(max(memory // (2 * readers) // MIB, 1), 16) * MIB
    return min(divide_up(4 * MIB, stripe) * stripe, most)


def _key(typed: str) -> str:
    """As sysctl.d has it, where a dot in the name of a link, such as bond0.101, is a slash."""
    key = dotted(re.sub(r"^(/proc/)?sys[./]", "", typed))
    if per_link := re.fullmatch(r"(net\.\w+\.(?:conf|neigh))\.(.+)\.([\w*]+)", key):
        return f"{per_link[1]}.{per_link[2].replace('.', '/')}.{per_link[3]}"
    return key


def _name(path: str) -> str:
    return PurePosixPath(path).name


def _highest(value: str, others: list[str]) -> str:
    """Field by field, as some keys hold three numbers."""
    rows = [text.split() for text in (value, *others)]
    usable = [row for row in rows if len(row) == len(rows[0]) and all(map(str.isdigit, row))]
    return " ".join(str(max(map(int, column))) for column in zip(*usable, strict=True))


PLANNER = Sysctl
