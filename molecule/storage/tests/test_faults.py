"""Disks that go, and promise 5: a missing volume is never served as an empty tree."""

import hashlib
import random

import pytest
from lab import http
from lab.demo import DISKS
from lab.shell import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.spoils_hosts]

MDADM_CONF = "/etc/mdadm/mdadm.conf"
BIG = hashlib.sha256(random.Random("big.iso").randbytes(48 << 20)).hexdigest()


@pytest.fixture(scope="module", autouse=True)
def _big(node):
    node.put_random("big.iso", 48)


def serves_from_disk(node):
    node.drop_caches()
    return node.digest("/big.iso") == BIG


def wait_for_whole_array(node):
    wait_for(lambda: "[UUU]" in node.sh("cat /proc/mdstat"), "the array to rebuild", 600)


def test_a_boot_without_the_volume_serves_nothing_and_recovers_unaided(node):
    node.lab.reboot([])
    wait_for(lambda: not node.sh("systemctl list-jobs --no-legend"), "the mount to time out", 300)
    assert http.status(node.url, "/") is None
    assert "which is not a block device" in node.play("site", ok=False).output
    for disk in ("ssd1", "d4", "d1", "d2", "d3"):
        node.lab.plug(disk)
    node.wait_until_serving()
    assert serves_from_disk(node)


def test_unmounting_the_volume_stops_the_server_and_mounting_it_starts_it(node):
    node.sh("umount --lazy /srv/mirror")
    wait_for(lambda: http.status(node.url, "/") is None, "the server to stop", 60)
    node.sh("mount /srv/mirror")
    node.wait_until_serving()
    assert node.digest("/big.iso") == BIG


def test_with_the_cache_disk_pulled_files_are_still_served(node):
    assert serves_from_disk(node)  # which fills the cache
    node.lab.pull("ssd1")
    assert serves_from_disk(node)
    digest = node.put_random("written-without-cache", 2)
    node.drop_caches()
    assert node.digest("/written-without-cache") == digest


def test_with_members_pulled_the_spare_takes_over_and_files_are_still_served(node):
    node.sh("install /dev/stdin /usr/sbin/sendmail", stdin=b"#!/bin/sh\ncat >>/var/mail/sent\n")
    node.sh(f"sed -i.old 's/^MAILADDR.*/MAILADDR ops@example.org/' {MDADM_CONF} && systemctl restart mdmonitor")
    wait_for_whole_array(node)
    node.lab.pull("d1")
    assert serves_from_disk(node)
    wait_for(lambda: node.succeeds("grep 'To: ops@example.org' /var/mail/sent"), "mail to MAILADDR", 120)
    node.sh(f"mv {MDADM_CONF}.old {MDADM_CONF}")  # or verify would find the initramfs out of date
    wait_for_whole_array(node)
    node.lab.pull("d2")
    assert serves_from_disk(node)


def test_a_reboot_with_a_member_and_the_cache_missing_is_only_a_warning(node):
    node.lab.reboot(["d4", "d3"])
    node.wait_until_serving()
    assert serves_from_disk(node)
    output = node.play("verify").output
    assert "lacks 1 of its 3 members" in output
    assert "Files are served without the cache" in output


def test_site_adds_a_replacement_member_and_cache(node):
    for disk in ("d1", "ssd1"):
        node.lab.disk_file(disk).unlink()
        node.lab.make_disk(disk, DISKS[disk])
        node.lab.plug(disk)
    node.play("site", "--tags", "raid,cache_disk")
    wait_for_whole_array(node)
    assert node.sh("cat /sys/block/bcache0/bcache/state") == "clean"
    assert serves_from_disk(node)


def test_disks_that_have_grown_under_the_cache_wait_for_a_reboot(node):
    for disk in ("d1", "d3", "d4"):
        node.lab.grow(disk, 700 << 20)
    node.sh("mdadm --grow /dev/md/*msmith-* --size=max --assume-clean")
    assert "Reboot the node, then run site, which grows the filesystem" in node.says("plan")


def test_a_cache_disk_that_dies_while_the_power_is_off_does_not_hold_up_the_volume(node):
    node.lab.reboot(["d1", "d3", "d4"])
    node.wait_until_serving()
    assert serves_from_disk(node)


def test_after_that_reboot_site_grows_the_filesystem(node):
    node.play("site", "--tags=filesystem")
    assert int(node.sh("df --block-size=1M --output=size /srv/mirror | tail -1")) > 1250
    assert serves_from_disk(node)
