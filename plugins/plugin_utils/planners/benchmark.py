"""The benchmark role's plan: its steps, and the host that takes each."""

from ipaddress import ip_address
from typing import Any, TypedDict

from ...module_utils.benchmark import scratch
from ...module_utils.benchmark.crowd import Crowd
from ...module_utils.benchmark.target import Target
from ...module_utils.host.facts import Host
from ...module_utils.units import KIB, MIB, divide_up, human
from ..inputs.addresses import bracketed
from ..inputs.schema import benchmark, firewall
from ..site.site import Site
from .common import access
from .common.planner import Planner, Questions

PER_SOURCE = 25_000  # connections, within a stock range of local ports
READ_SIZES = (4 * KIB, 16 * KIB, 64 * KIB, 256 * KIB, MIB, 4 * MIB)
NFS_PORT = 2049


class Step(TypedDict):
    name: str
    arguments: dict[str, Any]  # of that step of the benchmark_step module
    label: str
    host: str
    seconds: int


class Tool(TypedDict):
    host: str
    part: str


class Scratch(TypedDict):
    root: str
    readers: int
    each: int
    lifetime: int


class Catalog(TypedDict):
    root: str
    skipped: list[str]


class BenchmarkPlan(TypedDict):
    hosts: list[str]
    tools: list[Tool]
    allow_busy: bool
    ports: list[int]
    owner: str
    scratch: Scratch | None
    catalog: Catalog | None
    steps: list[Step]
    minutes: int
    about: dict[str, str]
    label: str
    reports: str
    compare: list[str]


