"""Crowds of slow downloads: how many each server holds, and in how much memory."""

from dataclasses import dataclass
from typing import Any

from ansible_collections.mirrorsmith.node.plugins.module_utils.units import KIB, MIB
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.planners.apache import Apache
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.planners.common import capacity
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.planners.lighttpd import Lighttpd
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.planners.nginx import Nginx

from bench import machine, sheet
from bench.arena import APACHE_2005, HTTPS, NGINX, STOCK, Arena
from bench.node import inside

SENDFILE_COST = {"lighttpd": Lighttpd.sendfile_cost, "nginx": Nginx.sendfile_cost, "apache": Apache.sendfile_cost}
MOST_MEMORY = {"lighttpd": (NGINX, 0.4), "apache": (APACHE_2005, 0.6)}
RECORD = 27_317  # ftp.heanet.ie's
COLUMNS = (
    "Server",
    "Opened",
    "Held",
    "Small requests answered",
    "Their p99",
    "Server PSS",
    "Kernel",
    "CPU: server, clients, all",
)


@dataclass
class Result:
    downloads: int
    held: int
    asked: int
    answered: int
    p99: float | None
    server: int
    kernel: float
    server_busy: float
    clients_busy: float
    busy: float

    @property
    def whole(self) -> bool:
        return self.held == self.downloads and self.answered == self.asked

    def __str__(self) -> str:
        return f"{self.held:,} held, {self.answered:,} of {self.asked:,} answered"

    def cells(self) -> list[str]:
        return [
            f"{self.downloads:,}",
            f"{self.held:,}",
            f"{self.answered:,} of {self.asked:,}",
            sheet.milliseconds(self.p99),
            *(f"{size / MIB:,.0f} MiB" for size in (self.server, self.kernel)),
            f"{self.server_busy:.0%}, {self.clients_busy:.0%}, {self.busy:.0%}",
        ]


@dataclass
class Crowds:
    arena: Arena
    verdicts: sheet.Sheet
    servers: list[str]
    may_raise: bool

    def hold(self, name: str, downloads: int, *, tls: bool = False, reload: bool = False) -> Result:
        threaded = name == APACHE_2005 or (name == "apache" and tls)
        load: dict[str, Any] = {"arrivals": 500 if threaded else 1000 if tls else 2500, "tls": tls}
        load["reload"] = f"mirror-{name}" * reload
        with (
            machine.room(downloads, threads=capacity.overload(downloads) if threaded else 0, may_raise=self.may_raise),
            self.arena.serving(name, downloads, **HTTPS if tls else {}) as node,
        ):
            result = Result(downloads, **inside(node, "crowd", downloads=downloads, **load))
        sheet.row([name, *result.cells()])
        return result

    def memory(self, downloads: int = 10_000) -> None:
        sheet.heading(*COLUMNS)
        results = {name: self.hold(name, downloads) for name in (*STOCK, APACHE_2005, NGINX, *self.servers)}
        each = {name: result.server / downloads / KIB for name, result in results.items() if name not in STOCK}
        sheet.chart("memory", f"Server memory for each of {downloads:,} downloads", each, "KiB")
        for name in self.servers:
            if name in MOST_MEMORY:
                peer, most = MOST_MEMORY[name]
                ratio = each[name] / each[peer]
                self.verdicts.ratio(f"{name}'s memory at {downloads:,}, to {peer}'s", ratio, most=most)
            self._estimate(name, results[name])

    def downloads(self, downloads: int) -> None:
        sheet.heading(*COLUMNS)
        peer = self.hold(NGINX, downloads)
        for name in self.servers:
            result = self.hold(name, downloads)
            self.verdicts.judge(f"{name} holds {downloads:,}", str(result), met=result.whole)
            self.verdicts.ratio(f"{name}'s p99 meanwhile, to {NGINX}'s", slowness(result.p99, peer.p99), most=1)
            if name == "lighttpd":
                self.verdicts.ratio(
                    f"{name}'s memory at {downloads:,}, to {NGINX}'s", result.server / peer.server, most=0.4
                )
            self._estimate(name, result)

    def ceiling(self) -> None:
        sheet.heading(*COLUMNS)
        for name in self.servers:
            self._climb(name, (150_000, 200_000, 250_000), tls=False)

    def https(self, downloads: int) -> None:
        sheet.heading(*COLUMNS)
        for name in self.servers:
            if name != "apache":
                result = self.hold(name, downloads, tls=True)
                self.verdicts.judge(f"{name} holds {downloads:,} over HTTPS", str(result), met=result.whole)
        if "apache" in self.servers:
            self._climb("apache", (RECORD, 50_000), tls=True)

    def reloads(self) -> None:
        sheet.heading(*COLUMNS)
        for name in self.servers:
            result = self.hold(name, RECORD, reload=True)
            self.verdicts.judge(f"{name} holds {RECORD:,} through three reloads", str(result), met=result.whole)

    def _climb(self, name: str, steps: tuple[int, ...], *, tls: bool) -> None:
        for downloads in steps:
            if not self.hold(name, downloads, tls=tls).whole:
                return

    def _estimate(self, name: str, result: Result) -> None:
        estimate = capacity.expected_memory(result.downloads, SENDFILE_COST[name])
        target = f"The plan's memory for {name} at {result.downloads:,}, to the measured"
        self.verdicts.ratio(target, estimate / (result.server + result.kernel), least=0.75, most=1.25)


def slowness(p99: float | None, peers: float | None) -> float:
    return p99 / peers if p99 and peers else float("inf")
