"""Clients at full speed: request rates, one fast download, and whether they starve small requests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark import scratch
from ansible_collections.mirrorsmith.node.plugins.module_utils.units import MIB
from lab.shell import say

from bench import sheet
from bench.arena import COLD_FILES, DEEP_NGINX, HTTPS, NGINX, RELEASED, STOCK, THREADED, Arena
from bench.distance import FAR
from bench.inside import LONG
from bench.node import Node, inside

SIZES = {"1 KiB": scratch.SMALL, "71 KiB": "71k", "214 KiB": "214k"}
RUSHES = {"50 clients on 60 MiB": ["60m"] * 50, "1,000 clients on 200 MiB": [scratch.LARGE] * 1000}


@dataclass
class Speeds:
    arena: Arena
    verdicts: sheet.Sheet
    servers: list[str]
    rounds: int = 5

    def rates(self) -> None:
        def measure(node: Node) -> list[float]:
            return [inside(node, "rate", name=name, connections=64, seconds=3)["per_second"] for name in SIZES.values()]

        names = [*STOCK, NGINX, *self._ours(), *self._released()]
        rates = self._medians(names, measure, [f"Requests/s at {size}" for size in SIZES])
        sheet.chart("rates", "Requests for a 1 KiB file", {name: each[0] for name, each in rates.items()}, "a second")
        for column, size in enumerate(SIZES):
            rate = {name: each[column] for name, each in rates.items()}
            self._keep_pace(f"at {size}", rate)
            if "lighttpd" in rate:
                ratio = rate["lighttpd"] / max(rate[NGINX], rate["stock nginx"])
                self.verdicts.ratio(f"lighttpd at {size}, to the best nginx", ratio, least=1 if column else 1.1)
            if "apache" in rate:
                self.verdicts.ratio(f"apache at {size}, to stock", rate["apache"] / rate["stock Apache"], least=1.25)

    def throughput(self) -> None:
        def measure(node: Node) -> list[float]:
            return [inside(node, "rate", name="60m", connections=8, seconds=3, tls=True)["speed"] / MIB]

        speeds = self._medians([NGINX, *self._ours(), *self._released()], measure, ["MiB/s over HTTPS"], **HTTPS)
        self._keep_pace("over HTTPS", {name: each[0] for name, each in speeds.items()})

    def resumption(self) -> None:
        sheet.heading("Server", "Sessions resumed", "After a reload")
        for name in self.servers:
            with self.arena.serving(name, cold=True, **HTTPS) as node:  # which gives lighttpd many processes
                shares = inside(node, "resumption", clients=400, unit=f"mirror-{name}")
            sheet.row([name, *(f"{share:.0%}" for share in shares)])
            self.verdicts.ratio(f"{name}'s resumed sessions", min(shares), least=0.95)

    def fast(self) -> None:
        def measure(node: Node) -> list[float]:
            near = inside(node, "pull", names=[LONG], warm_up=0.5, seconds=2)
            far = inside(node, "pull", names=[LONG], warm_up=2.5, seconds=2, address=FAR)
            return [near / MIB, far / MIB]

        cases, peers = ["on loopback", "at 100 ms"], [*STOCK, NGINX, DEEP_NGINX]
        speeds = self._medians([*peers, *self._ours()], measure, [f"MiB/s {case}" for case in cases])
        for column, case in enumerate(cases):
            best = max(speeds[name][column] for name in peers)
            for name in self._ours():
                self.verdicts.ratio(
                    f"{name}'s one download {case}, to the best peer's", speeds[name][column] / best, least=0.95
                )

    def rush(self) -> None:
        for work, names in RUSHES.items():
            sheet.heading(work, "MiB/s", "Small requests answered", "Their p99")
            for name in (NGINX, *self.servers):
                with self.arena.serving(name) as node:
                    result = inside(node, "rush", names=names, seconds=20)
                answered = f"{result['answered']:,} of {result['asked']:,}"
                sheet.row([name, f"{result['speed'] / MIB:,.0f}", answered, sheet.milliseconds(result["p99"])])
                if name in self.servers:
                    is_whole = result["answered"] == result["asked"]
                    self.verdicts.judge(f"{name} answers all among {work}", answered, met=is_whole)

    def cold(self) -> None:
        self._cold("HTTP")
        self._cold("HTTPS")

    def _cold(self, protocol: str) -> None:
        readers, tls = [f"read.{number}" for number in range(COLD_FILES)], protocol == "HTTPS"
        lost: list[int] = []

        def measure(node: Node) -> list[float]:
            result = inside(node, "rush", names=readers, seconds=8, warm_up=3, tls=tls)
            lost.append(result["asked"] - result["answered"])
            return [result["p99"] or float("inf"), result["speed"] / MIB]

        columns = [f"p99 in ms among {COLD_FILES} cold readers, over {protocol}", "Their MiB/s"]
        found = self._medians([NGINX, *self.servers], measure, columns, cold=True, **HTTPS if tls else {})
        p99 = {name: each[0] for name, each in found.items()}
        sheet.chart(f"cold-{protocol.lower()}", f"A small request among cold readers, over {protocol}: p99", p99, "ms")
        self.verdicts.judge(f"All are answered over {protocol}", f"{sum(lost)} lost", met=not any(lost))
        for name in self.servers:
            most = 1.2 if name == "nginx" else 1
            self.verdicts.ratio(f"{name}'s p99 over {protocol}, to {NGINX}'s", p99[name] / p99[NGINX], most=most)

    def million(self) -> None:
        for name in self.servers:
            with self.arena.serving(name) as node:
                warm, after = inside(node, "growth", requests=1_000_000)
            self.verdicts.ratio(
                f"{name}'s memory after a million requests, to {warm / MIB:.0f} MiB warm", after / warm, most=1.1
            )

    def _ours(self) -> list[str]:
        return [*self.servers, THREADED] if "nginx" in self.servers else self.servers

    def _released(self) -> list[str]:
        return [name for name, server in RELEASED.items() if server in self.servers]

    def _keep_pace(self, case: str, speeds: dict[str, float]) -> None:
        """nginx with its peer, and the others with their own first release."""
        marks = {"nginx": NGINX, THREADED: NGINX, **{server: name for name, server in RELEASED.items()}}
        for name in self._ours():
            self.verdicts.ratio(f"{name} {case}, to {marks[name]}", speeds[name] / speeds[marks[name]], least=0.9)

    def _medians(
        self, names: list[str], measure: Callable[[Node], list[float]], columns: Sequence[str], **settings: Any
    ) -> dict[str, list[float]]:
        """They take turns, so that a slow minute of the machine falls on all."""
        runs: dict[str, list[list[float]]] = {name: [] for name in names}
        for number in range(self.rounds):
            say(f"Round {number + 1} of {self.rounds}")
            for name, results in runs.items():
                with self.arena.serving(name, **settings) as node:
                    results.append(measure(node))
        medians = {name: [median(column) for column in zip(*results, strict=True)] for name, results in runs.items()}
        sheet.heading("Server", *columns)
        for name, values in medians.items():
            sheet.row([name, *(f"{value:,.{0 if value >= 100 else 2}f}" for value in values)])
        return medians
