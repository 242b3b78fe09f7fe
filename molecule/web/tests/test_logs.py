"""The logs can't fill their disk."""

import pytest
from lab import http
from lab.shell import wait_for

MIB = 1 << 20


def sizes(node):
    rows = node.sh("find /var/log/mirror -type f -printf '%f %s\\n'").splitlines()
    return {name: int(size) for name, size in map(str.split, rows)}


def test_the_oldest_logs_go_first_and_the_server_goes_on_logging(node, host, big):
    node.play("site", f"--tags={node.server}", mirror_log_size="4M")
    download = http.SlowDownload(node.url, "/big.iso")
    old = 'head -c 1M /dev/urandom >access.log.$n.gz; touch -d "$n days ago" access.log.$n.gz'
    node.sh(f"cd /var/log/mirror; rm -f *.log.*; for n in 2 3 4 5; do {old}; done; yes | head -c 600K >>access.log")
    node.sh("systemctl start mirror-logs")
    assert {name for name in sizes(node) if name.startswith("access")} == {
        f"access.log{end}" for end in ("", ".1", ".3.gz", ".4.gz")
    }
    node.sh("yes | head -c 20M >>/var/log/mirror/error.log; systemctl start mirror-logs")
    assert sum(sizes(node).values()) <= 4 * MIB
    wait_for(lambda: node.get("/after") and host.file("/var/log/mirror/access.log").contains("after"), "the log", 20)
    assert download.finish() == big


@pytest.mark.slow
def test_logs_are_kept_by_their_age_however_often_they_are_rotated(node):
    node.play("site", f"--tags={node.server}", mirror_log_days=2)
    node.sh("cd /var/log/mirror; rm -f *.log.*; echo old >error.log.7.gz; touch -d '49 hours ago' error.log.7.gz")
    node.sh("systemctl start mirror-logs")
    assert "error.log.7.gz" not in sizes(node)
    for _ in range(4):
        node.sh("echo >>/var/log/mirror/access.log; logrotate --force /etc/logrotate.d/mirror")
    assert "access.log.4.gz" in sizes(node)
