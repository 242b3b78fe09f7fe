"""The rsyncd role's plan."""

from ...module_utils.host.facts import Host
from ...module_utils.plans.daemons import RsyncdPlan
from ...module_utils.units import MIB
from ..inputs.schema import rsyncd
from .common import serving
from .common.daemon import Daemon


class Rsyncd(Daemon[RsyncdPlan]):
    protocol, cost, usual_most = "rsync", 64 * MIB, 100
    connections, per_client = rsyncd.connections, rsyncd.connections_per_client
    timeout, extra_config = rsyncd.timeout, rsyncd.extra_config

    def plan(self, host: Host) -> RsyncdPlan:
        shared, root = self.shared(host), self.site.root
        places = serving.places(self.site, rsyncd.repositories)
        modules = {place.name: f"{root}/{place.directory}" for place in places} or {"mirror": root}
        self.derive("modules", ", ".join(modules), "one for each repository; with none, the whole tree")
        # A client over rsync's own cap must get far enough to be told so.
        return {**shared, "accepted": shared["connections"] + 20, "modules": modules}


PLANNER = Rsyncd
