"""A disk that comes back is judged before it is written. This builds a RAID-1 on a new VM."""

import hashlib
import re

import pytest
from lab.disks import by_id
from lab.shell import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.builds_own_host]

SETTINGS = {
    "mirror_data_disks": [by_id("sas1"), by_id("sas2")],
    "mirror_data_spares": [],
    "mirror_cache_disks": [],
    "mirror_data_filesystem": "ext4",
}


@pytest.fixture(scope="module")
def pair(node, member):
    node.lab.create(node.lab.state["release"], {"sas1": "64M", "sas2": "64M"})
    return member(node.lab)


def build(pair, ok=True, **variables):
    output = pair.play("site", "--tags=raid,filesystem", ok=ok, **{**SETTINGS, **variables}).output
    return " ".join(output.split())


def is_whole(pair):
    return "[UU]" in pair.sh("cat /proc/mdstat")


def token(output):
    return re.search(r"add (\S+) to mirror_wipe", output)[1]


def restart_on(pair, disk):
    """Stop the array, and start it from one disk."""
    pair.sh("umount /srv/mirror; udevadm settle; mdadm --stop --scan; udevadm settle")
    pair.sh(f"mdadm --assemble --run /dev/md/msmith-44ddf {by_id(disk)} && udevadm settle")
    pair.sh("systemctl start srv-mirror.mount")


def test_two_paths_to_one_disk_are_no_raid_1(pair):
    with pair.lab.second_path("sas1") as paths:
        assert "two paths to the same disk" in build(pair, ok=False, mirror_data_disks=paths)


def test_a_second_path_to_a_live_member_is_that_member(pair):
    build(pair)
    wait_for(lambda: is_whole(pair), "the array")
    with pair.lab.second_path("sas1") as (_live, second):
        build(pair, mirror_data_disks=[second, by_id("sas2")])
        assert len(pair.sh("ls -d /sys/block/md*/md/dev-*").split()) == 2
        assert is_whole(pair)


def test_a_member_that_was_only_unplugged_goes_back_unasked(pair):
    pair.lab.pull("sas2")
    pair.sh("echo meanwhile >/srv/mirror/file && sync")
    pair.lab.plug("sas2")
    build(pair)
    wait_for(lambda: is_whole(pair), "the rebuild")


def test_a_member_that_md_failed_is_named_after_a_reboot_and_added_only_with_consent(pair):
    pair.sh(f"mdadm --manage /dev/md/*msmith-* --fail {by_id('sas2')}; echo later >/srv/mirror/file; sync")
    pair.lab.reboot(["sas1", "sas2"])
    assert "once failed in the array" in build(pair)
    # md takes it back by itself if it is hardly behind. Either way, it is out after this.
    pair.sh(f"mdadm --wait /dev/md/*msmith-*; mdadm /dev/md/*msmith-* --fail {by_id('sas2')}; sleep 1")
    pair.sh("mdadm /dev/md/*msmith-* --remove failed; udevadm settle")
    output = build(pair)
    assert "once failed in the array of /srv/mirror, and is left out" in output
    assert not is_whole(pair)
    build(pair, mirror_wipe=token(output))
    wait_for(lambda: is_whole(pair), "the rebuild")


def test_the_other_half_of_a_split_array_is_overwritten_only_with_consent(pair):
    restart_on(pair, "sas2")
    pair.sh("echo only-here >/srv/mirror/newer && sync")
    restart_on(pair, "sas1")
    pair.sh("for n in $(seq 8); do echo $n >/srv/mirror/file; sync; sleep 0.5; done")
    before = hashlib.sha256(pair.lab.disk_file("sas2").read_bytes()).digest()
    output = build(pair, ok=False)
    assert hashlib.sha256(pair.lab.disk_file("sas2").read_bytes()).digest() == before
    loop = pair.sh(re.search(r"on the node: (losetup .*? /dev/sd\w+)\.", output)[1])
    assert pair.sh(f"mount -o ro,norecovery {loop} /mnt && cat /mnt/newer && umount /mnt") == "only-here"
    pair.sh(f"losetup --detach {loop}; udevadm settle")
    build(pair, mirror_wipe=token(output))
    wait_for(lambda: is_whole(pair), "the rebuild")
