"""The shaping role's plan: a cap that clients share, and a rate for each download."""

from ...module_utils.host.facts import Host
from ...module_utils.host.links import ANYWHERE
from ...module_utils.host.shaper import HANDLE
from ...module_utils.plans.common import Off
from ...module_utils.plans.traffic import ShapingPlan
from ..inputs import week
from ..inputs.ranges import singles
from ..inputs.schema import shaping
from ..inputs.schema.shaping import LIFTED
from ..site.site import Site
from .common import nftables, stacked_links
from .common.planner import Planner, Questions, digest

UNIT, TIMER = "mirror-shaping.service", "mirror-shaping-cap.timer"
SHARES = 1024
FREE = 0.05  # the share of a month that 95th-percentile billing leaves out


class Shaping(Planner[ShapingPlan | Off]):
    def __init__(self, role: str, site: Site) -> None:
        super().__init__(role, site)
        inputs = self.inputs
        self.cap, self.rate = inputs.optional(shaping.cap) or 0, inputs.optional(shaping.download_rate) or 0
        self.windows, self.links = inputs.get(shaping.uncapped), inputs.get(shaping.links)
        self.exempt, self.prefix = inputs.get(shaping.exempt), inputs.get(shaping.ipv6_prefix)
        self.wanted = bool(self.cap or self.rate) and self.fleet_role.serves
        if not self.cap:
            self.warn_of_idle([shaping.uncapped], "shaping_cap is set")
        if not (self.cap or self.rate):
            self.warn_of_idle([shaping.exempt, shaping.links, shaping.ipv6_prefix], "shaping_cap is set")

    def ask(self) -> Questions:
        questions = {"listeners": ["sshd"], "qdiscs": ["root"], "kernel_modules": ["sch_fq", "sch_prio"]}
        if not self.cap:
            questions["links"] = ["*"]
        return {**questions, "routes": list(ANYWHERE.values())} if self.wanted else {}

    def plan(self, host: Host) -> ShapingPlan | Off:
        if not self.wanted:
            return Off(wanted=False, needed=UNIT in host.units)
        outward = {host.routes.get(address, {}).get("link", "") for address in ANYWHERE.values()}
        links = self.links or sorted(outward - {""})
        queued = links if self.cap else sorted({each for link in links for each in _paced_links(link, host)})
        self._check(host, links, queued)
        self.derive("links", ", ".join(links), "set in the inventory" if self.links else "those of the default routes")
        if self.cap:
            self.derive("cap", f"{self.cap / 1e6:,.0f} Mbit/s", f"on each link, shared out in {SHARES:,} equal parts")
        if self.rate:
            self.derive("each download", f"{self.rate / 1e6:,.1f} Mbit/s", "at most, even while the cap is lifted")
        if not self.cap:
            self.derive("queues", ", ".join(queued), "fq on each send queue, as there is no cap for them to share")
        windows = self.windows if self.cap else []
        if windows:
            self._weigh(windows)
        plan: ShapingPlan = {
            "digest": "",
            "wanted": True,
            "needed": True,
            "unit": UNIT,
            "units": [UNIT, TIMER] if windows else [UNIT],
            "wanted_by": ["multi-user.target"],
            "links": links,
            "queued_links": queued,
            "handle": HANDLE,
            "shares": SHARES,
            "cap": self.cap,
            "lifted": LIFTED,
            "download_rate": self.rate,
            "has_fq": "sch_fq" in host.kernel_modules,
            "windows": windows,
            "calendars": week.calendars(windows),
            "ssh": nftables.port_set(singles(host.listeners.get("sshd") or [22])),
            "exempt": nftables.by_family(self.exempt + self.site.storage_peers),
            "masks": nftables.client_masks(self.prefix),
        }
        plan["digest"] = digest(plan)
        return plan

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

    def _check(self, host: Host, links: list[str], queued: list[str]) -> None:
        if not host.net_admin:
            key = shaping.cap if self.cap else shaping.download_rate
            self.inputs.reject(key, "This container may not change its network. Give it NET_ADMIN.")
        missing = [
            kind for kind in (["fq"] if self.cap else ["fq", "prio"]) if f"sch_{kind}" not in host.kernel_modules
        ]
        if self.rate and host.surveyed and missing:
            fix = f"This kernel has no {missing[0]}. Use Debian's, or leave it out."
            self.inputs.reject(shaping.download_rate, fix)
        if not host.qdiscs:  # tc is not installed yet.
            return
        if not links or not set(links) <= host.qdiscs.keys():
            self.inputs.reject(shaping.links, f"Name the links that clients use, of: {', '.join(host.qdiscs)}.")
        for link in queued:
            if host.qdiscs.get(link, "0:") not in ("0:", f"{HANDLE}:"):
                fix = f"Remove what sets it, and then run `tc qdisc del dev {link} root`."
                self.problems.append(f"{link} has a qdisc that someone set, which shaping would replace. {fix}")


def _paced_links(link: str, host: Host) -> list[str]:
    """A VLAN or a bond sends all of a host's own packets through one queue, so the cards under it do the pacing."""
    stack = [link, *stacked_links.below(link, host.links)]
    if any(host.links[each]["is_round_robin"] for each in stack if each in host.links):
        return [link]  # Each card would give one download the whole rate.
    return stacked_links.cards(link, host.links)


PLANNER = Shaping
