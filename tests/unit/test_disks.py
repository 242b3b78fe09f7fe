"""Promise 1, over made-up disks. The storage scenario shows the same on real ones."""

import re
from dataclasses import replace

import pytest
from ansible_collections.mirrorsmith.node.plugins.module_utils.host.mounts import Mount
from ansible_collections.mirrorsmith.node.plugins.module_utils.storage.decide import decide
from ansible_collections.mirrorsmith.node.plugins.module_utils.storage.guard import token
from ansible_collections.mirrorsmith.node.plugins.module_utils.storage.model import (
    Array,
    Device,
    Request,
    Superblock,
    Volume,
)
from ansible_collections.mirrorsmith.node.plugins.module_utils.storage.probe import MEMBER
from ansible_collections.mirrorsmith.node.plugins.module_utils.storage.state import State
from hypothesis import given
from hypothesis import strategies as st

OURS = Volume("/srv/mirror", [], "").label
UUID = "11111111-2222-3333-4444-555555555555"
CONTENTS = {
    "blank": {},
    "ext4": {"kind": "ext4", "signatures": ["ext4"], "fingerprint": "a", "uuid": UUID},
    "xfs": {"kind": "xfs", "signatures": ["xfs"], "fingerprint": "b", "uuid": UUID},
    "gpt": {"kind": "gpt", "signatures": ["gpt"], "fingerprint": "c"},
    "member": {"kind": MEMBER, "signatures": [MEMBER], "fingerprint": "d", "uuid": UUID, "label": "theirs"},
    "noise": {"fingerprint": "e"},
    "busy": {"busy": "it is mounted"},
    "unreadable": {"error": "Input/output error"},
}


class Disks:
    mdadm_conf = ""

    def __init__(self, *devices, fstab=(), superblocks=None, **state):
        self.superblock = (superblocks or {}).get
        self.failed_disks = {each.device_uuid for each in (superblocks or {}).values() if each and each.has_failed}
        self.devices = {device.name: device for device in devices}
        self.mounts, self.fstab, self.state = [], list(fstab), State(**state)

    def find(self, path):
        return next((device for device in self.devices.values() if path in (device.path, device.stable)), None)

    def device(self, name):
        return self.devices[name]

    def mounts_of(self, name):
        return []

    def file_under(self, directory):
        return ""


def disk(name, content="blank", **more):
    return replace(Device(name, f"/dev/disk/by-id/wwn-{name}", 1 << 40, name, **CONTENTS[content]), **more)


def decided(probe, names, volume=None, **request):
    volume = Volume("/srv/mirror", [f"/dev/{name}" for name in names], "mirror_data_disks", **volume or {})
    return decide(Request("raid", [volume], **request), probe)


def actions(decision):
    assert not decision.problems
    return [step.action for step in decision.steps]


def tokens(decision):
    return re.findall(r"add (\S+) to mirror_wipe", " ".join(decision.problems))


def array_of(level, *names, missing=0):
    members = [disk(name, "member", label=OURS, holders=["md0"], busy="md0") for name in names]
    array = Array(True, level, len(names) + missing, 1 << 19, missing, dict.fromkeys(names, "in_sync"))
    return [*members, disk("md0", "xfs", label=OURS, array=array)]


@given(st.lists(st.sampled_from(list(CONTENTS)), min_size=1, max_size=5), st.sampled_from([None, *CONTENTS]))
def test_any_disk_that_is_not_blank_stops_the_run(contents, cache):
    data = [disk(f"sd{number}", content) for number, content in enumerate(contents)]
    caches = [disk("ssd", cache)] if cache else []
    decision = decided(Disks(*data, *caches), [one.name for one in data], cache_disks=[one.path for one in caches])
    for one, content in zip(data + caches, [*contents, cache], strict=False):
        assert any(re.search(rf"\b{one.name}\b", text) for text in decision.problems) == (content != "blank")
    assert all(step.action != "wipe" for step in decision.steps)


@pytest.mark.parametrize(("count", "level"), [(2, "1"), (3, "5"), (4, "6"), (12, "6")])
def test_the_default_level(count, level):
    names = [f"sd{number}" for number in range(count)]
    assert decided(Disks(*map(disk, names)), names).steps[0].arguments["level"] == level


@pytest.mark.parametrize("content", ["ext4", "xfs", "gpt", "member", "noise"])
def test_a_token_fits_one_disk_with_one_content_once(content):
    theirs = disk("sdb", content)
    wipe = tokens(decided(Disks(theirs), ["sdb"]))
    assert actions(decided(Disks(theirs), ["sdb"], wipe=wipe)) == ["wipe", "make_filesystem"]
    for probe in (
        Disks(replace(theirs, stable="/dev/disk/by-id/wwn-other")),
        Disks(replace(theirs, fingerprint="changed")),
        Disks(replace(theirs, busy="it is mounted")),
        Disks(theirs, wipes={theirs.stable: 1}),
    ):
        decision = decided(probe, ["sdb"], wipe=wipe)
        assert decision.problems
        assert not decision.steps


