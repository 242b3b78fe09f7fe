"""Promise 1: a disk is written only if it is blank, or with consent for exactly what is on it."""

import hashlib
import re
import struct
import zlib

import pytest
import yaml
from lab.disks import by_id
from lab.shell import wait_for

pytestmark = pytest.mark.spoils_hosts

MAKERS = {
    "ext4": "mkfs.ext4 -q {}",
    "gpt": "echo label: gpt | sfdisk -q {}",
    "xfs": "mkfs.xfs -q {0} && mount {0} /mnt && echo theirs >/mnt/file && umount /mnt",
    # mdadm gives udev only a few seconds to make the link.
    "md": "mdadm --create /dev/md/theirs --run -l1 -n2 -e1.2 --bitmap=none {} missing"
    " && udevadm settle && mdadm --stop /dev/md/theirs",
    "noise": "head -c 4096 /dev/urandom >{}",
    "lvm": "",
}


def lvm_label():
    body = struct.pack("<I8s32s", 32, b"LVM2 001", b"a" * 32).ljust(492, b"\0")
    return bytes(512) + struct.pack("<8sQI", b"LABELONE", 1, ~zlib.crc32(body, 0x0A685930) & 0xFFFFFFFF) + body


@pytest.fixture(scope="module", autouse=True)
def _foreign(node):
    for name in (*MAKERS, "blank"):
        node.lab.make_disk(name, "400M" if name == "xfs" else "32M")
        node.lab.plug(name)
    node.sh(f"cat >{by_id('lvm')}", stdin=lvm_label())
    node.sh(" && ".join(command.format(by_id(name)) for name, command in MAKERS.items() if command) + " && sync")
    node.sh("udevadm settle")


def contents(node):
    node.sh("sync")
    return {name: hashlib.sha256(node.lab.disk_file(name).read_bytes()).digest() for name in (*MAKERS, "blank")}


def test_discover_proposes_the_blank_disk_alone_and_writes_to_none(node, tmp_path):
    before = contents(node)
    output = node.play("discover", discover_inventory=str(tmp_path / "new.yml")).output
    assert re.search(r"_xfs \(\w+\): 400 MiB, spindle, xfs \(UUID", output)
    assert "is mounted at /" in output
    found = yaml.safe_load((tmp_path / "new.yml").read_text())["mirror_nodes"]["hosts"]["node"]
    assert found == {"ansible_user": "root", "mirror_web_server": "nginx", "mirror_data_disks": [by_id("blank")]}
    assert contents(node) == before


def volume(name, filesystem="ext4"):
    return {"path": f"/srv/mirror/{name}", "disks": by_id(name), "filesystem": filesystem}


def token_in(output, name):
    found = re.search(rf"add (\S+_{name}:\S+) to mirror_wipe", output)
    assert found, output[-2000:]
    return found[1]


@pytest.fixture(scope="module")
def refusal(node):
    node.put("full/file", b"hidden by a mount")
    volumes = [volume(name, "xfs" if name == "xfs" else "ext4") for name in MAKERS]
    volumes += [
        {"path": "/srv/mirror/system", "disks": "vda"},
        {"path": "/srv/mirror/full", "disks": by_id("blank"), "filesystem": "ext4"},
        {"path": "/srv/mirror/twice", "disks": node.sh(f"realpath {by_id('d1')}")},
        {"path": "/srv/mirror/typo", "disks": "sdzz"},
    ]
    before = contents(node)
    run = node.play("site", ok=False, mirror_volumes=volumes)
    assert (run.changed, contents(node)) == (0, before)
    return run.output


@pytest.mark.parametrize(
    "expected",
    [
        *("holds ext4", "holds a GPT partition table", "holds xfs", "holds a member of an md array"),
        *("holds data of no known format", "holds LVM2_member", "vda1 is mounted at /", "are the same disk"),
        *("/dev/sdzz, which is not a block device", "/srv/mirror/full holds files"),
    ],
)
def test_one_refusal_names_everything_and_no_byte_changes(refusal, expected):
    assert expected in refusal


def test_a_token_is_for_one_disk_and_one_content(node, refusal):
    assert "vda:" not in refusal  # There is none for a disk in use.
    node.sh(f"mount {by_id('ext4')} /mnt && echo new >/mnt/file && umount /mnt")
    before = contents(node)
    wipe = [token_in(refusal, "ext4"), token_in(refusal, "gpt")]
    output = node.play("site", ok=False, mirror_volumes=[volume("ext4"), volume("lvm")], mirror_wipe=wipe).output
    assert "2 problems" in output
    assert contents(node) == before


def test_consent_wipes_once_and_adoption_keeps_the_files(node, refusal):
    image = node.lab.disk_file("noise").read_bytes()[: 1 << 20]
    settings = {
        "mirror_volumes": [volume("noise"), volume("xfs", "xfs")],
        "mirror_cache_disks": [],  # A block cache can't go under the adopted volume.
        "mirror_wipe": token_in(refusal, "noise"),
        "mirror_adopt": re.search(r"holds xfs.*? add (\S+) to mirror_adopt", refusal)[1],
    }
    fstab = node.sh("printf '# Theirs\\nnone\\t/mnt/a\\\\040b  tmpfs noauto\\n' >>/etc/fstab; cat /etc/fstab")
    node.play("site", "--tags", "filesystem", **settings)
    assert node.sh("cat /etc/fstab").startswith(fstab)
    assert node.get("/xfs/file").body == b"theirs\n"
    node.put("noise/ours", b"ours")
    assert node.play("site", "--tags", "filesystem", **settings).changed == 0
    assert node.get("/noise/ours").body == b"ours"

    # The very same content, restored from a backup, needs new consent.
    wait_for(lambda: node.lab.ssh("umount /srv/mirror/noise", check=False).returncode == 0, "the file to be closed")
    node.sh(f"head -c 32M /dev/zero >{by_id('noise')}; cat >{by_id('noise')}", stdin=image)
    assert token_in(node.play("site", ok=False, **settings).output, "noise") != settings["mirror_wipe"]
