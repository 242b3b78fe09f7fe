"""Every protocol and the sync on a real kernel: in their sandboxes, and with the volume gone."""

import pytest
from lab.demo import DISKS
from lab.shell import wait_for

pytestmark = pytest.mark.slow

SETTINGS = {
    "mirror_protocols": "http, https, rsync, ftp",
    "tls_certificate": "/root/node.crt",
    "tls_key": "/root/node.key",
    "mirror_allow_restart": True,
}
CURL = "curl --silent --fail --insecure --max-time 60"
FETCHES = {
    **{scheme: f"{CURL} {scheme}://localhost/debian/news" for scheme in ("http", "https", "ftp")},
    "rsync": "rsync --timeout 60 localhost::debian/news /tmp/news && cat /tmp/news",
}


def answers(node):
    return {protocol: node.sh(f"{command} || true") for protocol, command in FETCHES.items()}


def wait_for_all(node, text):
    wait_for(lambda: answers(node) == dict.fromkeys(FETCHES, text), f"{text!r} over every protocol", 300)


def test_a_synced_file_is_served_over_every_protocol(node):
    node.lab.certify(SETTINGS["tls_certificate"], SETTINGS["tls_key"])
    node.play("site", "--tags", f"tls,{node.server},rsyncd,ftp", **SETTINGS)
    node.sh("echo first >/opt/upstream/news && mirrorctl sync --full")
    assert answers(node) == dict.fromkeys(FETCHES, "first")


def test_the_runbook_for_a_refused_sync(node):
    node.sh("mkdir /opt/upstream/many && cd /opt/upstream/many && seq 200 | xargs touch && mirrorctl sync --full")
    node.sh("rm -r /opt/upstream/many")
    assert node.lab.ssh("mirrorctl sync --full", check=False).returncode == 1
    assert node.get("/debian/many/200").status == 200
    assert "--accept-deletions" in node.sh("mirrorctl status")
    assert "--accept-deletions" in node.sh("mirrorctl log debian")
    node.sh("mirrorctl sync --accept-deletions debian && mirrorctl sync debian")
    assert "Keeping 201 old files for the grace period" in node.sh("mirrorctl status")  # With their directory.
    assert node.get("/debian/many/200").status == 200


def test_on_a_full_volume_a_sync_can_still_delete(node):
    repository = {"name": "debian", "upstream": "rsync://127.0.0.1:8873/debian", "grace": "0"}
    node.sh("head -c 200K /dev/zero >/opt/upstream/going && mirrorctl sync --full")
    node.play("site", "--tags=sync", **SETTINGS, mirror_repositories=[repository])
    fill = (
        "fallocate -l $(($(df --output=avail . | tail -1) - 2048))K filler; cat /dev/zero >>filler; cat /dev/zero >rest"
    )
    node.sh(f"cd /srv/mirror; {fill}; rm /opt/upstream/going")
    assert "Deleted 201 files" in node.sh("mirrorctl sync --full")
    node.sh("cd /srv/mirror; rm -f filler rest")
    node.play("site", "--tags=sync", **SETTINGS)


def test_no_link_leads_to_the_private_key(node):
    targets = ["/root/node.key", "/etc/mirror/tls/environment", "/etc/mirror/tls/", "/proc/self/environ"]
    node.sh("; ".join(f"ln -sfn {target} /srv/mirror/link{number}" for number, target in enumerate(targets)))
    assert {node.get(f"/link{number}").status for number in (0, 1, "2/", 3)} <= {403, 404}
    node.sh("rm /srv/mirror/link*")


def test_without_the_volume_nothing_is_served_or_synced_and_all_comes_back_with_it(node):
    node.sh("echo second >/opt/upstream/news; umount --lazy /srv/mirror")
    wait_for_all(node, "")
    assert node.sh("ss -Hltn '( sport = 21 or sport = 873 )'") == ""
    refused = node.lab.ssh("mirrorctl sync", check=False)
    assert (refused.returncode, b"/srv/mirror is not mounted" in refused.stderr) == (1, True)
    assert node.sh("ls -A /srv/mirror") == ""
    node.sh("mount /srv/mirror")
    wait_for_all(node, "first")
    assert node.sh("systemctl is-active mirror-queue.timer mirror-queue.path").split() == ["active"] * 2


def test_a_request_that_a_reboot_overtook_is_carried_out(node):
    node.sh("systemctl stop mirror-queue.path mirror-queue.timer && touch /var/lib/mirror/requests/debian/full")
    node.lab.reboot(list(DISKS))
    wait_for_all(node, "second")
