"""A lab disk's name says what it is.

d1, or any other name   a SCSI spindle
ssd1                    SCSI flash
sas1                    a SCSI spindle with a WWID
nvme1, virtio1, ata1    on those buses. Only NVMe and ATA have SMART, and ATA can't be plugged while it runs
huge1                   a SCSI spindle of 20 TB that keeps nothing, for plans
...4k                   any of them, with sectors of 4 KiB
...-again               a second path to that disk
"""

import zlib
from pathlib import Path
from typing import Any

AGAIN = "-again"
BUSES = {
    "nvme": ("nvme", "nvme-QEMU_NVMe_Ctrl_"),
    "virtio": ("virtio-blk-pci", "virtio-"),
    "ata": ("ide-hd", "ata-QEMU_HARDDISK_"),
}
SCSI = ("scsi-hd", "scsi-0QEMU_QEMU_HARDDISK_")


def _bus(name: str) -> tuple[str, str]:
    """QEMU's device, and how udev's name for it starts."""
    return next((bus for prefix, bus in BUSES.items() if name.startswith(prefix)), SCSI)


def wwn(name: str) -> int:
    return 0x5000C500 << 32 | zlib.crc32(name.encode())


def by_id(name: str) -> str:
    if name.startswith("sas"):
        return f"/dev/disk/by-id/wwn-{wwn(name):#x}"
    return f"/dev/disk/by-id/{_bus(name)[1]}{name}"


def backend(name: str, folder: Path) -> dict[str, Any]:
    if name.startswith("huge"):
        return {"driver": "null-co", "node-name": name, "size": 20_000_588_955_648, "read-zeroes": True}
    path = folder / f"{name.removesuffix(AGAIN)}.img"
    file = {"driver": "file", "filename": str(path), "cache": {"no-flush": True}, "locking": "off"}
    return {"driver": "raw", "node-name": name, "discard": "unmap", "detect-zeroes": "unmap", "file": file}


def device(name: str) -> dict[str, Any]:
    disk = name.removesuffix(AGAIN)
    found: dict[str, Any] = {"driver": _bus(disk)[0], "id": name, "drive": name, "serial": disk}
    if _bus(disk) is SCSI:
        found["rotation_rate"] = 1 if disk.startswith("ssd") else 7200
    if disk.endswith("4k"):
        found |= {"logical_block_size": 4096, "physical_block_size": 4096}
    if disk.startswith("sas"):
        found["wwn"] = wwn(disk)
    return found
