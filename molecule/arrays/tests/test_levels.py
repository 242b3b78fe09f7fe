"""Each RAID level and filesystem, and the HTTP cache, read back from the live host."""

import re

import pytest
from lab.disks import by_id


@pytest.mark.parametrize(
    ("disk", "level"), [("a1", "raid6"), ("b1-4k", "raid0"), ("c1", "raid1"), ("e1", "raid10"), ("nvme1", "raid0")]
)
def test_the_raid_level(node, disk, level):
    assert node.sh(f"cat /sys/block/$(basename $(realpath {by_id(disk)}))/holders/*/md/level") == level


@pytest.mark.parametrize(
    ("path", "kind", "stripe"),
    [("", "ext4", 32), ("/raid0", "ext4", 512), ("/raid1", "ext3", 0), ("/raid10", "ext4", 512)],
)
def test_an_ext_filesystem(node, host, path, kind, stripe):
    mount = host.mount_point(f"/srv/mirror{path}")
    assert mount.filesystem == kind
    assert "noatime" in mount.options
    fields = dict(re.findall(r"^([\w ]+):\s+(.*)$", node.sh(f"dumpe2fs -h {mount.device}"), re.M))
    assert "dir_index" in fields["Filesystem features"]
    assert (fields["Block size"], int(fields.get("RAID stripe width", 0))) == ("4096", stripe)
    assert ("Journal UUID" in fields) == (kind == "ext3")
    digest = node.put_random(f"{path}/file", 1)
    assert node.digest(f"{path}/file") == digest
    assert "lost+found" not in node.get(f"{path}/").body.decode()


def test_hardware_raid_geometry_and_a_cache_ready_volume(host):
    options = host.mount_point("/srv/mirror/hardware").options
    assert {"noatime", "sunit=512", "swidth=2048", "logbsize=256k"} <= set(options)
    assert host.mount_point("/srv/mirror/raid0").device == "/dev/bcache0"
    assert host.file("/sys/block/bcache0/bcache/state").contains("no cache")


def test_a_large_file_is_a_mod_cache_disk_hit(node):
    digest = node.put_random("hardware/big.iso", 40)
    assert len(node.get("/hardware/big.iso", Range="bytes=0-9").body) == 10  # on a miss
    assert node.digest("/hardware/big.iso") == digest
    node.drop_caches()
    volume, cache = node.mib_read("h1"), node.mib_read("nvme1", "nvme2-4k")
    assert node.digest("/hardware/big.iso") == digest
    assert node.mib_read("nvme1", "nvme2-4k") - cache > 39
    assert node.mib_read("h1") - volume < 2
    assert node.get("/hardware/big.iso").headers["X-Cache"].startswith(("HIT", "REVALIDATE"))


def test_the_cache_never_serves_a_replaced_or_deleted_file(node):
    for content in (b"old" * 1000, b"new" * 1000):
        node.put("a.deb", content, minutes_old=content[0])
        assert [node.get("/a.deb").body for _ in range(3)] == [content] * 3
    node.sh("rm /srv/mirror/a.deb")
    assert node.get("/a.deb").status == 404


def test_a_full_cache_still_serves_and_its_cleaner_runs(node):
    digest = node.put_random("hardware/other.iso", 20)
    node.sh("cd /var/cache/mirror/http; fallocate -l $(($(df -B1 --output=avail . | tail -1) - 5000000)) filler")
    assert [node.digest("/hardware/other.iso") for _ in range(2)] == [digest] * 2
    node.sh("rm /var/cache/mirror/http/filler; systemctl start mirror-htcacheclean.service")


def test_a_block_cache_on_plain_volumes_is_refused_with_the_options(node):
    output = node.play("site", ok=False, mirror_cache_mode="block").output
    assert "/srv/mirror/hardware is a plain volume" in output
    assert "mirror_cache_mode: http" in output
