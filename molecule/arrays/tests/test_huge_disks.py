"""Sixty disks of 20 TB, which keep nothing, and so are only planned for."""

import re

import pytest
import yaml
from lab.disks import by_id

pytestmark = pytest.mark.builds_own_host

NAMES = [f"huge{number}" for number in range(60)]
NO_OTHERS = {"mirror_cache_disks": [], "mirror_cache_mode": "block"}


@pytest.fixture(scope="module", autouse=True)
def _huge(node):
    node.lab.create(node.lab.state["release"], dict.fromkeys(NAMES, "0"))
    node.sh("udevadm settle --timeout=600")


def test_they_are_not_made_into_one_array(node):
    said = node.says("plan", ok=False, mirror_volumes=[{"disks": list(map(by_id, NAMES))}], **NO_OTHERS)
    assert "Split them in mirror_volumes into 4 volumes of up to 15" in said


def test_discover_splits_them_into_arrays_with_spares(node, tmp_path):
    node.play("discover", discover_inventory=str(tmp_path / "found.yml"))
    volumes = yaml.safe_load((tmp_path / "found.yml").read_text())["mirror_nodes"]["hosts"]["node"]["mirror_volumes"]
    said = node.says("plan", mirror_volumes=volumes, **NO_OTHERS)
    assert len(set(re.findall(r"create RAID-6 of 14 disks and 1 spare for (\S+)", said))) == 4
