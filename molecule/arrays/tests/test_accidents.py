"""A RAID-6 loses too many members, and gets disks that are not like its own. Each refusal's command is run."""

import pytest
from lab.disks import by_id
from lab.shell import wait_for

pytestmark = pytest.mark.builds_own_host

MEMBERS = ["m1", "m2", "m3", "m4"]


@pytest.fixture(scope="module", autouse=True)
def digest(node):
    node.lab.create(node.lab.state["release"], dict.fromkeys(MEMBERS, "340M"))
    build(node)
    wait_until_whole(node)
    return node.sh("head -c 8M /dev/urandom | tee /srv/mirror/file | sha256sum; sync")


def build(node, members=MEMBERS, ok=True):
    settings = {"mirror_volumes": [{"disks": list(map(by_id, members))}], "mirror_cache_disks": []}
    output = node.play("site", "--tags=raid,filesystem", ok=ok, **settings, mirror_web_server="lighttpd").output
    return " ".join(output.split())


def wait_until_whole(node):
    node.sh("sysctl dev.raid.speed_limit_min=200000")
    wait_for(lambda: node.succeeds("grep -F '[UUUU]' /proc/mdstat && ! grep resync /proc/mdstat"), "the array", 400)


def on_the_disks(node):
    node.drop_caches()
    return node.sh("sha256sum </srv/mirror/file")


def follow(node, refusal):
    assert "mirror_wipe" not in refusal
    node.follow(refusal)


def replace(node, old, new, size):
    node.sh(f"mdadm /dev/md/*msmith-* --fail {by_id(old)}; sleep 2; mdadm /dev/md/*msmith-* --remove failed")
    node.lab.pull(old)
    node.lab.make_disk(new, size)
    node.lab.plug(new)


def test_three_of_four_members_drop_out_and_return_and_every_file_is_saved(node, digest):
    for disk in MEMBERS[1:]:
        node.lab.pull(disk)
    node.sh("echo lost >/srv/mirror/later; sync; true")
    for disk in MEMBERS[1:]:
        node.lab.plug(disk)
    refusal = build(node, ok=False)
    assert "has stopped working. Erase no disk" in refusal
    follow(node, refusal)
    build(node)
    assert on_the_disks(node) == digest
    wait_until_whole(node)


def test_a_disk_that_is_a_little_smaller_or_has_larger_sectors_fits_and_one_that_is_too_small_is_refused(node, digest):
    replace(node, "m4", "small", "335M")
    assert "Name a larger disk" in build(node, [*MEMBERS[:3], "small"], ok=False)
    node.lab.make_disk("new4k", "338M")
    node.lab.plug("new4k")
    build(node, [*MEMBERS[:3], "new4k"])
    wait_until_whole(node)
    node.sh("umount /srv/mirror && mount /srv/mirror")
    assert on_the_disks(node) == digest


def test_a_degraded_array_that_lost_its_power_in_mid_write_is_started_by_the_command_shown(node, digest):
    node.lab.pull("new4k")
    node.sh("sync; echo 9999 >$(echo /sys/block/md*/md/safe_mode_delay); echo more >/srv/mirror/more; sync")
    node.lab.cut_power()
    node.lab.boot(MEMBERS[:3])
    refusal = build(node, MEMBERS[:3], ok=False)
    assert "after a power cut" in refusal
    follow(node, refusal)
    build(node, MEMBERS[:3])
    assert on_the_disks(node) == digest
