"""The first inventory, and the preseed file."""

import re
import subprocess
from dataclasses import asdict

import pytest
import yaml
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.discovery import starter
from hypothesis import given
from hypothesis import strategies as st
from lab.playbook import play
from planning import host, plan

TB = 10**12
KEY = "ssh-ed25519 " + "A" * 68


def disk(name, size=4 * TB, kind="spindle", holds="", in_use=""):
    return {"id": f"/dev/disk/by-id/{name}", "name": name, "size": size, "kind": kind, "holds": holds, "in_use": in_use}


def settings(disks):
    hardware = {"host": asdict(host()), "cards": [{"name": "eth0", "state": "up", "mbit": 1000}], "disks": disks}
    return yaml.safe_load(starter.inventory({"no": {"hardware": hardware}}))["mirror_nodes"]["hosts"]["no"] or {}


def test_like_spindles_hold_the_tree_and_flash_is_the_cache():
    found = settings(
        [disk("a"), disk("b", 4.1 * TB), disk("c", 6 * TB), disk("d", TB, "flash"), disk("e", 9 * TB, "removable")]
    )
    assert found == {
        "mirror_web_server": "nginx",
        "mirror_data_disks": ["/dev/disk/by-id/a", "/dev/disk/by-id/b"],
        "mirror_cache_disks": ["/dev/disk/by-id/d"],
    }


def test_flash_keeps_the_default_web_server():
    assert settings([disk("a", kind="flash")]) == {"mirror_data_disks": ["/dev/disk/by-id/a"]}


texts = st.just("") | st.text(max_size=8)
kinds = st.sampled_from(["spindle", "flash", "removable"])


@given(st.lists(st.tuples(st.sampled_from([TB, 4 * TB]), kinds, texts, texts), max_size=8))
def test_only_blank_and_idle_disks_are_proposed_and_the_inventory_plans(described):
    disks = [disk(f"d{number}", *each) for number, each in enumerate(described)]
    found = settings(disks)
    server = found.pop("mirror_web_server", "lighttpd")
    assert found.keys() <= {"mirror_data_disks", "mirror_cache_disks"}
    proposed = [name for names in found.values() for name in names]
    assert len(set(proposed)) == len(proposed)
    assert set(proposed) <= {each["id"] for each in disks if not each["holds"] and not each["in_use"]}
    assert not plan(**found, mirror_web_server=server).problems


def discover(tmp_path, **variables):
    return play("mirrorsmith.node.discover", [], {"discover_preseed": "preseed.cfg", **variables}, env={}, cwd=tmp_path)


@pytest.fixture(scope="module")
def preseed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("preseed")
    run = discover(folder, discover_system_disks="ata-ONE, nvme-TWO", discover_ssh_key=f"{KEY} it's $(mine)\r\n")
    assert run.ok, run.output
    return folder / "preseed.cfg"


def test_debconf_takes_the_preseed_file(preseed):
    checked = subprocess.run(["debconf-set-selections", "--checkonly", preseed], capture_output=True, check=True)
    assert not re.search(b"warning|error", checked.stderr)
    assert f"echo '{KEY}' >>" in preseed.read_text()


@pytest.mark.parametrize("present", [True, False])
def test_the_installer_is_given_a_method_only_if_both_disks_are_there(preseed, present):
    (command,) = re.findall(r"partman/early_command string (.*)", preseed.read_text().replace("\\\n", ""))
    stand_ins = f"""
        test() {{ case $* in "-b "*TWO) {str(present).lower()};; -b*) ;; *) command test "$@";; esac; }}
        readlink() {{ case $2 in *ONE) echo /dev/sdc;; *) echo /dev/nvme1n1;; esac; }}
        alias debconf-set=echo
    """
    said = subprocess.run(["sh"], input=stand_ins + command, text=True, capture_output=True, check=False)
    assert said.stdout.splitlines() == present * [
        "partman-auto/disk /dev/sdc /dev/nvme1n1",
        "grub-installer/bootdev /dev/sdc /dev/nvme1n1",
        "partman-auto-raid/recipe 1 2 0 ext4 / /dev/sdc3#/dev/nvme1n1p3 .",
        "partman-auto/method raid",
    ]


def test_kernel_names_and_a_missing_key_are_refused_before_a_file_is_written(tmp_path):
    output = " ".join(discover(tmp_path, discover_system_disks="sda sdb").output.split())
    assert "In the installer, sda may be any disk." in output
    assert "discover_ssh_key is None." in output
    assert not list(tmp_path.iterdir())
