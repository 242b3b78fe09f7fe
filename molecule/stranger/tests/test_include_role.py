"""The same roles by include_role, for a second volume beside the first."""

import pytest
from lab.disks import by_id

pytestmark = pytest.mark.spoils_hosts


def test_each_role_does_its_job(node, host):
    node.sh("umount /mnt/data; ip link add bond0.101 type veth; echo 10.0.2.15 files.test files >>/etc/hosts")
    volumes = [{"path": "/archive", "disks": [by_id("e1"), by_id("e2")], "raid": 0, "filesystem": "ext4"}]
    uses = [
        ("raid", {"raid_volumes": volumes}),
        ("cache_disk", {"cache_disk_volumes": volumes, "cache_disk_disks": by_id("ssd1")}),
        ("filesystem", {"filesystem_volumes": volumes}),
        ("sysctl", {"sysctl_root": "/archive", "sysctl_overrides": {"net.ipv4.conf.bond0.101.rp_filter": 1}}),
        ("limits", {"limits_open_files": "unlimited", "limits_logins": "nobody"}),
        (
            "nfs_server",
            {"nfs_server_root": "/archive", "nfs_server_address": "10.0.2.15", "nfs_server_readers": "files"},
        ),
        ("nfs_client", {"nfs_client_server": "files", "nfs_client_export": "/archive", "nfs_client_root": "/mnt/old"}),
    ]
    node.include(*uses)
    assert node.sh("echo old >/archive/file; cat /mnt/old/file") == "old"
    assert node.sh("cat /sys/block/bcache?/bcache/state").split() == ["clean", "clean"]
    assert ("raid0" in node.sh("cat /proc/mdstat"), host.mount_point("/data").exists) == (True, True)
    assert node.sh("cat /proc/sys/net/ipv4/conf/bond0.101/rp_filter") == "1"
    assert node.sh("runuser -u nobody -- sh -c 'ulimit -Hn'") == "1048576"
    assert node.include(*uses).changed == 0
