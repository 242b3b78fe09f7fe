"""The edge role's plan: following the origins' change lists."""

from ...module_utils.host.facts import Host
from ...module_utils.plans.web import EdgePlan
from ...module_utils.storage.model import HTTP_CACHE
from ..inputs.schema import edge
from .common.planner import Planner


class Edge(Planner[EdgePlan]):
    def plan(self, host: Host) -> EdgePlan:
        if not self.fleet_role.is_edge:
            self.problems.append(f"{self.site.host} is not in mirror_edges. Put it there: an edge holds no tree.")
        origins, interval = self.site.origins, self.inputs.get(edge.poll_interval)
        self.derive("origin", ", ".join(origins), f"asked what has changed every {interval} s")
        self.summary.append(("Origin", ", ".join(origins)))
        return EdgePlan(
            origins=origins,
            interval=interval,
            store=f"{HTTP_CACHE}/store",
            cache=self.site.web_server["edge_cache"],
            sandbox=host.sandbox,
            units=["mirror-edge.timer"],
            wanted_by=["timers.target"],
        )


PLANNER = Edge
