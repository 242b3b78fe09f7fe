"""A host outside the node, with a Prometheus and clients at any address of two networks."""

import json
from typing import Any
from urllib.parse import quote

from lab import http
from lab.container import Container
from lab.images import OUTSIDE
from lab.shell import PROJECT, wait_for

RELEASE = "12"
# It lets a container change its own links and rules, and nothing of the machine's.
NET_ADMIN = ["--cap-add=NET_ADMIN"]
CLIENTS, CLIENTS_6 = "10.214.0.0/16", "fd00:214::/32"
NODE_6, OWN_6 = "fd00:213::1", "fd00:213::2"


class Outside(Container):
    host_name = "outside.test"
    packages = OUTSIDE

    def __init__(self, node: str) -> None:
        super().__init__(f"{node}-outside")

    def create_for(self, node: Container) -> None:
        self.create(RELEASE, options=[*NET_ADMIN, "--sysctl=net.ipv6.ip_nonlocal_bind=1"])
        self.ssh(
            f"ip address add {OWN_6}/64 dev eth0 nodad && "
            f"ip route add local {CLIENTS} dev lo && ip route add local {CLIENTS_6} dev lo"
        )
        node.ssh(
            "apt-get update -qq && apt-get install -qq --no-install-recommends iproute2 && "
            f"ip address add {NODE_6}/64 dev eth0 nodad && "
            f"ip route add {CLIENTS} via {self.state['address']} && ip route add {CLIENTS_6} via {OWN_6}"
        )

    def scrape(self, target: str) -> None:
        """Have Prometheus watch a node, with the collection's alert rules."""
        rules = PROJECT / "roles/monitoring/files/alerts.yml"
        config = {
            "global": {"scrape_interval": "10s", "evaluation_interval": "2s"},
            "rule_files": ["alerts.yml"],
            "scrape_configs": [{"job_name": "mirror", "static_configs": [{"targets": [target]}]}],
        }
        self.ssh("cat >/etc/prometheus/alerts.yml", stdin=rules.read_bytes())
        self.ssh("cat >/etc/prometheus/prometheus.yml", stdin=json.dumps(config).encode())
        # The package's service needs a user namespace, which a container may not make.
        self.ssh("systemctl stop prometheus scraper; systemd-run --collect -u scraper prometheus")
        wait_for(lambda: http.status(self._prometheus, "/-/ready") == 200, "Prometheus")
        wait_for(lambda: self.query("mirror_metrics_timestamp_seconds"), f"a scrape of {target}")

    def query(self, expression: str) -> list[dict[str, Any]]:
        reply = json.loads(http.get(self._prometheus, f"/api/v1/query?query={quote(expression)}").body)
        return list(reply["data"]["result"])

    def firing(self) -> set[str]:
        return {each["metric"]["alertname"] for each in self.query('ALERTS{alertstate="firing"}')}

    @property
    def _prometheus(self) -> str:
        return f"http://{self.state['address']}:9090"
