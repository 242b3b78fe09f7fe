"""From blank disks to a download: Debian's installer with our preseed file, then discover and site."""

import re

import pytest
import yaml
from lab.disks import by_id
from lab.installer.machine import DISKS, SYSTEM_DISKS, firmware
from lab.shell import PROJECT, wait_for

pytestmark = pytest.mark.builds_own_host

DATA_DISKS = [name for name in DISKS if name not in SYSTEM_DISKS]


def boot_with(node, system_disks):
    node.lab.power_off()
    node.lab.boot([*DATA_DISKS, *system_disks])
    assert node.lab.ssh("systemctl is-system-running --wait", check=False).stdout.strip() in (b"running", b"degraded")
    node.wait_until_serving()


def whole_arrays(node):
    return node.sh("cat /proc/mdstat").count("[UU]")


def runbook(**values):
    section = (PROJECT / "docs/runbooks.md").read_text().partition("## Replace a system disk")[2]
    commands = re.findall(r"```sh\n(.*?)```", section, re.S)[0]
    for name, value in values.items():
        commands = re.sub(rf"^{name}=.*", f"{name}={value}", commands, flags=re.M)
    return commands.encode()


def test_the_installer_mirrors_the_system_and_writes_to_no_other_disk(node):
    assert node.succeeds("test -d /sys/firmware/efi") == (firmware() == "uefi")
    assert node.sh("findmnt -no SOURCE /; findmnt -no SOURCE /boot/efi").split() == ["/dev/md0", "/dev/md1"]
    assert whole_arrays(node) == 2
    for name in DATA_DISKS:
        assert node.lab.disk_file(name).stat().st_blocks == 0


@pytest.fixture(scope="module")
def digest(node):
    node.inventory, found = node.lab.inventory, node.lab.directory / "discovered.yml"
    node.play("discover", discover_inventory=str(found))
    node.inventory = found
    node.play("site", f"--inventory={node.lab.inventory}")
    return node.put_random("image.iso", 4)


def test_discover_and_site_lead_to_a_download(node, digest):
    proposed = yaml.safe_load(node.inventory.read_text())["mirror_nodes"]["hosts"]["node"]
    assert sorted(proposed["mirror_data_disks"]) == [by_id(name) for name in DATA_DISKS]
    assert node.digest("/image.iso") == digest
    wait_for(lambda: not re.search("resync|recovery", node.sh("cat /proc/mdstat")), "the arrays' first sync", 900)


def test_it_boots_and_serves_without_the_first_system_disk_after_an_upgrade_of_grub(node, digest):
    grub = "grub-efi-amd64" if firmware() == "uefi" else "grub-pc"
    said = node.sh(f"dpkg-reconfigure --frontend=noninteractive {grub} 2>&1 && touch /boot/efi/upgraded")
    assert ("No error reported" in said, "error:" in said) == (True, False), said
    boot_with(node, SYSTEM_DISKS[1:])
    assert node.digest("/image.iso") == digest
    assert node.succeeds("test -e /boot/efi/upgraded")
    assert whole_arrays(node) == 0


def test_it_boots_from_a_disk_that_the_runbook_put_in_the_place_of_the_first(node, digest):
    lost, kept = SYSTEM_DISKS
    node.lab.disk_file(lost).unlink()
    node.lab.make_disk(lost, DISKS[lost])
    node.lab.plug(lost)
    node.sh("sh -e", stdin=runbook(good=by_id(kept), new=by_id(lost)))
    wait_for(lambda: whole_arrays(node) == 2, "the rebuild", 900)
    boot_with(node, [lost])
    assert node.digest("/image.iso") == digest
