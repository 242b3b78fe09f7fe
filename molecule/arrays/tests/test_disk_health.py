"""SMART, on QEMU's NVMe and ATA disks. Its SCSI and virtio disks have none."""

import json
import re

UNRELIABLE = 1 << 2


def metrics(node):
    return node.sh("systemctl start mirror-disks && curl -s 'localhost:9100/metrics?collect\\[\\]=textfile'")


def failing(node):
    return dict(re.findall(r'^mirror_disk_failing\{.*serial="([^"]+)".*} (\d)$', metrics(node), re.M))


def test_each_disk_is_listed_once_and_one_with_no_smart_is_no_error(node):
    disks = json.loads(node.sh("mirrorctl disks --json"))["disks"]
    assert {disk["serial"] for disk in disks if disk["has_smart"]} == {"ata4", "nvme1", "nvme2-4k"}
    assert [disk["serial"] for disk in disks].count("sas3") == 1
    assert failing(node) == {"ata4": "0", "nvme1": "0", "nvme2-4k": "0"}


def test_a_failing_disk_is_named_by_its_serial_number(node):
    node.lab.raise_critical_warning("nvme1", UNRELIABLE)
    try:
        said = node.says("verify")
        assert failing(node) == {"ata4": "0", "nvme1": "1", "nvme2-4k": "0"}
        assert re.search(r"nvme1 .* failing: it is no longer reliable", node.sh("mirrorctl disks"))
    finally:
        node.lab.raise_critical_warning("nvme1", 0)
    assert re.search(r"Warning The disk with serial number nvme1 \(.*?\) is failing: it is no longer reliable", said)
    assert re.search(r"Note These disks have no SMART.* vda", said)


def test_a_self_test_reaches_the_disk(node):
    log = "smartctl --log=selftest /dev/disk/by-id/ata-QEMU_HARDDISK_ata4 | grep -c '^# ' || true"
    before = int(node.sh(log))
    node.sh("mdadm --wait /dev/md/*; systemctl start mirror-self-tests")
    assert int(node.sh(log)) == before + 1
