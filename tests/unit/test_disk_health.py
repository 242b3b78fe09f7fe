"""Wear, slots and kinds of disk that QEMU does not have.

The keys are those of smartmontools 7.3 and 7.4 (ataprint.cpp, scsiprint.cpp, nvmeprint.cpp), the bays those of the
kernel's drivers/misc/enclosure.c, and the progress that of drivers/md/md.c.
"""

from collections import Counter

import pytest
from planning import alone, host, plan

from mirrorctl import prometheus
from mirrorctl.disks import arrays, metrics, report, self_tests, slots, smart

SOUND = {"serial_number": "ZL2", "smart_support": {"available": True}, "smart_status": {"passed": True}}
MDSTAT = """\
Personalities : [raid1] [raid6] [raid5] [raid4]
md126 : active raid1 sdg[1] sdf[0]
      58368 blocks super 1.2 [2/2] [UU]
      \tresync=DELAYED

md127 : active raid6 sde[4] sdd[2] sdc[1] sdb[0]
      39063386112 blocks super 1.2 level 6, 512k chunk, algorithm 2 [4/3] [UUU_]
      [==>..................]  recovery = 12.6% (2460993325/19531693056) finish=5690.2min speed=50000K/sec
      bitmap: 0/146 pages [0KB], 65536KB chunk

unused devices: <none>
"""


def attribute(name, value=100, raw=0):
    return {"ata_smart_attributes": {"table": [{"name": name, "value": value, "raw": {"value": raw}}]}}


def statistic(value):
    table = [{"offset": 8, "name": "Percentage Used Endurance Indicator", "size": 1, "value": value}]
    return {"ata_device_statistics": {"pages": [{"number": 7, "table": table}]}}


def disk(said):
    return smart.read("/dev/sdb", "sat", {**SOUND, **said})


@pytest.mark.parametrize(
    ("said", "wear"),
    [
        ({"nvme_smart_health_information_log": {"critical_warning": 0, "percentage_used": 93}}, 0.93),
        ({"scsi_percentage_used_endurance_indicator": 0}, 0),
        (attribute("Wear_Leveling_Count", 7), 0.93),
        ({**attribute("Media_Wearout_Indicator", 1), **statistic(120)}, 1.2),
        (attribute("Power_On_Hours", 7), None),
    ],
)
def test_wear(said, wear):
    assert disk(said).wear == wear
    assert ("of its rated life" in report.warning(disk(said))) == bool(wear)


@pytest.mark.parametrize(
    ("said", "fault"),
    [
        ({"smart_status": {"passed": False}}, "it expects to fail soon"),
        (attribute("Current_Pending_Sector", raw=8), "it can't read 8 of its sectors"),
        ({"smartctl": {"exit_status": 128 + 4}}, "it failed a self-test"),
    ],
)
def test_a_failing_disk_is_named_by_its_serial_number_and_slot(said, fault):
    failing = disk(said)
    failing.enclosure, failing.slot = "0x500304801f3e3f7f", "7"
    assert f"ZL2 (/dev/sdb, slot 7, enclosure 0x500304801f3e3f7f) is failing: {fault}." in report.warning(failing)


def test_what_a_disk_calls_itself_stays_text():
    odd = disk({"serial_number": 'a"} 1\nmirror_healthy{x="', "smart_status": {"passed": False}})
    rows = prometheus.render(metrics.HELP, list(metrics.samples([odd], []))).splitlines()
    assert [row.partition("{")[0] for row in rows if row[0] != "#"] == ["mirror_disk_has_smart", "mirror_disk_failing"]
    assert report.warning(odd).isprintable()


@pytest.mark.parametrize(("number", "slot"), [("7\n", "7"), ("-1\n", "Slot 08")])
def test_the_slot_is_the_enclosures_number_or_else_its_name_for_the_bay(tmp_path, number, slot):
    bay, device = tmp_path / "class/enclosure/0:0:24:0/Slot 08", tmp_path / "block/sdb/device"
    for directory in (bay, device):
        directory.mkdir(parents=True)
    (bay / "slot").write_text(number)
    (bay.parent / "id").write_text("0x500304801f3e3f7f\n")
    (device / "enclosure_device:Slot 08").symlink_to(bay)
    assert slots.place_of("sdb", tmp_path) == ("0x500304801f3e3f7f", slot)
    assert slots.place_of("sdc", tmp_path) == ("", "")


def test_the_progress_of_a_rebuild():
    assert arrays.read(MDSTAT) == [arrays.Work("md127", "rebuild", 0.126, 341_412)]


@pytest.mark.parametrize("count", [1, 14, 60, 90])
def test_the_disks_take_turns_at_the_long_test(count):
    disks = [smart.Disk(f"/dev/sd{number}", serial=str(number), can_test=True) for number in range(count)]
    long = [(day, each.serial) for day in range(60) for each, test in self_tests.due(disks, day, 60) if test == "long"]
    assert sorted(serial for _day, serial in long) == sorted(each.serial for each in disks)
    assert max(Counter(day for day, _serial in long).values()) == (2 if count > 60 else 1)


def test_a_test_that_is_running_is_not_cut_short_by_the_next():
    status = {"capabilities": {"self_tests_supported": True}, "self_test": {"status": {"value": 249}}}
    assert self_tests.due([disk({"ata_smart_data": status})], 0, 60) == []


def test_a_container_has_no_disks_to_watch():
    assert not alone("disk_health", host(container=True)).plans["disk_health"]["needed"]
    assert plan().plans["disk_health"]["wanted"]
