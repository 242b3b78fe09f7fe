"""Clients at full speed: request rates, one fast download, and whether they starve small requests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark import scratch
from ansible_collections.mirrorsmith.node.plugins.module_utils.units import MIB
from lab.shell import say

from bench import sheet
from bench.arena import COLD_FILES, DEEP_NGINX, NGINX, STOCK, Arena
from bench.crowds import slowness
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

        rates = self._medians([*STOCK, NGINX], measure, [f"Requests/s at {size}" for size in SIZES])
        sheet.chart("rates", "Requests for a 1 KiB file", {name: each[0] for name, each in rates.items()}, "a second")
        for column, size in enumerate(SIZES):
            rate = {name: each[column] for name, each in rates.items()}
            if "lighttpd" in rate:
                ratio = rate["lighttpd"] / max(rate[NGINX], rate["stock nginx"])
                self.verdicts.ratio(f"lighttpd at {size}, to the best nginx", ratio, least=1 if column else 1.1)
            if "nginx" in rate:
                self.verdicts.ratio(f"nginx at {size}, to {NGINX}", rate["nginx"] / rate[NGINX], least=0.9)
            if "apache" in rate:
                self.verdicts.ratio(f"apache at {size}, to stock", rate["apache"] / rate["stock Apache"], least=1.25)

    def fast(self) -> None:
        def measure(node: Node) -> list[float]:
            near = inside(node, "pull", names=[LONG], warm_up=0.5, seconds=2)
            far = inside(node, "pull", names=[LONG], warm_up=2.5, seconds=2, address=FAR)
            return [near / MIB, far / MIB]

        cases = ["on loopback", "at 100 ms"]
        speeds = self._medians([*STOCK, NGINX, DEEP_NGINX], measure, [f"MiB/s {case}" for case in cases])
        for column, case in enumerate(cases):
            best = max(each[column] for name, each in speeds.items() if name not in self.servers)
            for name in self.servers:
                self.verdicts.ratio(
                    f"{name}'s one download {case}, to the best peer's", speeds[name][column] / best, least=0.95
                )

    def rush(self) -> None:
        for work, names in RUSHES.items():
            self._among(work, names, cold=False)

    def cold(self) -> None:
        work = f"{COLD_FILES} clients on cold files"
        p99 = self._among(work, [f"read.{number}" for number in range(COLD_FILES)], cold=True)
        for name in self.servers:
            ratio, most = slowness(p99[name], p99[NGINX]), 1.2 if name == "nginx" else 1
            self.verdicts.ratio(f"{name}'s p99 among them, to {NGINX}'s", ratio, most=most)

    def million(self) -> None:
        for name in self.servers:
            with self.arena.serving(name) as node:
                warm, after = inside(node, "growth", requests=1_000_000)
            self.verdicts.ratio(
                f"{name}'s memory after a million requests, to {warm / MIB:.0f} MiB warm", after / warm, most=1.1
            )

    def _medians(
        self, peers: list[str], measure: Callable[[Node], list[float]], columns: Sequence[str]
    ) -> dict[str, list[float]]:
        """They take turns, so that a slow minute of the machine falls on all."""
        runs: dict[str, list[list[float]]] = {name: [] for name in (*peers, *self.servers)}
        for number in range(self.rounds):
            say(f"Round {number + 1} of {self.rounds}")
            for name, results in runs.items():
                with self.arena.serving(name) as node:
                    results.append(measure(node))
        medians = {name: [median(column) for column in zip(*results, strict=True)] for name, results in runs.items()}
        sheet.heading("Server", *columns)
        for name, values in medians.items():
            sheet.row([name, *(f"{value:,.0f}" for value in values)])
        return medians

    def _among(self, work: str, names: list[str], *, cold: bool) -> dict[str, float | None]:
        sheet.heading(work, "MiB/s", "Small requests answered", "Their p99")
        p99 = {}
        for name in (NGINX, *self.servers):
            with self.arena.serving(name, cold=cold) as node:
                result = inside(node, "rush", names=names, seconds=20)
            answered, p99[name] = f"{result['answered']:,} of {result['asked']:,}", result["p99"]
            sheet.row([name, f"{result['speed'] / MIB:,.0f}", answered, sheet.milliseconds(p99[name])])
            if name in self.servers:
                self.verdicts.judge(
                    f"{name} answers all among {work}", answered, met=result["answered"] == result["asked"]
                )
        return p99
