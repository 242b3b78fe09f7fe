"""What needs Debian's own kernel, an array or a reboot."""

import subprocess
import time
from contextlib import ExitStack

import pytest
from lab.demo import DISKS
from lab.outside import RELEASE, Outside
from lab.shell import wait_for
from lab.vm import free_port

pytestmark = [pytest.mark.slow, pytest.mark.spoils_hosts]

SETTINGS = {
    "mirror_firewall": True,
    "firewall_connections_per_client": 50,
    "shaping_cap": "80 Mbit",
    "shaping_download_rate": "1 Mbit",
}


def test_each_download_keeps_to_its_rate(node):
    today = node.sh("date +%a")
    node.play("site", **SETTINGS, shaping_uncapped=f"{today} 00:00-24:00", mirror_allow_restart=True)
    digest, started = node.put_random("paced.iso", 1), time.monotonic()
    assert node.digest("/paced.iso") == digest
    assert time.monotonic() - started > 6


@pytest.mark.parametrize(("window", "rate"), [("00:00-24:00", "400Gbit"), ("{later} 03:00-04:00", "80003Kbit")])
def test_the_right_cap_and_the_rules_are_in_force_after_a_reboot(node, window, rate):
    settings = {**SETTINGS, "shaping_uncapped": window.format(later=node.sh("date -d '3 days' +%a"))}
    node.play("site", "--tags=shaping", **settings)
    node.lab.reboot(list(DISKS))
    wait_for(lambda: node.sh("systemctl is-active mirror-shaping || true") == "active", "the shaper")
    assert node.shaping_cap() == rate
    assert int(node.sh("sysctl -n net.netfilter.nf_conntrack_max")) >= 262_144
    node.wait_until_serving()
    node.play("verify", **settings)


def test_the_alert_fires_when_a_disk_leaves_the_array(node):
    outside, port = Outside(node.lab.name), free_port()
    with ExitStack() as stack:
        stack.callback(outside.destroy)
        outside.create(RELEASE)
        for host, tunnel in ((node.lab, f"-L{port}:127.0.0.1:9100"), (outside, f"-R9101:127.0.0.1:{port}")):
            command = ["ssh", "-F", host.ssh_config, "-Snone", "-N", tunnel, "node"]
            stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
        outside.scrape("127.0.0.1:9101")
        assert outside.query("node_md_disks_required")
        assert "MirrorArrayDegraded" not in outside.firing()
        node.put_random("big.iso", 8)
        for disk in ("d4", "d1"):  # the spare first
            node.lab.pull(disk)
        node.drop_caches()
        node.sh("cat /srv/mirror/big.iso >/dev/null")
        wait_for(lambda: "MirrorArrayDegraded" in outside.firing(), "the alert")
