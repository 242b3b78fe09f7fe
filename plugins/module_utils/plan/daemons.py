"""The plans of the rsyncd and ftp roles. systemd starts a process for each client, so a change cuts no download."""

import re
from typing import Any

from ..host.facts import Host
from ..units import MIB, human
from . import parse, quantities, serving
from .inputs import Inputs
from .inventory import Inventory
from .planner import Planner
from .repositories import places


class Daemon(Planner):
    protocol: str
    cost: int  # of one client's processes
    usual_most: int

    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.name = inputs.optional(f"{role}_host_name", serving.host_name)
        self.root = inputs.get(f"{role}_root", parse.tree)
        self.port = inputs.get(f"{role}_port", serving.port)
        self.connections = inputs.optional(f"{role}_connections", parse.count(1, 20_000))
        self.per_client = inputs.get(f"{role}_connections_per_client", parse.count(1, 20_000))
        self.timeout = inputs.get(f"{role}_timeout", quantities.duration(5))

    def ports(self) -> dict[str, int]:
        return {f"{self.role}_port": self.port}

    def ask(self) -> dict[str, list[Any]]:
        return {"directories": [self.root]}

    def plan(self, host: Host) -> dict[str, Any]:
        fitting = min(max(host.memory // 8 // self.cost, 4), self.usual_most)
        reason = f"an eighth of the RAM at {human(self.cost)} each, up to {self.usual_most:,}"
        connections = self.derive("connections", fitting, reason, self.connections)
        name = serving.public_name(self, self.name, host)
        return {
            **serving.tree(self.root, host),
            "role": self.role,
            "name": name,
            "urls": [serving.url(self.protocol, name, self.port)],
            "port": self.port,
            "units": [f"mirror-{self.role}.socket"],
            "connections": connections,
            "accepted": connections,
            "per_client": self.per_client,
            "timeout": self.timeout,
        }


class Rsyncd(Daemon):
    protocol, cost, usual_most = "rsync", 64 * MIB, 100

    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.modules = {
            name: f"{self.root}/{directory}" for name, directory, _keys in places(inputs, "rsyncd_repositories")
        }

    def plan(self, host: Host) -> dict[str, Any]:
        plan = super().plan(host)
        modules = self.modules or {"mirror": self.root}
        self.derive("modules", ", ".join(modules), "one for each repository; with none, the whole tree")
        # A client over rsync's own cap must get far enough to be told so.
        return {**plan, "accepted": plan["connections"] + 20, "modules": modules}


class Ftp(Daemon):
    protocol, cost, usual_most = "ftp", 2 * MIB, 500

    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.passive = inputs.get("ftp_passive_ports", port_range)
        fix = "Use the IPv4 address by which clients reach the node."
        self.address = inputs.optional("ftp_passive_address", parse.matching(r"(\d{1,3}\.){3}\d{1,3}", fix))
        self.bandwidth = inputs.get("ftp_bandwidth", quantities.rate)

    def plan(self, host: Host) -> dict[str, Any]:
        plan = super().plan(host)
        if len(self.passive) < plan["connections"]:
            self.inputs.reject("ftp_passive_ports", f"Give a port for each of the {plan['connections']:,} connections.")
        return {
            **plan,
            "passive": {"first": self.passive[0], "last": self.passive[-1], "address": self.address},
            "bytes_a_second": min(self.bandwidth * 1024, 2**31 - 1),
        }


def port_range(raw: Any) -> range:
    ends = [int(number) for number in re.findall(r"\d{1,9}", str(raw), re.ASCII)]
    if len(ends) != 2 or not 1024 <= ends[0] <= ends[1] <= 65535:
        raise parse.Invalid("Use the first and the last port, from 1024 to 65535, such as 61000-61999.")
    return range(ends[0], ends[1] + 1)