def test_someone_elses_filesystem_is_mounted_only_if_adopted():
    probe = Disks(disk("sdb", "xfs"))
    assert f"add {UUID} to mirror_adopt" in decided(probe, ["sdb"]).problems[0]
    assert actions(decided(probe, ["sdb"], adopt=[UUID])) == ["mount", "record_mount"]


def test_with_a_block_cache_erasing_is_still_not_the_only_way_offered():
    probe = Disks(disk("sdb", "xfs"), disk("ssd"))
    assert "to mirror_adopt" in decided(probe, ["sdb"], cache_disks=["/dev/ssd"]).problems[0]
    assert "is a plain volume" in decided(probe, ["sdb"], cache_disks=["/dev/ssd"], adopt=[UUID]).problems[0]


def test_a_disk_too_small_for_its_job_is_refused_before_anything_is_made():
    probe = Disks(disk("sdb"), disk("ssd", size=256 << 20))
    assert "bcache needs 512 MiB" in decided(probe, ["sdb"], cache_disks=["/dev/ssd"]).problems[0]
    assert "xfs takes from 640 MiB" in decided(Disks(disk("sdb", size=400 << 20)), ["sdb"]).problems[0]


def test_a_disk_and_its_partition_are_one_disk():
    probe = Disks(disk("sdb"), disk("sdb1", disk="sdb"))
    assert "are the same disk" in decided(probe, ["sdb", "sdb1"]).problems[0]


def test_a_kernel_name_keeps_meaning_the_disk_that_it_first_meant():
    probe = Disks(disk("sdb"), disk("sdc", "xfs", label=OURS), names={"/dev/sdb": "/dev/disk/by-id/wwn-sdc"})
    decision = decided(probe, ["sdb"])
    assert actions(decision) == ["mount", "record_mount"]
    assert decision.steps[0].arguments["device"] == "/dev/sdc"


def test_a_stopped_array_of_ours_is_started_and_never_made_anew():
    probe = Disks(*(disk(name, "member", label=OURS) for name in ("sdb", "sdc")))
    assert actions(decided(probe, ["sdb", "sdc"])) == ["assemble_array"]


def test_an_absent_member_is_a_warning_and_a_blank_disk_replaces_it():
    names, degraded = ["sdb", "sdc", "sdd"], array_of("5", "sdb", "sdc", missing=1)
    decision = decided(Disks(*degraded), names)
    assert "add_member" not in actions(decision)
    assert any("lacks 1 of its 3" in warning for warning in decision.warnings)
    assert "add_member" in actions(decided(Disks(*degraded, disk("sdd")), names))
    assert tokens(decided(Disks(*degraded, disk("sdd", "ext4")), names))


def test_an_array_keeps_its_level():
    probe, names = Disks(*array_of("5", "sdb", "sdc", "sdd", "sde")), ["sdb", "sdc", "sdd", "sde"]
    assert "create_array" not in actions(decided(probe, names))
    assert "An array keeps its level" in decided(probe, names, {"raid": "6"}).problems[0]


def test_someone_elses_fstab_line_is_left_alone():
    probe = Disks(disk("sdb"), fstab=[Mount("nas:/export", "/srv/mirror", ("defaults",))])
    assert "/etc/fstab mounts nas:/export" in decided(probe, ["sdb"]).problems[0]


def with_returned(superblock, wwids=("", ""), **request):
    """A RAID-1 runs on sdb alone, and sdc has come back."""
    live, array = array_of("1", "sdb", missing=1)
    devices = replace(live, wwid=wwids[0]), array, disk("sdc", "member", label=OURS, wwid=wwids[1])
    superblocks = {"sdb": Superblock("b", events=50, slot=0, missing_slots={1}), "sdc": superblock}
    return decided(Disks(*devices, superblocks=superblocks), ["sdb", "sdc"], **request)


def writes(decision):
    return [step.action for step in decision.steps if step.action in ("wipe", "add_member")]


@pytest.mark.parametrize("slot", [1, None])
def test_a_member_that_only_fell_behind_goes_back(slot):
    decision = with_returned(Superblock("c", events=40, slot=slot, missing_slots=set()))
    assert (decision.problems, writes(decision)) == ([], ["add_member"])


@pytest.mark.parametrize(
    "superblock", [Superblock("c", 60, 1, set()), Superblock("c", 40, 1, {0}), Superblock("c", 50, 1, {0}), None]
)
def test_a_member_that_may_hold_newer_files_is_overwritten_only_with_consent(superblock):
    decision = with_returned(superblock)
    assert ("losetup --find" if superblock else "mdadm --assemble --readonly") in decision.problems[0]
    assert writes(decision) == []
    assert writes(with_returned(superblock, wipe=tokens(decision))) == ["wipe", "add_member"]


