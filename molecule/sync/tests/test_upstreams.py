"""A broken upstream leaves the tree valid and says why, and the next good run recovers."""

import pytest
from lab.shell import wait_for

pytestmark = pytest.mark.usefixtures("filled")

POOL = "/srv/upstream/debian/pool/main"
FAULTS = {
    "empty": (
        "cd /srv/upstream && mv debian ../away && mkdir debian",
        "cd /srv/upstream && rmdir debian && mv ../away debian",
        "The upstream has no files",
    ),
    "silent": ("systemctl kill --signal STOP rsync", "systemctl kill --signal CONT rsync", "sent nothing for"),
    "down": ("systemctl stop rsync", "systemctl start rsync", "Connection refused"),
    "with an unreadable file": (f"chmod 0 {POOL}/two*", f"chmod 644 {POOL}/two*", "can't be read"),
    "with an unreadable directory": (f"chmod 0 {POOL}", f"chmod 755 {POOL}", "can't be read"),
    "too large": (f"truncate --size 10T {POOL}/huge.iso", f"rm {POOL}/huge.iso", "not enough space"),
}


def published(node):
    return node.sh("cd /srv/mirror/debian && find . -name '.~tmp~' -prune -o -type f -exec sha256sum {} + | sort")


@pytest.mark.parametrize("fault", FAULTS)
def test_an_upstream_that_is(fault, node, peer, syncs):
    break_it, mend_it, message = FAULTS[fault]
    before, last_success = published(node), syncs.status("debian")["last_success"]
    version = peer.publish()
    peer.sh(break_it)
    try:
        for _ in range(5 if fault == "empty" else 1):  # A guard that remembers must not get used to it.
            assert message in syncs.run("debian", ok=False)
    finally:
        peer.sh(mend_it)
    status = syncs.status("debian")
    assert (status["state"], status["last_success"]) == ("failed", last_success)
    assert message in status["message"]
    assert message in node.sh("mirrorctl log debian")
    assert published(node) == before
    assert peer.version_seen_by("apt") == version - 1

    syncs.run("debian")
    assert peer.version_seen_by("apt") == version


def test_a_large_deletion_needs_consent_each_time(node, peer, syncs):
    for _ in range(2):
        peer.sh("cd /srv/upstream/names && mkdir many && cd many && seq 500 | xargs touch")
        syncs.run("names")
        peer.sh("rm -r /srv/upstream/names/many")
        assert "--accept-deletions" in node.play("sync", ok=False, sync_names="names").output
        assert node.get("/names/many/500").status == 200
        node.play("sync", sync_names="names", sync_accept_deletions=True)
        assert node.get("/names/many/500").status == 404


def test_a_busy_upstream_is_tried_again_unasked(node, peer, syncs):
    peer.sh("echo later >/srv/upstream/names/after-the-wait")
    peer.sh("echo 'max connections = -1' | cat - /etc/rsyncd.conf >/tmp/busy")
    peer.sh("cp /etc/rsyncd.conf /tmp/free; cp /tmp/busy /etc/rsyncd.conf")
    said = syncs.run("names", ok=False)
    peer.sh("cp /tmp/free /etc/rsyncd.conf")
    assert "max connections" in said
    syncs.wait_until("names", "ok", "Fetched 1 file")


def test_the_deep_check_repairs_by_hand_and_from_its_timer(node, syncs):
    package = node.sh("ls -t /srv/mirror/debian/pool/main/one* | head -1")
    right = node.sh(f"sha256sum {package}")
    overwrite = f"printf XXXX | dd of={package} bs=1 seek=2000 conv=notrunc"
    damage = f"touch -r {package} /tmp/t; {overwrite}; touch -r /tmp/t {package}"
    node.sh(damage)
    assert node.lab.ssh("mirrorctl check --deep debian", check=False).returncode == 1
    assert syncs.status("debian")["state"] == "damaged"
    assert "debian is damaged" in node.play("verify").output
    node.sh("mirrorctl check --repair debian")
    assert (node.sh(f"sha256sum {package}"), syncs.status("debian")["state"]) == (right, "ok")
    node.sh(f"{damage}; rm /var/lib/mirror/sync/debian/check.json; systemctl start mirror-check")
    wait_for(lambda: node.sh(f"sha256sum {package}") == right, "the repair", 60)
    syncs.wait_until("debian", "ok")
