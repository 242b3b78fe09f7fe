import re
from datetime import UTC, datetime, timedelta

import pytest
from lab import http
from lab.shell import wait_for


def shaped_bytes(node):
    return int(re.search(r"root rate .*\n Sent (\d+)", node.sh("tc -s class show dev eth0"))[1])


def test_downloads_are_capped_and_ssh_and_exempt_networks_are_not(node, clients):
    node.play("site", "--tags=shaping", shaping_cap="8 Mbit", shaping_exempt="10.214.9.3, fd00:214:9:3::/64")
    for source in ("10.214.9.4", "fd00:214:9::4"):
        assert 0 < clients.get(source, "/large.iso", "-m 3", "size_download") < 3.3e6
    before = shaped_bytes(node)
    assert len(node.lab.ssh("cat /srv/mirror/large.iso").stdout) == 40 << 20
    for source in ("10.214.9.3", "fd00:214:9:3::4"):
        assert clients.get(source, "/large.iso", show="size_download") == 40 << 20
    assert shaped_bytes(node) - before < 1 << 20


@pytest.mark.slow
def test_the_schedule_lifts_the_cap_and_puts_it_back_under_an_open_download(node):
    digest = node.put_random("scheduled.iso", 30)
    download = http.SlowDownload(node.url, "/scheduled.iso")
    start = datetime.now(UTC) + timedelta(seconds=90)
    window = f"{start:%a %H:%M}-{start + timedelta(minutes=1):%H:%M}"
    node.play("site", "--tags=shaping", shaping_cap="400 Mbit", shaping_uncapped=window)
    wait_for(lambda: node.shaping_cap() == "400Gbit", "the cap to lift", 100)
    wait_for(lambda: node.shaping_cap() != "400Gbit", "the cap to come back", 70)
    assert node.shaping_cap() == "399998Kbit"
    assert download.finish() == digest


@pytest.mark.slow
def test_drift_is_named_and_mended_and_another_qdisc_is_left_alone(node):
    node.play("site", "--tags=shaping")
    assert "mirror-shaping-cap.timer" not in node.sh("systemctl list-timers --all")
    node.sh("tc qdisc replace dev eth0 root handle 1: tbf rate 1gbit burst 1m limit 1m")
    assert "eth0 has a qdisc that someone set" in node.play("site", ok=False).output
    node.sh("tc qdisc del dev eth0 root")
    assert "eth0 is not shaped" in node.play("verify", ok=False).output
    node.play("site", "--tags=shaping,verify")
