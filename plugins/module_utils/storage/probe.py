"""Read what is on each device from the device itself, never from udev's or blkid's cache."""

from __future__ import annotations

import errno
import hashlib
import json
import os
import re
import struct
import uuid
from pathlib import Path

from ..host import block, mounts, volumes
from ..host.system import HostError, attempt, read, run
from ..units import KIB, MIB
from .model import FAILED_DISKS, Array, Bcache, Device, Filesystem, Superblock, Work
from .state import State

MD_MAGIC = struct.pack("<I", 0xA92B4EFC)
MDADM_CONF = "/etc/mdadm/mdadm.conf"
MEMBER = "linux_raid_member"


class Probe:
    """One look at the host. Make a new one after any change."""

    def __init__(self) -> None:
        self.mounts = mounts.live()
        self.fstab = mounts.fstab()
        self.mdadm_conf = read(MDADM_CONF)
        self.state = State.load()
        self.failed_disks = {path.name for path in Path(FAILED_DISKS).glob("*")}
        self._devices: dict[str, Device] = {}

    def find(self, path: str) -> Device | None:
        node = Path(path)
        if not node.is_block_device():
            return None
        number = node.stat().st_rdev
        entry = Path(f"/sys/dev/block/{os.major(number)}:{os.minor(number)}")
        if not entry.exists():
            return None
        # A second path to a disk looks idle while the first is in use, and udev's links may lead to either.
        named = self.device(entry.resolve().name)
        paths = [self.device(name) for name in block.paths_to(named.name)]
        return next((path for path in (named, *paths) if path.busy), named)

    def device(self, name: str) -> Device:
        if name not in self._devices:
            self._devices[name] = self._probe(name)
        return self._devices[name]

    def superblock(self, name: str) -> Superblock | None:
        examined = attempt("mdadm", "--examine", f"/dev/{name}").stdout
        fields = dict(re.findall(r"^ *(\w[\w ]*?) : (.*)$", examined, re.M))
        if not fields.keys() >= {"Device UUID", "Events", "Device Role", "Array State"}:
            return None
        slot, states = re.search(r"\d+", fields["Device Role"]), fields["Array State"].split()[0]
        device_uuid = fields["Device UUID"].replace(":", "")
        number, slots = _member_table(name)
        return Superblock(
            number=number,
            slots=slots,
            device_uuid=device_uuid,
            events=int(fields["Events"]),
            slot=int(slot[0]) if slot else None,
            missing_slots={number for number, state in enumerate(states) if state == "."},
            has_failed=device_uuid in self.failed_disks,
            data_offset=int(fields.get("Data Offset", "0").split()[0]) * 512,
        )

    def mounts_of(self, name: str) -> list[mounts.Mount]:
        number = read(block.SYSFS / name / "dev")
        return [mount for mount in self.mounts if mount.number == number]

    def file_under(self, directory: str) -> str:
        """Any file that a mount on this directory would hide, or ""."""
        found = next((os.path.join(top, files[0]) for top, _dirs, files in os.walk(directory) if files), "")
        # systemd mounts a volume as soon as its array starts, which may be after the mounts were read.
        return "" if os.path.ismount(directory) else found

    def read_error(self, mount: mounts.Mount) -> str:
        return volumes.read_error(mount.path, [other.path for other in self.mounts])

    def initramfs_is_stale(self) -> bool:
        images = [image.stat().st_mtime for image in Path("/boot").glob("initrd.img-*")]
        return bool(images) and max(images) < os.path.getmtime(MDADM_CONF)

    def _probe(self, name: str) -> Device:
        device = Device(name, block.stable_path(name), int(read(block.SYSFS / name / "size") or 0) * 512)
        device.disk, device.wwid = block.whole_disk(name), block.wwid(name)
        device.sector = int(read(block.SYSFS / device.disk / "queue/logical_block_size") or 512)
        device.holders = block.listed(name, "holders")
        device.array = _array(name)
        if device.array and not device.array.running:
            return device
        try:
            device.busy = self._user_of(name)
            _read_content(device)
        except (OSError, HostError) as error:
            device.error = str(error)
        else:
            device.filesystem = _filesystem(device, self.mounts_of(name))
        return device

    def _user_of(self, name: str) -> str:
        try:
            os.close(os.open(f"/dev/{name}", os.O_RDONLY | os.O_EXCL))
        except OSError as error:
            if error.errno != errno.EBUSY:
                raise
            parts = [name, *block.partitions(name)]
            uses = [f"{part} is mounted at {mount.path}" for part in parts for mount in self.mounts_of(part)]
            uses += [f"{part} is part of {holder}" for part in parts for holder in block.listed(part, "holders")]
            return ", ".join(uses) or "the kernel or a program holds it open"
        return ""


