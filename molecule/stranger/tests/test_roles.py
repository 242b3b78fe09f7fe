"""What the playbook built, read back by other means than the collection's own."""

import pytest
from lab.scenarios import STRANGERS_DISKS
from lab.shell import wait_for


def test_the_volume_is_a_cached_raid_1_and_is_read_over_nfs(node, host):
    mount = host.mount_point("/data")
    assert (mount.device, mount.filesystem) == ("/dev/bcache0", "ext4")
    assert "raid1" in node.sh("cat /proc/mdstat")
    assert node.sh("cat /sys/block/bcache0/bcache/state") == "clean"
    assert node.sh("echo hello >/data/file; cat /mnt/data/file") == "hello"
    assert (host.mount_point("/mnt/data").filesystem, node.succeeds("touch /mnt/data/new")) == ("nfs4", False)


def test_the_kernel_has_each_value_in_its_own_spelling(node):
    keys = "net.ipv4.ip_local_reserved_ports net.ipv4.conf.lo.log_martians vm.dirty_ratio"
    assert node.sh(f"sysctl -n {keys}").split() == ["8080-8081,9100", "1", "17"]


@pytest.mark.slow
def test_all_of_it_comes_back_after_a_reboot(node):
    node.sh("echo kept >/data/kept")
    node.lab.reboot(list(STRANGERS_DISKS)[::-1])
    wait_for(lambda: node.succeeds("grep kept /mnt/data/kept"), "the NFS mount", 400)
    assert node.play(node.own_playbook).changed == 0
