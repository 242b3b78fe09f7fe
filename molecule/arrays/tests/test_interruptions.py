"""A RAID-5 under bcache: a build that was stopped, a slow rebuild, a member that dies while the node is off."""

import re

import pytest
from lab import http
from lab.disks import by_id
from lab.shell import wait_for

pytestmark = pytest.mark.builds_own_host

MEMBERS = ["m1", "m2", "m3"]
SETTINGS = {
    "mirror_volumes": [{"disks": list(map(by_id, MEMBERS))}],
    "mirror_cache_disks": [by_id("ssd1")],
    "mirror_cache_mode": "block",
    "mirror_monitoring": False,
}
ARRAY = "/dev/md/*msmith-*"
MD = f"/sys/block/$(basename $(realpath {ARRAY}))/md"


@pytest.fixture(scope="module", autouse=True)
def _bare(node):
    node.lab.create(node.lab.state["release"], {**dict.fromkeys(MEMBERS, "340M"), "ssd1": "1G"})


def build(node, tags="raid,cache_disk,filesystem", **options):
    return node.says("site", f"--tags={tags}", **{**SETTINGS, **options})


def stop_after(node, program, when, then=""):
    """Stand in for a program, which is run, and then kills the step that ran it."""
    script = f'#!/bin/sh\n/usr/sbin/{program} "$@" || exit\ncase "$*" in {when}) {then}\nrm "$0"; exit 1 ;; esac\n'
    node.sh(f"install /dev/stdin /usr/local/sbin/{program}", stdin=script.encode())


def wait_until_whole(node):
    wait_for(lambda: node.succeeds("grep -F '[UUU]' /proc/mdstat"), "the array", 400)


def is_served_whole(node):
    node.drop_caches()
    return node.sh("curl -sf localhost/file | sha256sum") == node.sh("cat /root/digest")


def test_a_build_that_stopped_before_bcaches_label_is_finished(node):
    stop_after(node, "make-bcache", "--bdev*")
    assert "make-bcache" in build(node, ok=False)
    assert "finish making /srv/mirror ready for a block cache" in node.says("plan", **SETTINGS)


def test_a_build_that_stopped_inside_mkfs_offers_a_token(node):
    # mkfs.xfs clears this flag last.
    stop_after(node, "mkfs.xfs", "*", "xfs_db -x -c 'sb 0' -c 'write inprogress 1' /dev/bcache0")
    assert "mkfs.xfs" in build(node, ok=False)
    said = build(node, ok=False)
    assert "an xfs that mkfs did not finish" in said
    build(node, f"raid,cache_disk,filesystem,disk_health,{node.server}", mirror_wipe=re.findall(r"add (\S+) to", said))
    node.sh("head -c 8M /dev/urandom | tee /srv/mirror/file | sha256sum >/root/digest; sync")
    assert is_served_whole(node)


def test_a_member_that_dies_while_the_node_is_off_does_not_keep_it_down(node):
    wait_until_whole(node)
    node.lab.reboot(["ssd1", "m1", "m2"])
    node.wait_until_serving()
    assert is_served_whole(node)
    node.wait_for_health(200)


def test_a_rebuild_has_a_floor_and_its_progress_is_shown(node):
    node.lab.disk_file("m3").unlink()
    node.lab.make_disk("m3", "340M")
    assert node.sh(f"cat {MD}/sync_speed_min") == "51200 (local)"
    assert int(node.sh(f"cat {MD}/stripe_cache_size")) > 256
    # md goes by its floor before its ceiling, so both are lowered to have something to watch.
    slow = {"raid_rebuild_speed": "200 KiB/s"}
    node.sh(f"echo 200 >{MD}/sync_speed_max")
    build(node, "raid", **slow)
    node.lab.plug("m3")
    build(node, "raid", **slow)
    assert re.search(r"It is being rebuilt: \d+% done, about \d+ min left", node.says("plan", **SETTINGS, **slow))
    metrics = node.sh("systemctl start mirror-disks; cat /var/lib/prometheus/node-exporter/mirror-disks.prom")
    assert re.search(r'^mirror_array_work_left_seconds\{.*work="rebuild"} [1-9]\d\d', metrics, re.M)
    build(node, "raid")  # The ceiling stays, and would make it last half an hour.
    wait_until_whole(node)
    node.sh(f"echo system >{MD}/sync_speed_max")


def test_an_array_that_fails_under_bcache_is_unhealthy_until_the_command_shown_saves_it(node):
    for disk in MEMBERS[1:]:
        node.lab.pull(disk)
    wait_for(lambda: http.status(node.url, "/.mirror/health") != 200, "the health URL to fail", 60)
    for disk in MEMBERS[1:]:
        node.lab.plug(disk)
    said = build(node, ok=False)
    assert "Erase no disk" in said
    node.follow(said)
    build(node)
    node.wait_for_health(200)
    assert is_served_whole(node)
