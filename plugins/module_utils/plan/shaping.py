"""The shaping role's plan: a cap that clients share, and a rate for each download."""

from collections.abc import Callable
from typing import Any

from ..host.facts import Host
from ..host.links import ANYWHERE
from ..host.shaper import HANDLE
from ..units import KIB
from . import exposure, networks, parse, quantities, serving, week
from .inputs import Inputs
from .inventory import Inventory
from .planner import Planner, stamped

UNIT, TIMER = "mirror-shaping.service", "mirror-shaping-cap.timer"
SHARES = 1024
LIFTED = 400_000_000_000  # bits a second: more than a link carries
FREE = 0.05  # the share of a month that 95th-percentile billing leaves out


class Shaping(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.cap = inputs.optional("shaping_cap", _bits(1_000_000, LIFTED)) or 0
        self.rate = inputs.optional("shaping_download_rate", _bits(250_000, 30_000_000_000)) or 0
        self.windows = inputs.get("shaping_uncapped", week.windows)
        self.links = inputs.get("shaping_links", parse.each(parse.link))
        self.exempt = inputs.get("shaping_exempt", networks.networks)
        self.prefix = inputs.get("shaping_ipv6_prefix", serving.prefix)
        self.wanted = bool(self.cap or self.rate) and self.part.serves
        if self.wanted:
            self.exempt += exposure.storage_peers(inventory)
        if self.windows and not inputs.is_set("shaping_cap"):
            self.warnings.append("shaping_uncapped does nothing until shaping_cap is set.")

    def ask(self) -> dict[str, list[Any]]:
        questions = {"listeners": ["sshd"], "qdiscs": ["root"], "kernel_modules": ["sch_fq"]}
        return {**questions, "routes": list(ANYWHERE.values())} if self.wanted else {}

    def plan(self, host: Host) -> dict[str, Any]:
        if not self.wanted:
            return {"wanted": False, "needed": UNIT in host.units}
        outward = {host.routes.get(address, {}).get("link", "") for address in ANYWHERE.values()}
        links = self.links or sorted(outward - {""})
        self._check(host, links)
        self.derive("links", ", ".join(links), "set in the inventory" if self.links else "those of the default routes")
        if self.cap:
            self.derive("cap", f"{self.cap / 1e6:,.0f} Mbit/s", f"on each link, shared out in {SHARES:,} equal parts")
        if self.rate:
            self.derive("each download", f"{self.rate / 1e6:,.1f} Mbit/s", "at most, even while the cap is lifted")
        windows = self.windows if self.cap else []
        if windows:
            self._weigh(windows)
        plan = {
            "wanted": True,
            "needed": True,
            "unit": UNIT,
            "units": [UNIT, *[TIMER] * bool(windows)],
            "wanted_by": ["multi-user.target"],
            "links": links,
            "handle": HANDLE,
            "shares": SHARES,
            "cap": self.cap or LIFTED,
            "lifted": LIFTED,
            "download_rate": self.rate,
            "has_fq": "sch_fq" in host.kernel_modules,
            "windows": windows,
            "calendars": week.calendars(windows),
            "ssh": networks.port_set(networks.singles(host.listeners.get("sshd") or [22])),
            "exempt": networks.by_family(self.exempt),
            "masks": networks.client_masks(self.prefix),
        }
        return stamped(plan)

    def _weigh(self, windows: list[list[int]]) -> None:
        hours, days = week.worst_month(windows)
        free = days * 24 * FREE
        reason = f"in the worst month, of {days} days; 95th-percentile billing leaves out {free:.1f}"
        self.derive("uncapped hours a month", f"{hours:.1f}", reason)
        if round(hours - free, 6) > 0:
            self.warnings.append(
                f"shaping_uncapped lifts the cap for {hours:.1f} hours in a month of {days} days, past the free 5% "
                f"({free:.1f} hours). With 95th-percentile billing, the uncapped rate would set the bill."
            )

    def _check(self, host: Host, links: list[str]) -> None:
        if not host.net_admin:
            key = "shaping_cap" if self.cap else "shaping_download_rate"
            self.inputs.reject(key, "This container may not change its network. Give it NET_ADMIN.")
        if self.rate and host.surveyed and "sch_fq" not in host.kernel_modules:
            self.inputs.reject("shaping_download_rate", "This kernel has no fq. Use Debian's, or leave it out.")
        if not host.qdiscs:  # tc is not installed yet.
            return
        if not links or not set(links) <= host.qdiscs.keys():
            self.inputs.reject("shaping_links", f"Name the links that clients use, of: {', '.join(host.qdiscs)}.")
        for link in links:
            if host.qdiscs.get(link, "0:") not in ("0:", f"{HANDLE}:"):
                fix = f"Remove what sets it, and then run `tc qdisc del dev {link} root`."
                self.problems.append(f"{link} has a qdisc that someone set, which shaping would replace. {fix}")


def _bits(least: int, most: int) -> Callable[[Any], int]:
    def parse_rate(raw: Any) -> int:
        bits = quantities.rate(raw) * KIB * 8
        if bits and not least * 0.98 <= bits <= most:
            raise parse.Invalid(f"Use from {least / 1e6:g} Mbit to {most / 1e9:g} Gbit, or 0 for no limit.")
        return bits

    return parse_rate
