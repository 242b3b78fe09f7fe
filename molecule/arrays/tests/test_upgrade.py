"""Arrays and volumes that the first release made open unchanged."""

import pytest
from lab import releases
from lab.disks import by_id
from lab.playbook import mitogen, play

pytestmark = pytest.mark.builds_own_host

DISKS = {**dict.fromkeys(("a1", "a2", "a3"), "340M"), "b1": "64M", "b2": "64M", "ssd1": "1G"}
SETTINGS = {
    "mirror_volumes": [
        {"disks": list(map(by_id, ("a1", "a2", "a3")))},
        {"path": "/srv/mirror/second", "disks": [by_id("b1"), by_id("b2")], "filesystem": "ext4"},
    ],
    "mirror_cache_disks": [by_id("ssd1")],
    "mirror_cache_mode": "block",
}
TAGS = "--tags=raid,cache_disk,filesystem"
FILES = "/srv/mirror/file /srv/mirror/second/file"
STORED = f"blkid -c /dev/null | cut -d' ' -f2- | sort; cat /etc/fstab /var/lib/mirror/disks.json; sha256sum {FILES}"


def test_every_file_label_and_fstab_line_stays(node, tmp_path):
    node.lab.create(node.lab.state["release"], DISKS)
    node.sh("udevadm settle; rm -rf /dev/disk/by-path/*-part")  # That release fails on such a directory.
    old = {**releases.install(releases.FIRST, tmp_path), **mitogen()}
    built = play("mirrorsmith.node.site", [node.inventory], SETTINGS, TAGS, env=old)
    assert built.ok, built.output[-2000:]
    node.sh(f"head -c 4M /dev/urandom | tee {FILES} >/dev/null; mdadm --wait /dev/md/*; sync")
    before = node.sh(STORED)

    node.play("site", TAGS, **SETTINGS)
    node.lab.reboot(list(DISKS))
    node.sh("systemctl start srv-mirror-second.mount")
    assert node.play("site", TAGS, **SETTINGS).changed == 0
    assert node.sh(STORED) == before