class Benchmark(Planner[BenchmarkPlan]):
    adds_to_earlier_uses = True

    def __init__(self, role: str, site: Site) -> None:
        super().__init__(role, site)
        inputs = self.inputs
        self.node, self.owner = site.host, self.fleet_role.owner or site.host
        parts = inputs.get(benchmark.parts)
        self.storage, self.web = "storage" in parts, "web" in parts and self.fleet_role.serves
        self.day = "day" in parts and self.fleet_role.serves
        self.root = inputs.get(benchmark.root)
        self.owners_root = site.of(self.owner).root if self.fleet_role.owner else self.root
        self.client = inputs.optional(benchmark.client) or ""
        self.address, self.sources = inputs.optional(benchmark.address), inputs.get(benchmark.sources)
        self.downloads, self.seconds = inputs.get(benchmark.downloads), inputs.get(benchmark.step_time)
        self.readers = inputs.get(benchmark.readers)
        self.each = inputs.get(benchmark.size) // self.readers // READ_SIZES[-1] * READ_SIZES[-1]
        self.tls = "http" not in site.protocols
        self.port = site.endpoint("https" if self.tls else "http").port
        self._check()

    def _check(self) -> None:
        if self.fleet_role.is_edge:
            self.problems.append(f"{self.node} is an edge, and has no tree for scratch files. Measure its origin.")
        elif not (self.storage or self.web or self.day):
            self.inputs.reject(benchmark.parts, f"That leaves nothing to measure on {self.node}. Add storage.")
        if self.storage and not self.each:
            self.inputs.reject(
                benchmark.size, f"Each of {self.readers} readers needs {human(READ_SIZES[-1])}. Use more."
            )
        if not (self.web or self.day):
            return
        if self.client not in (*self.site.inventory.hosts, self.node, "localhost"):
            fix = "Name the inventory's host that is to send the load, or set benchmark_parts: storage."
            self.inputs.reject(benchmark.client, fix)
        if self.client == self.node and not self.address:
            self.address = "127.0.0.1"
            self.sources = [str(ip_address("127.1.0.1") + n) for n in range(divide_up(self.downloads, PER_SOURCE))]
        elif self.downloads > PER_SOURCE * max(len(self.sources), 1):
            fix = f"One address has ports for {PER_SOURCE:,}. List more of the client's in benchmark_sources."
            self.inputs.reject(benchmark.downloads, fix)
        limits = (firewall.connections_per_client, firewall.daily_quota)
        if self.client != self.node and any(map(self.inputs.is_set, limits)):
            self.warnings.append(f"Unless {self.client} is in firewall_exempt, the benchmark measures its limits.")

    def ask(self) -> Questions:
        return {"texts": [access.CLOSED]}

    def plan(self, host: Host) -> BenchmarkPlan:
        steps = self._storage_steps(host) if self.storage else []
        steps += self._web_steps(host) if self.web else []
        steps += [self._day_step(host)] if self.day else []
        seconds = sum(step["seconds"] for step in steps)
        for number, step in enumerate(steps, 1):
            step["label"] = f"{number} of {len(steps)}: {step['label']}"
        readers = self.readers if self.storage else 0
        # Time for the files to be written at 10 MiB/s, and for each step to overrun.
        lifetime = readers * self.each // (10 * MIB) + seconds + 60 * len(steps) + 600
        about = {
            "Node": self.node,
            "System": f"{host.platform['PRETTY_NAME']}, {human(host.memory)} of RAM, {host.cores} cores",
            "Each step": f"{self.seconds} s",
        }
        tools = []
        if self.storage:
            about["Readers"] = f"{self.readers}, with {human(self.each)} each"
            tools.append(Tool(host=self.node, part="storage"))
        if self.web or self.day:
            about["Web server"] = f"{self.site.web_server['name']}, loaded from {self.client}"
        tools += [Tool(host=self.client, part=part) for part, is_on in (("web", self.web), ("day", self.day)) if is_on]
        files = Scratch(root=self.owners_root, readers=readers, each=self.each, lifetime=lifetime)
        skipped = [f"{self.root}/{path}" for path in access.restricted(self, host)]
        return {
            "hosts": list(dict.fromkeys([self.owner, *(tool["host"] for tool in tools)])),
            "tools": tools,
            "allow_busy": self.inputs.get(benchmark.allow_busy),
            "ports": [*self.site.ports, NFS_PORT],
            "owner": self.owner,
            "scratch": files if self.storage or self.web else None,
            "catalog": Catalog(root=self.root, skipped=skipped) if self.day else None,
            "steps": steps,
            "minutes": divide_up(seconds, 60),
            "about": about,
            "label": self.inputs.optional(benchmark.label) or "",
            "reports": self.inputs.get(benchmark.reports),
            "compare": self.inputs.get(benchmark.compare),
        }

    def _storage_steps(self, host: Host) -> list[Step]:
        files = {"root": self.root, "readers": self.readers, "each": self.each}
        fitting = max(min(self.each, host.memory // 4 // self.readers // MIB * MIB), MIB)
        parallel = "Parallel sequential readers"
        return [
            self._step("read", parallel, case="cold", mode="cold", block=MIB, **files),
            self._step("read", parallel, case="cached", mode="cached", block=MIB, **{**files, "each": fitting}),
            *(
                self._step("read", "Direct reads by size", case=human(n), mode="direct", block=n, **files)
                for n in READ_SIZES
            ),
            self._step("walk", "A directory walk", root=self.root),
        ]

    def _day_step(self, host: Host) -> Step:
        target, rsync = self._target(host), self.site.endpoints.get("rsync")
        modules = [place.name for place in self.site.places if not place.allow] if self.site.places else ["mirror"]
        url = f"{rsync.url(bracketed(target['address']))}/{modules[0]}/" if rsync and modules else ""
        step = self._step("day", "A mirror's day", target=target, rsync_url=url, seconds=self.seconds * 6)
        return {**step, "host": self.client, "seconds": self.seconds * 8}

    def _target(self, host: Host) -> dict[str, Any]:
        address = self.address or next(iter(host.addresses), "")
        if not address:
            self.inputs.reject(benchmark.address, "The node has no default route. Give its address.")
        if any((":" in source) != (":" in address) for source in self.sources):
            self.inputs.reject(benchmark.sources, f"They must reach {address}. Use the same version of IP.")
        return {"address": address, "port": self.port, "tls": self.tls}

    def _web_steps(self, host: Host) -> list[Step]:
        target = self._target(host)
        rising, small = "A rising load of 1 KiB requests", {"target": target, "name": scratch.SMALL}
        steps = [
            self._step("requests", rising, case=f"{n} at once", connections=n, **small) for n in (1, 4, 16, 64, 256)
        ]
        steps += [
            self._step("speed", "File sizes", case=human(scratch.SIZES[name]), target=target, name=name, connections=16)
            for name in ("71k", "214k", "60m")
        ]
        slow = Crowd(Target(**target), self.downloads, self.seconds)
        crowd = {"downloads": self.downloads, "sources": self.sources, "seconds": slow.seconds}
        steps.append(self._step("crowd", "Slow downloads", target=target, **crowd))
        steps[-1]["seconds"] += slow.ramp()
        return [{**step, "host": self.client} for step in steps]

    def _step(self, kind: str, chart: str, **arguments: Any) -> Step:
        arguments = {"chart": chart, "seconds": self.seconds, **arguments}
        label = ", ".join(filter(None, (chart, arguments.get("case"))))
        return {
            "name": kind,
            "arguments": arguments,
            "label": label,
            "host": self.node,
            "seconds": arguments["seconds"],
        }


PLANNER = Benchmark
