"""Volumes that shut down, fill up, or are the operator's own. Each cure that is printed is run."""

import pytest
from lab import http
from lab.shell import wait_for

THEIRS = "/srv/mirror/theirs"


@pytest.fixture(scope="module")
def digests(node):
    return {path: node.put_random(f"{path}/file", 1) for path in ("raid10", "hardware")}


def wait_until_down(node):
    wait_for(lambda: http.status(node.url, "/") is None, "the server to stop", 60)


@pytest.mark.parametrize("volume", ["raid10", "hardware"], ids=["ext4", "xfs"])
def test_a_filesystem_that_has_shut_down_fails_the_health_url_and_is_named_with_its_cure(node, digests, volume):
    node.wait_for_health(200)
    node.sh(f"cat /srv/mirror/{volume}/file >/dev/null; sync; xfs_io -x -c shutdown /srv/mirror/{volume}")
    wait_for(lambda: http.status(node.url, "/.mirror/health") != 200, "the health URL to fail", 60)
    said = node.says("verify", ok=False)
    assert f"/srv/mirror/{volume} is mounted, but can't be read" in said
    assert "Traceback" not in said
    node.follow(said)
    node.wait_for_health(200)
    assert node.digest(f"/{volume}/file") == digests[volume]


def test_after_an_unmount_and_a_mount_in_one_breath_the_node_is_healthy_again(node, digests):
    for _ in range(2):
        node.sh("umount --lazy /srv/mirror/raid10; mount /srv/mirror/raid10; sleep 10")
        node.wait_for_health(200)
        assert node.digest("/raid10/file") == digests["raid10"]


def test_a_full_volume_is_named(node):
    node.sh("cat /dev/zero >/srv/mirror/raid1/filler; true")
    said = node.says("verify")
    node.sh("rm /srv/mirror/raid1/filler")
    assert "Warning /srv/mirror/raid1 is full" in said


def test_a_mount_that_is_not_in_the_fstab_is_waited_for_like_one_of_ours(node):
    """As ZFS mounts its datasets."""
    settings = {"mirror_required_mounts": THEIRS, "mirror_allow_restart": True}
    mount = f"mount -t tmpfs pool {THEIRS} && echo theirs >{THEIRS}/file"
    node.sh(f"mkdir -p {THEIRS}")
    assert f"names {THEIRS}, where nothing is mounted" in node.says("site", ok=False, **settings)
    node.sh(mount)
    node.play("site", "--tags", f"filesystem,{node.server}", **settings)
    assert node.get("/theirs/file").body == b"theirs\n"

    node.sh(f"umount {THEIRS}")
    wait_until_down(node)
    # As at a boot without it.
    node.sh(f"systemctl daemon-reload; systemctl start {node.unit}; true")
    assert http.status(node.url, "/") is None
    assert node.sh(f"findmnt {THEIRS}; ls -A {THEIRS}") == ""
    node.sh(mount)
    node.wait_for_health(200)
    assert node.get("/theirs/file").body == b"theirs\n"