def test_a_member_that_failed_is_named_and_left_out_and_stops_nothing():
    failed = Superblock("c", 40, 1, set(), has_failed=True)
    decision = with_returned(failed)
    assert (decision.problems, writes(decision)) == ([], [])
    token = re.findall(r"once failed.* add (\S+) to mirror_wipe", " ".join(decision.warnings))
    assert writes(with_returned(failed, wipe=token)) == ["wipe", "add_member"]


def test_a_member_that_failed_is_named_though_md_has_taken_it_back():
    superblocks = {"sdb": Superblock("b", 50, 0, set(), has_failed=True)}
    decision = decided(Disks(*array_of("1", "sdb", missing=1), superblocks=superblocks), ["sdb"])
    assert "rm /var/lib/mirror/failed-disks/b" in " ".join(decision.warnings)


def test_what_may_be_a_second_path_to_a_live_member_gets_no_token_and_a_copy_does():
    same = Superblock("b", 50, 0, {1})
    decision = with_returned(same)
    assert "second path" in decision.problems[0]
    assert (tokens(decision), writes(decision)) == ([], [])
    assert tokens(with_returned(same, wwids=("naa.1", "naa.2")))


def test_two_paths_to_one_disk_are_no_array():
    decision = decided(Disks(disk("sdb", wwid="naa.1"), disk("sdc", wwid="naa.1")), ["sdb", "sdc"])
    assert "two paths to the same disk" in decision.problems[0]
    assert not decision.steps


@pytest.mark.parametrize(("level", "left", "broken"), [("6", 3, False), ("5", 4, False), ("10", 4, True)])
def test_the_members_of_an_array_that_has_failed_get_a_command_and_no_token(level, left, broken):
    names = [f"sd{number}" for number in range(6)]
    *live, md0 = array_of(level, *names[:left], missing=6 - left)
    md0.array.is_broken = broken
    returned = [disk(name, "member", label=OURS) for name in names[left:]]
    wipe = [token(each, 0) for each in returned]  # Not even one that is left in the inventory counts.
    decision = decided(Disks(*live, md0, *returned), names, wipe=wipe)
    (said,) = decision.problems
    assert (tokens(decision), decision.steps) == ([], [])
    assert f"--force --run /dev/md/{OURS} {' '.join(each.stable for each in live + returned)}`" in said


@pytest.mark.parametrize(
    ("level", "members", "new", "filesystem_sector", "said"),
    [
        ("10", 5, {}, 512, ""),
        ("6", 4, {"size": (1 << 40) - 1}, 512, "Name a larger disk"),
        ("6", 4, {"sector": 4096}, 512, "it would not mount again"),
        ("6", 4, {"sector": 4096}, 4096, ""),
    ],
)
def test_a_replacement_is_judged_by_what_md_and_the_filesystem_need(level, members, new, filesystem_sector, said):
    names, offset = [f"sd{number}" for number in range(members)], 129 << 20
    *live, md0 = array_of(level, *names[1:], missing=1)
    md0.array.member_size, md0.size, md0.content_sector = (1 << 40) - offset, members << 39, filesystem_sector
    superblocks = {name: Superblock(name, 1, 0, set(), data_offset=offset) for name in names[1:]}
    problems = decided(Disks(*live, md0, disk("sd0", **new), superblocks=superblocks), names).problems
    assert [said in each for each in problems] == ([True] if said else [])


@pytest.mark.parametrize(
    ("count", "volume", "refused", "warned"),
    [
        (12, {}, "", ""),
        (13, {}, "", "no spare"),
        (17, {}, "2 volumes of up to 9", ""),
        (17, {"raid": "6"}, "", "Split"),
    ],
)
def test_a_wide_array_is_made_only_on_purpose(count, volume, refused, warned):
    names = [f"sd{number}" for number in range(count)]
    decision = decided(Disks(*map(disk, names)), names, volume)
    assert [refused in each for each in decision.problems] == ([True] if refused else [])
    assert [warned in each for each in decision.warnings] == ([True] if warned else [])


@pytest.mark.parametrize(("events", "action"), [(0, "create_array"), (2, "assemble_array")])
def test_an_array_whose_making_was_stopped_gets_tokens_and_one_that_ran_does_not(events, action):
    marked = [disk(name, "member", label=OURS) for name in ("sdb", "sdc")]
    superblocks = {each.name: Superblock(each.name, events, slot, set()) for slot, each in enumerate(marked)}
    probe, names = Disks(*marked, disk("sdd"), superblocks=superblocks), ["sdb", "sdc", "sdd"]
    assert action in actions(decided(probe, names, wipe=tokens(decided(probe, names))))
