"""A node that was built on Debian 12 is upgraded to 13."""

import pytest
from lab import http, packages
from lab.upstream import Upstream

pytestmark = [pytest.mark.slow, pytest.mark.builds_own_host]

SETTINGS = {
    "mirror_protocols": "http https rsync ftp",
    "tls_certificate": "/etc/ssl/own.pem",
    "tls_key": "/etc/ssl/own.pem",
    "mirror_repositories": [
        {"name": "probe", "upstream": "rsync://127.0.0.1:8873/debian", "schedule": "manual", "layout": "apt"}
    ],
}
TREE = "cd /srv/mirror && find probe big.iso -type f -exec sha256sum {} + | sort"


def test_it_serves_throughout_and_converges_with_its_data_whole(node):
    node.lab.create("12", user="admin")
    node.sh(f"{packages.APT} update && {packages.APT} install rsync")
    node.lab.certify("/etc/ssl/own.pem")
    upstream = Upstream(node.lab)
    upstream.create()
    node.play("site", **SETTINGS)
    assert "probe: ok." in node.sh("mirrorctl sync probe")
    digest = node.put_random("big.iso", 80)
    before = node.sh(TREE)

    download = http.SlowDownload(node.url, "/big.iso")
    packages.upgrade_release(node.lab, "bookworm", "trixie")
    assert node.sh(". /etc/os-release; echo $VERSION_ID") == "13"
    node.sh(f"systemctl reload {node.unit} && logrotate --force /etc/logrotate.d/mirror")
    node.play("site", **SETTINGS)
    assert download.finish() == digest

    node.sh("systemctl start mirror-updates")  # as its timer does
    node.wait_until_serving()
    assert packages.pending(node.lab) == {"reboot"}  # which dbus asks for
    assert node.play("site", **SETTINGS).changed == 0
    assert node.sh(TREE) == before
    upstream.publish()
    assert "probe: ok." in node.sh("mirrorctl sync probe")
    assert node.get("/probe/pool/main/probe_2_all.deb").status == 200
