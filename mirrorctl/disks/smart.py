"""What each disk says of itself, as smartctl prints it in JSON."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import SyncError
from . import slots

SMARTCTL = "/usr/sbin/smartctl"
PATIENCE = 60
WORN = 0.9
SELF_TEST_FAILED = 1 << 7  # in smartctl's exit status
# For an ATA disk with no statistics. Each maker's attribute counts down from 100.
LIFE_LEFT = ("Media_Wearout_Indicator", "Percent_Lifetime_Remain", "SSD_Life_Left", "Wear_Leveling_Count")
BAD_SECTORS = ("Current_Pending_Sector", "Offline_Uncorrectable")
NVME_WARNINGS = (
    "its spare blocks are running out",
    "it is too hot or too cold",
    "it is no longer reliable",
    "it has become read-only",
    "its protection against power cuts has failed",
)


@dataclass
class Disk:
    device: str
    kind: str = ""  # for smartctl's --device
    model: str = ""
    serial: str = ""
    enclosure: str = ""
    slot: str = ""
    has_smart: bool = False
    faults: list[str] = field(default_factory=list)
    wear: float | None = None  # the share of an SSD's rated life that is used
    can_test: bool = False
    is_testing: bool = False

    @property
    def is_worn(self) -> bool:
        return self.wear is not None and self.wear >= WORN


def survey() -> list[Disk]:
    """Each disk once, by however many paths it is reached."""
    scanned = smartctl("--scan-open").get("devices", [])
    with ThreadPoolExecutor(8) as pool:
        disks = list(pool.map(lambda found: _ask(found["name"], found["type"]), scanned))
    for device in sorted(Path("/sys/block").glob("*/device")):
        name = re.sub(r"^(nvme\d+)n\d+$", r"\1", device.parent.name)
        if not re.match(r"sr|fd|nvme\d+c", name) and all(disk.device != f"/dev/{name}" for disk in disks):
            disks.append(Disk(f"/dev/{name}"))
    return list({(disk.model, disk.serial or disk.device): disk for disk in reversed(disks)}.values())[::-1]


def smartctl(*options: str) -> dict[str, Any]:
    """Its exit status also tells of faults that it found, so only its output counts."""
    done = subprocess.run([SMARTCTL, "--json", *options], capture_output=True, timeout=PATIENCE, check=False)
    try:
        return dict(json.loads(done.stdout.decode(errors="replace")))
    except ValueError:
        raise SyncError(
            f"smartctl {' '.join(options)} printed no JSON: {done.stderr.decode(errors='replace')}"
        ) from None


def _ask(device: str, kind: str) -> Disk:
    asked = ["--info", "--health", "--capabilities", "--attributes", "--log=selftest", "--log=ssd"]
    try:
        disk = read(device, kind, smartctl(*asked, f"--device={kind}", device))
    except subprocess.TimeoutExpired:
        disk = Disk(device, kind, has_smart=True, faults=[f"it does not answer within {PATIENCE} s"])
    disk.enclosure, disk.slot = slots.place_of(Path(device).name)
    return disk


def read(device: str, kind: str, said: dict[str, Any]) -> Disk:
    ata = said.get("ata_smart_data", {})
    has_smart = "smart_status" in said and said.get("smart_support", {}).get("available", True)
    is_scsi = said.get("device", {}).get("protocol") == "SCSI"
    can_test = is_scsi or "nvme_self_test_log" in said or ata.get("capabilities", {}).get("self_tests_supported", False)
    return Disk(
        device=device,
        kind=kind,
        model=said.get("model_name") or said.get("scsi_model_name", ""),
        serial=said.get("serial_number", ""),
        has_smart=has_smart,
        faults=_faults(said) if has_smart else [],
        wear=_wear(said),
        can_test=has_smart and can_test,
        is_testing=bool(
            ata.get("self_test", {}).get("status", {}).get("value", 0) >> 4 == 0xF
            or said.get("nvme_self_test_log", {}).get("current_self_test_operation", {}).get("value")
            or said.get("scsi_self_test_0", {}).get("self_test_in_progress")
        ),
    )


def _attributes(said: dict[str, Any]) -> list[dict[str, Any]]:
    return list(said.get("ata_smart_attributes", {}).get("table", []))


def _faults(said: dict[str, Any]) -> list[str]:
    warning = said.get("nvme_smart_health_information_log", {}).get("critical_warning", 0)
    faults = [meaning for bit, meaning in enumerate(NVME_WARNINGS) if warning >> bit & 1]
    if not faults and not said["smart_status"].get("passed", True):
        faults.append("it expects to fail soon")
    bad = max((each["raw"]["value"] for each in _attributes(said) if each["name"] in BAD_SECTORS), default=0)
    if bad:
        faults.append(f"it can't read {bad:,} of its sectors")
    if said.get("smartctl", {}).get("exit_status", 0) & SELF_TEST_FAILED:
        faults.append("it failed a self-test")
    return faults


def _wear(said: dict[str, Any]) -> float | None:
    pages = said.get("ata_device_statistics", {}).get("pages", [])
    statistics = {each["name"]: each.get("value") for page in pages for each in page.get("table", [])}
    percentages = (
        said.get("nvme_smart_health_information_log", {}).get("percentage_used"),
        said.get("scsi_percentage_used_endurance_indicator"),
        statistics.get("Percentage Used Endurance Indicator"),
        *(max(100 - each["value"], 0) for each in _attributes(said) if each["name"] in LIFE_LEFT),
    )
    return next((used / 100 for used in percentages if used is not None), None)
