"""The benchmark role's plan: its steps, and the host that takes each."""

import os
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from ..benchmark import plot, report, scratch
from ..benchmark.crowd import Crowd
from ..benchmark.target import Target
from ..host.facts import Host
from ..units import KIB, MIB, divide_up, human
from . import capacity, exposure, parse, quantities, serving
from .inputs import Inputs
from .inventory import Inventory
from .planner import Planner

PER_SOURCE = 25_000  # connections, within a stock range of local ports
READ_SIZES = (4 * KIB, 16 * KIB, 64 * KIB, 256 * KIB, MIB, 4 * MIB)
NFS_PORT = 2049


class Benchmark(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.node, self.owner = inventory.host, self.part.owner or inventory.host
        parts = inputs.get("benchmark_parts", parse.each(parse.choice("storage", "web")))
        self.storage, self.web = "storage" in parts, "web" in parts and self.part.serves
        self.root = inputs.get("benchmark_root", parse.tree)
        self.owners_root = inventory.of(self.owner).get("mirror_root", parse.tree) if self.part.owner else self.root
        self.client = inputs.optional("benchmark_client", parse.line) or ""
        self.address = inputs.optional("benchmark_address", parse.address)
        self.sources = inputs.get("benchmark_sources", parse.each(parse.address))
        self.downloads = inputs.get("benchmark_downloads", capacity.downloads_wanted)
        self.seconds = inputs.get("benchmark_step_time", _step_time)
        self.readers = inputs.get("benchmark_readers", parse.count(1, 1000))
        self.each = inputs.get("benchmark_size", quantities.size) // self.readers // READ_SIZES[-1] * READ_SIZES[-1]
        self.allow_busy = inputs.get("benchmark_allow_busy", parse.boolean)
        self.label = inputs.optional("benchmark_label", parse.line) or ""
        self.reports = inputs.get("benchmark_reports", _directory)
        self.compare = inputs.get("benchmark_compare", _reports)
        site = inventory.inputs("mirror")
        self.server, self.tls = exposure.server(inventory, site), "http" not in exposure.protocols(inventory, site)
        key = f"{self.server}_{'https' if self.tls else 'http'}_port"
        self.port = inventory.inputs(self.server).get(key, serving.port)
        self.served = [*exposure.ports(inventory), NFS_PORT]
        self._check(inventory)

    def _check(self, inventory: Inventory) -> None:
        if self.part.is_edge:
            self.problems.append(f"{self.node} is an edge, and has no tree for scratch files. Measure its origin.")
        elif not self.storage and not self.web:
            self.inputs.reject("benchmark_parts", f"That leaves nothing to measure on {self.node}. Add storage.")
        if self.storage and not self.each:
            self.inputs.reject(
                "benchmark_size", f"Each of {self.readers} readers needs {human(READ_SIZES[-1])}. Use more."
            )
        if not self.web:
            return
        if self.client not in inventory.hosts:
            fix = "Name the inventory's host that is to send the load, or set benchmark_parts: storage."
            self.inputs.reject("benchmark_client", fix)
        if self.client == self.node and not self.address:
            self.address = "127.0.0.1"
            self.sources = [str(ip_address("127.1.0.1") + n) for n in range(divide_up(self.downloads, PER_SOURCE))]
        elif self.downloads > PER_SOURCE * max(len(self.sources), 1):
            fix = f"One address has ports for {PER_SOURCE:,}. List more of the client's in benchmark_sources."
            self.inputs.reject("benchmark_downloads", fix)
        firewall = inventory.inputs("firewall")
        if self.client != self.node and any(
            map(firewall.is_set, ("firewall_connections_per_client", "firewall_daily_quota"))
        ):
            self.warnings.append(f"Unless {self.client} is in firewall_exempt, the benchmark measures its limits.")

    def plan(self, host: Host) -> dict[str, Any]:
        steps = self._storage_steps(host) if self.storage else []
        steps += self._web_steps(host) if self.web else []
        seconds = sum(step["seconds"] for step in steps)
        for number, step in enumerate(steps, 1):
            step["label"] = f"{number} of {len(steps)}: {step['label']}"
        readers = self.readers * self.storage
        # Time for the files to be written at 10 MiB/s, and for each step to overrun.
        lifetime = readers * self.each // (10 * MIB) + seconds + 60 * len(steps) + 600
        about = {
            "Node": self.node,
            "System": f"{host.platform['PRETTY_NAME']}, {human(host.memory)} of RAM, {host.cores} cores",
            "Each step": f"{self.seconds} s",
            **({"Readers": f"{self.readers}, with {human(self.each)} each"} if self.storage else {}),
            **({"Web server": f"{self.server}, loaded from {self.client}"} if self.web else {}),
        }
        tools = [{"host": self.node, "part": "storage"}] * self.storage + [
            {"host": self.client, "part": "web"}
        ] * self.web
        return {
            "hosts": list(dict.fromkeys([self.owner, *(tool["host"] for tool in tools)])),
            "tools": tools,
            "allow_busy": self.allow_busy,
            "ports": self.served,
            "owner": self.owner,
            "scratch": {"root": self.owners_root, "readers": readers, "each": self.each, "lifetime": lifetime},
            "steps": steps,
            "minutes": divide_up(seconds, 60),
            "about": about,
            "label": self.label,
            "reports": self.reports,
            "compare": self.compare,
        }

    def _storage_steps(self, host: Host) -> list[dict[str, Any]]:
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

    def _web_steps(self, host: Host) -> list[dict[str, Any]]:
        address = self.address or next(iter(host.addresses), "")
        if not address:
            self.inputs.reject("benchmark_address", "The node has no default route. Give its address.")
        if any((":" in source) != (":" in address) for source in self.sources):
            self.inputs.reject("benchmark_sources", f"They must reach {address}. Use the same version of IP.")
        target: dict[str, Any] = {"address": address, "port": self.port, "tls": self.tls}
        rising, small = "A rising load of 1 KiB requests", {"target": target, "name": scratch.SMALL}
        steps = [
            self._step("requests", rising, case=f"{n} at once", connections=n, **small) for n in (1, 4, 16, 64, 256)
        ]
        steps += [
            self._step("speed", "File sizes", case=human(scratch.SIZES[name]), target=target, name=name, connections=16)
            for name in ("71k", "214k", "60m")
        ]
        crowd = {"downloads": self.downloads, "sources": self.sources, "seconds": max(self.seconds, 40)}
        steps.append(self._step("crowd", "Slow downloads", target=target, **crowd))
        steps[-1]["seconds"] += Crowd(Target(**target), self.downloads, 0).ramp()
        return [{**step, "host": self.client} for step in steps]

    def _step(self, kind: str, chart: str, **arguments: Any) -> dict[str, Any]:
        arguments = {"chart": chart, "seconds": self.seconds, **arguments}
        label = ", ".join(filter(None, (chart, arguments.get("case"))))
        return {
            "name": kind,
            "arguments": arguments,
            "label": label,
            "host": self.node,
            "seconds": arguments["seconds"],
        }


def _step_time(raw: Any) -> int:
    if not 1 <= (seconds := quantities.seconds(raw) or 0) <= 600:
        raise parse.Invalid("Use a time with its unit, from 1s to 10m.")
    return seconds


def _directory(raw: Any) -> str:
    """On the controller, from where ansible-playbook was started."""
    path = Path(os.path.abspath(os.path.expanduser(parse.line(raw))))
    nearest = next(each for each in (path, *path.parents) if os.path.exists(each))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise parse.Invalid(f"{nearest} is not a directory that you can write to. Use one that is.")
    return str(path)


def _reports(raw: Any) -> list[str]:
    paths = [os.path.abspath(os.path.expanduser(name)) for name in parse.lines(parse.line)(raw)]
    if len(paths) >= len(plot.COLOURS):
        raise parse.Invalid(f"Name up to {len(plot.COLOURS) - 1} reports.")
    for path in paths:
        try:
            report.load(Path(path))
        except (OSError, ValueError) as error:
            raise parse.Invalid(f"{path} can't be read: {error}. Name the .json file of an earlier run.") from None
    return paths
