"""The hotlink role's plan: when a site's links to a file are cut off, and for how long."""

import re
from typing import Any

from ..host.facts import Host
from ..units import human
from . import parse, quantities, serving
from .inputs import Inputs
from .inventory import Inventory
from .planner import Planner
from .web import HOTLINKS

TIMER = "mirror-hotlink.timer"


class Hotlink(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.wanted = inputs.get("hotlink_wanted", parse.boolean) and self.part.serves
        self.name = inputs.optional("hotlink_host_name", serving.host_name)
        self.replacement = inputs.optional("hotlink_replacement", parse.url_path)
        self.threshold = inputs.get("hotlink_threshold", _threshold)
        self.window = inputs.get("hotlink_window", quantities.duration(60))
        self.expiry = inputs.get("hotlink_expiry", quantities.duration(1))
        self.interval = inputs.get("hotlink_interval", quantities.duration(1))
        self.allowed = inputs.get("hotlink_allowed_sites", parse.each(_site))

    def plan(self, host: Host) -> dict[str, Any]:
        if not self.wanted:
            return {"wanted": False, "needed": TIMER in host.units, "table": HOTLINKS}
        reason = f"of one file through one site in {self.window / 60:g} min; cut off for {self.expiry / 60:g} min"
        self.derive("threshold", human(self.threshold), reason)
        return {
            "wanted": True,
            "needed": True,
            "units": [TIMER],
            "wanted_by": ["multi-user.target"],
            "interval": self.interval,
            "sandbox": host.sandbox,
            "table": HOTLINKS,
            "config": {
                "table": HOTLINKS,
                "threshold": self.threshold,
                "window": self.window,
                "expiry": self.expiry,
                "allowed": sorted({serving.public_name(self, self.name, host), *self.allowed}),
                "replacement": self.replacement or "",
            },
        }


def _threshold(raw: Any) -> int:
    if not (size := quantities.size(raw)):
        raise parse.Invalid("That would cut off every link. Use a size such as 20G.")
    return size


def _site(raw: Any) -> str:
    """People paste a URL, or write a wildcard. Each means the site, with its subdomains."""
    return serving.host_name(re.sub(r"^(https?://)?(\*?\.)?|(:\d+)?/?$", "", raw.lower())).rstrip(".")
