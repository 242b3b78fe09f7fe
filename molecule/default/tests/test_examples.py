"""The playbooks of the README and the roles' pages, word for word. The stranger scenario has those that need a VM."""

import pytest
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.inputs.catalog import WEB_SERVERS
from lab.outside import NET_ADMIN

pytestmark = pytest.mark.builds_own_host

# Each with a command that succeeds only once it has run.
PROOFS = {
    "README.md": "curl -sf localhost/",
    "sysctl": "grep 'vm.swappiness = 1$' /etc/sysctl.d/90-mirror.conf",
    "limits": "systemctl cat rsync | grep LimitNOFILE || grep LimitNOFILE /etc/systemd/system/rsync.service.d/*",
    "tls": "systemctl is-active mirror-certificate.timer",
    "rsyncd": "rsync rsync://127.0.0.1/",
    "ftp": "curl -sf ftp://127.0.0.1/",
    "sync": "mirrorctl status --json | grep debian",
    "hotlink": "systemctl is-active mirror-hotlink.timer",
    "monitoring": "curl -sf --retry 3 --retry-connrefused 10.0.0.5:9100/metrics",
    "edge": "systemctl is-active mirror-edge.timer",
    "firewall": "nft list table inet mirror | grep 'ct count over 20'",
    "shaping": "tc qdisc | grep htb",
    "updates": "systemctl start mirror-updates && needrestart -b && apt-config dump | grep 'Unattended-Upgrade .1'",
}


@pytest.fixture(scope="module", autouse=True)
def _bare(node):
    node.lab.create(node.lab.state["release"], user="admin", options=NET_ADMIN)
    node.sh("apt-get update -qq && apt-get install -qq --no-install-recommends python3 iproute2")
    node.sh("ip address add 10.0.0.5/32 dev eth0; echo 127.0.0.1 upstream.example.org >>/etc/hosts")
    node.sh("mkdir -p /etc/ssl/mirror")
    node.lab.certify("/etc/ssl/mirror/fullchain.pem", "/etc/ssl/mirror/key.pem")


@pytest.mark.parametrize("name", PROOFS)
def test_an_example_does_its_job(node, name):
    assert not node.succeeds(PROOFS[name])
    inventory = {"mirror_origin": "127.0.0.1"} if name == "edge" else {}
    node.example(name if name == "README.md" else f"roles/{name}/README.md", **inventory)
    assert node.succeeds(PROOFS[name])


@pytest.mark.slow
@pytest.mark.parametrize("server", WEB_SERVERS)
def test_a_web_servers_example_serves(node, server):
    node.example(f"roles/{server}/README.md")
    assert node.get("/").headers["Server"].lower() == server
