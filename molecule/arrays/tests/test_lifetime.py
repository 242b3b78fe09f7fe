"""Growing, a cache that comes and goes, and a reinstall."""

import re

import pytest
from lab.arrays import DISKS
from lab.disks import by_id

pytestmark = pytest.mark.spoils_hosts

VOLUMES = ("", "/raid0", "/raid1", "/raid10")


@pytest.fixture(scope="module")
def digests(node):
    return {path: node.put_random(f"{path}/file", 1) for path in VOLUMES}


def mib(node, path):
    return int(node.sh(f"df -BM --output=size {path} | tail -1").rstrip("M"))


def test_filesystems_grow_with_their_devices(node):
    before = mib(node, "/srv/mirror/hardware"), mib(node, "/srv/mirror/raid1")
    for disk, size in (("h1", 840), ("c1", 200), ("virtio2", 200)):
        node.lab.grow(disk, size << 20)
    node.sh("mdadm --grow $(findmnt -no SOURCE /srv/mirror/raid1) --size=max")
    node.play("site", "--tags", "filesystem")
    assert mib(node, "/srv/mirror/hardware") > before[0] + 150
    assert mib(node, "/srv/mirror/raid1") > before[1] + 100


def test_a_cache_is_added_to_a_ready_volume_and_removing_it_only_detaches_it(node, digests):
    node.lab.make_disk("ssd3", "512M")
    node.lab.plug("ssd3")
    settings = {
        "mirror_volumes": [
            {"path": "/srv/mirror/raid0", "disks": [by_id("b1-4k"), by_id("b2-4k")], "filesystem": "ext4"}
        ],
        "mirror_cache_mode": "block",
    }
    for disks, state in (([by_id("ssd3")], "clean"), ([], "no cache")):
        node.play("site", "--tags", "cache_disk", mirror_cache_disks=disks, **settings)
        assert node.sh("cat /sys/block/bcache0/bcache/state") == state
        node.drop_caches()
        assert node.digest("/raid0/file") == digests["/raid0"]


def test_another_array_is_left_alone_and_erased_only_with_consent_for_every_member(node, host):
    for disk in ("x1", "x2"):
        node.lab.make_disk(disk, "64M")
        node.lab.plug(disk)
    names = node.sh(f"realpath {by_id('x1')} {by_id('x2')}").split()
    node.sh(f"mdadm --create /dev/md/theirs --run -l1 -n2 -e1.2 --bitmap=none --assume-clean {' '.join(names)}")
    node.sh("udevadm settle")
    settings = {
        "mirror_volumes": [{"path": "/srv/mirror/x", "disks": names, "raid": 0, "filesystem": "ext4"}],
        "mirror_cache_disks": [],
    }
    recorded = node.sh("mdadm --detail --brief /dev/md/theirs | tee -a /etc/mdadm/mdadm.conf")
    node.play("site", "--tags", "raid")
    assert node.sh("mdadm --detail --brief /dev/md/theirs") == recorded
    assert recorded in node.sh("cat /etc/mdadm/mdadm.conf")

    tokens = sorted(set(re.findall(r"add (\S+) to mirror_wipe", node.play("plan", ok=False, **settings).output)))
    assert "which is not to be erased" in node.play("site", ok=False, mirror_wipe=tokens[0], **settings).output
    node.play("site", "--tags", "raid", mirror_wipe=tokens, **settings)
    assert host.file("/etc/mdadm/mdadm.conf").content_string.count("/dev/md/msmith-") == 6


def test_a_live_member_that_left_the_inventory_is_named(node):
    volumes = [{"path": "/srv/mirror/raid10", "disks": list(map(by_id, ("e1", "e2", "e3"))), "filesystem": "ext4"}]
    said = node.says("plan", mirror_volumes=volumes, mirror_cache_disks=[])
    assert re.search(r"_e4-4k \(\w+\) is in the array of /srv/mirror/raid10, but not in the inventory", said)


def test_an_adopted_filesystem_is_mounted_once_and_its_old_line_is_kept_as_a_comment(node):
    node.lab.make_disk("old", "64M")
    node.lab.plug("old")
    uuid = node.sh(f"mkfs.ext4 -q -L old {by_id('old')} && udevadm settle && blkid -s UUID -o value {by_id('old')}")
    node.sh("echo LABEL=old /mnt ext4 defaults 0 2 >>/etc/fstab")
    volumes = [{"path": "/srv/mirror/old", "disks": [by_id("old")], "filesystem": "ext4"}]
    node.play("site", "--tags=filesystem", mirror_volumes=volumes, mirror_cache_disks=[], mirror_adopt=uuid)
    assert node.sh(f"findmnt --fstab --evaluate -no TARGET --source {by_id('old')}") == "/srv/mirror/old"
    assert node.succeeds("grep '^#.*LABEL=old /mnt' /etc/fstab")


def test_after_a_reinstall_stopped_arrays_are_adopted_whole(node, digests):
    node.lab.power_off()
    node.lab.install_system()
    node.lab.boot(sorted(DISKS, reverse=True))
    node.sh("udevadm settle; echo 1 >/sys/block/bcache0/bcache/stop; sleep 3; mdadm --stop --scan")
    assert "active" not in node.sh("cat /proc/mdstat")
    node.play("site")
    assert {path: node.digest(f"{path}/file") for path in VOLUMES} == digests


def test_every_volume_comes_back_after_a_reboot(node, digests):
    node.lab.reboot(list(DISKS))
    node.wait_until_serving()
    assert {path: node.digest(f"{path}/file") for path in VOLUMES} == digests
    assert "Warning" not in node.play("verify").output