def _read_content(device: Device) -> None:
    if device.size < MIB:
        raise HostError("it has no usable size")
    with open(device.path, "rb", buffering=0) as disk:
        os.posix_fadvise(disk.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        ends = os.pread(disk.fileno(), MIB, 0) + os.pread(disk.fileno(), MIB, device.size - MIB)
    found = json.loads(run("wipefs", "--no-act", "--json", device.path) or "{}").get("signatures", [])
    found.sort(key=lambda signature: signature["type"] != MEMBER)  # A mirror's member may show its content too.
    device.signatures = list(dict.fromkeys(signature["type"] for signature in found))
    if found:
        device.kind, device.label, device.uuid = (found[0][key] or "" for key in ("type", "label", "uuid"))
    if device.kind == "bcache":
        _read_bcache(device, ends)
    if device.kind == "xfs":
        (device.content_sector,) = struct.unpack_from(">H", ends, 102)
        device.is_unfinished = bool(ends[126])  # sb_inprogress
    if device.kind in ("ext3", "ext4"):
        device.content_sector = 1024 << struct.unpack_from("<I", ends, 1024 + 24)[0]
    if device.kind == MEMBER:
        device.label = device.label.rpartition(":")[2]  # without the name of the host that made the array
        ends = b""  # The kernel rewrites a member's superblock by itself.
    if found or ends != bytes(len(ends)):
        device.fingerprint = hashlib.sha256(f"{device.signatures} {device.uuid}".encode() + ends).hexdigest()


def _read_bcache(device: Device, head: bytes) -> None:
    """The superblock is read here because, after a reinstall, bcache-tools is not there to ask."""
    version, set_uuid, label = struct.unpack_from("<16xQ32x16s32s", head, 4096)
    device.label = label.rstrip(b"\0").decode(errors="replace").strip()
    sysfs = block.SYSFS / device.name / "bcache"
    device.bcache = bcache = Bcache(version in (0, 3, 5), str(uuid.UUID(bytes=set_uuid)), sysfs.exists())
    if bcache.is_cache:
        bcache.in_use = any(sysfs.glob("set/bdev*"))
        bcache.tuned = {read(path) for path in sysfs.glob("set/congested_*_threshold_us")} <= {"0"}
    else:
        bcache.device = block.linked(device.name, "bcache/dev")
        bcache.attached_to = block.linked(device.name, "bcache/cache")
        bcache.tuned = "[writearound]" in read(sysfs / "cache_mode") and read(sysfs / "sequential_cutoff") == "0.0k"


def _array(name: str) -> Array | None:
    md = block.SYSFS / name / "md"
    if not md.exists():
        return None
    return Array(
        running=read(md / "array_state") not in ("inactive", "clear"),
        level=read(md / "level").removeprefix("raid"),
        slots=int((read(md / "raid_disks") or "0").split()[0]),
        chunk=int((read(md / "chunk_size") or "0").split()[0]),
        missing=int(read(md / "degraded") or 0),
        members={member.name.removeprefix("dev-"): read(member / "state") for member in sorted(md.glob("dev-*"))},
        member_size=int(read(md / "component_size") or 0) * KIB,
        is_broken=read(md / "array_state") == "broken",
        work=_work(md),
    )


def _member_table(name: str) -> tuple[int, dict[int, int] | None]:
    """mdadm does not print it. The offsets are those of mdp_superblock_1 in Linux's md_p.h, for format 1.2."""
    try:
        with open(f"/dev/{name}", "rb") as disk:
            os.posix_fadvise(disk.fileno(), 0, 8 * KIB, os.POSIX_FADV_DONTNEED)  # md writes past the page cache.
            superblock = disk.read(8 * KIB)[4 * KIB :]
    except OSError:
        return 0, None
    if not superblock.startswith(MD_MAGIC):
        return 0, None
    (number,), (count,) = struct.unpack_from("<I", superblock, 160), struct.unpack_from("<I", superblock, 220)
    roles = struct.unpack_from(f"<{min(count, 1920)}H", superblock, 256)
    return number, {other: slot for other, slot in enumerate(roles) if slot < 0xFF00}


def _work(md: Path) -> Work | None:
    if (action := read(md / "sync_action")) in ("", "idle", "frozen"):
        return None
    if not (sectors := re.fullmatch(r"(\d+) / ([1-9]\d*)", read(md / "sync_completed"))):
        return Work(action, 0, None)  # It waits for another array on the same disks.
    done, total, speed = int(sectors[1]), int(sectors[2]), read(md / "sync_speed")
    kib_a_second = int(speed) if speed.isdigit() else 0
    return Work(action, done / total, (total - done) // 2 // kib_a_second if kib_a_second else None)


def _filesystem(device: Device, mounted: list[mounts.Mount]) -> Filesystem | None:
    """Details from the filesystem's own tools, once they are installed."""
    if device.kind == "xfs" and mounted:
        geometry = attempt("xfs_growfs", "-n", mounted[0].path).stdout
        if data := re.search(r"^data\s*=\s*bsize=(\d+)\s+blocks=(\d+)", geometry, re.M):
            return Filesystem(int(data[1]) * int(data[2]))
    if device.kind in ("ext3", "ext4"):
        fields = dict(re.findall(r"^([\w ]+):\s+(.*)$", attempt("dumpe2fs", "-h", device.path).stdout, re.M))
        if "Block count" in fields:
            size = int(fields["Block count"]) * int(fields["Block size"])
            return Filesystem(size, "dir_index" in fields["Filesystem features"], fields.get("Journal UUID", ""))
    return None
