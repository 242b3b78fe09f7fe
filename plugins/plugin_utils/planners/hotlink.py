"""The hotlink role's plan: when a site's links to a file are cut off, and for how long."""

from ...module_utils.host.facts import Host
from ...module_utils.plans.common import Off
from ...module_utils.plans.traffic import HotlinkConfig, HotlinkPlan
from ...module_utils.units import human
from ..inputs.schema import hotlink, mirror
from .common import serving
from .common.planner import Planner
from .common.web_server import HOTLINKS

TIMER = "mirror-hotlink.timer"


class Hotlink(Planner[HotlinkPlan | Off]):
    def plan(self, host: Host) -> HotlinkPlan | Off:
        inputs = self.inputs
        if not inputs.get(mirror.hotlink):
            self.warn_of_idle([*hotlink.ROLE.tunables, mirror.hotlink_replacement], "mirror_hotlink is true")
        config = HotlinkConfig(
            table=HOTLINKS,
            threshold=inputs.get(hotlink.threshold),
            window=inputs.get(hotlink.window),
            expiry=inputs.get(hotlink.expiry),
            allowed=inputs.get(hotlink.allowed_sites),
            replacement=inputs.optional(mirror.hotlink_replacement) or "",
        )
        if not (inputs.get(mirror.hotlink) and self.fleet_role.serves):
            return Off(wanted=False, needed=TIMER in host.units)
        own_name = serving.public_name(self.site, inputs.optional(hotlink.host_name), host)
        config["allowed"] = sorted({own_name, *config["allowed"]})
        window, expiry = config["window"] / 60, config["expiry"] / 60
        reason = f"of one file through one site in {window:g} min; cut off for {expiry:g} min"
        self.derive("threshold", human(config["threshold"]), reason)
        return HotlinkPlan(
            wanted=True,
            needed=True,
            units=[TIMER],
            wanted_by=["multi-user.target"],
            interval=inputs.get(hotlink.interval),
            sandbox=host.sandbox,
            config=config,
        )


PLANNER = Hotlink
