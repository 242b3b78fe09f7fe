"""Carry out single steps. Each public function is named by a Step, and takes that step's arguments."""

import os
import re
import time
import uuid as uuids
from collections.abc import Callable
from pathlib import Path

from ..host import block, memory, mounts, systemd
from ..host.system import HostError, attempt, read, replace, run
from ..units import KIB, MIB, PAGE
from .model import CACHE_SET_PREFIX
from .probe import MDADM_CONF
from .state import State

# Past the furthest start of an md array's data, so that udev finds nothing old to activate in a new array.
WIPED_HEAD = 160 * MIB
# Installed by the cache_disk role, which has udev run it at boot too.
TUNE_BCACHE = "/usr/local/libexec/mirror-bcache"
LATE_MOUNT = """\
# Written by mirrorsmith.node. systemd never retries a mount that timed out, so the device asks for it on arrival.
[Unit]
Wants={}
"""


def wipe(device: str, stable: str, array: str) -> None:
    if array:
        run("mdadm", "--stop", array)
    if _bcache(device).exists() and not _bcache(device).is_symlink():  # On bcache0 itself, it leads to the disk below.
        cache_set = _bcache(device) / "set"
        ((cache_set if cache_set.exists() else _bcache(device)) / "stop").write_text("1")
        _wait(lambda: not _bcache(device).exists(), f"bcache to let go of {device}")
    state = State.load()
    state.wipes[stable] = state.wipes.get(stable, 0) + 1
    state.save()
    _erase(device, WIPED_HEAD)


def create_array(label: str, level: str, chunk: int, member_size: int, disks: list[str], spares: list[str]) -> None:
    options = [f"--level={level}", f"--raid-devices={len(disks)}", f"--name={label}"]
    options += [f"--spare-devices={len(spares)}"] if spares else []
    options += [f"--chunk={chunk // KIB}"] if chunk else []
    options += [] if level == "0" else ["--bitmap=internal", f"--size={member_size // KIB}K"]
    # With "any" for a host, the array keeps its name after a reinstall or a move.
    run("mdadm", "--create", f"/dev/md/{label}", "--run", "--metadata=1.2", "--homehost=any", *options, *disks, *spares)
    run("udevadm", "settle")
    _erase(f"/dev/md/{label}")


def assemble_array(label: str, disks: list[str], inactive: list[str], advice: str) -> None:
    for array in inactive:
        run("mdadm", "--stop", array)
    done = attempt("mdadm", "--assemble", "--run", "--config=none", f"/dev/md/{label}", *disks)
    if done.returncode:
        raise HostError(f"{advice} mdadm said: {' '.join(done.stderr.split())}")


def add_member(device: str, disk: str, strays: list[str]) -> None:
    """`strays` are the arrays that udev began to assemble from the disk when it came back."""
    for array in strays:
        run("mdadm", "--stop", array)
    attempt("mdadm", "--manage", device, "--remove", "detached")
    run("mdadm", "--manage", device, "--add", disk)


def record_array(label: str, uuid: str) -> None:
    """Other arrays' lines stay. One that gives our name to an array that is no more would block this one."""
    kept = [line for line in read(MDADM_CONF).splitlines() if line.split()[:2] != ["ARRAY", f"/dev/md/{label}"]]
    line = f"ARRAY /dev/md/{label} UUID={':'.join(re.findall('.{8}', uuid))}"
    replace(MDADM_CONF, "\n".join([*kept, line, ""]))


def update_initramfs() -> None:
    run("update-initramfs", "-u", "-k", "all")


def make_cache(device: str) -> None:
    # A cache starts with some dozens of buffers of 256 KiB. If it can't get one, Linux 6.12 oopses and the run hangs.
    memory.defragment(32 * MIB)
    run("make-bcache", "--cache", f"--block={PAGE}", _our_mark(), device)
    register_bcache(device)


def make_backing(device: str, label: str, offset: int) -> None:
    run("make-bcache", "--bdev", f"--block={PAGE}", _our_mark(), "-o", str(offset // 512), device)
    label_backing(device, label)


def label_backing(device: str, label: str) -> None:
    register_bcache(device)
    (_bcache(device) / "label").write_text(label)
    start_backing(device)
    _erase(f"/dev/{(_bcache(device) / 'dev').resolve().name}")


def register_bcache(device: str) -> None:
    run("modprobe", "bcache")
    run("udevadm", "settle")  # udev registers a device that it has just seen written.
    if not _bcache(device).exists():
        Path("/sys/fs/bcache/register").write_text(device)
    _wait(_bcache(device).exists, f"bcache to take {device}")


def start_backing(device: str) -> None:
    register_bcache(device)
    if not (_bcache(device) / "dev").exists():
        (_bcache(device) / "running").write_text("1")
    run("udevadm", "settle")


def tune_bcache(device: str) -> None:
    run(TUNE_BCACHE, Path(device).name)


def attach_cache(device: str, set_uuid: str) -> None:
    (_bcache(device) / "attach").write_text(set_uuid)


def detach_cache(device: str) -> None:
    (_bcache(device) / "detach").write_text("1")
    _wait(lambda: not (_bcache(device) / "cache").exists(), f"the cache to leave {device}")


def make_filesystem(device: str, kind: str, label: str, stripe_unit: int, stripe_width: int, journal: str) -> None:
    """Never forced: mkfs.xfs is a second guard against a device that is not blank."""
    if kind == "xfs":
        stripes = ["-d", f"su={stripe_unit},sw={stripe_width}"] if stripe_unit else []
        # With sectors of 512 bytes, no disk with larger ones could ever replace a member.
        run("mkfs.xfs", "-K", "-s", f"size={PAGE}", "-L", label, *stripes, device)
        return
    stride = stripe_unit // PAGE
    extended = "nodiscard" + (f",stride={stride},stripe_width={stride * stripe_width}" if stride else "")
    options = ["-t", kind, "-b", str(PAGE), "-m", "0", "-O", "dir_index", "-E", extended, "-L", label]
    if journal:
        blocks = min(_size(journal), 1024 * MIB) // PAGE  # The kernel keeps a journal's worth of metadata in RAM.
        run("mke2fs", "-O", "journal_dev", "-b", str(PAGE), "-L", label, journal, str(blocks))
        options += ["-J", f"device={journal}"]
    run("mke2fs", *options, device)


def mount(device: str, kind: str, path: str, options: list[str]) -> None:
    if os.path.ismount(path):
        return
    run("install", "--directory", path)
    try:
        run("mount", "--types", kind, "--options", ",".join(options), device, path)
    except HostError:
        if not os.path.ismount(path):  # systemd may have been quicker.
            raise


def remount(path: str, options: list[str]) -> None:
    run("mount", "--options", ",".join(["remount", *options]), path)


def record_mount(path: str, line: str, uuid: str, old_lines: list[str]) -> None:
    device_unit, mount_unit = systemd.unit_for(f"/dev/disk/by-uuid/{uuid}", "device"), systemd.unit_for(path, "mount")
    replace(f"/etc/systemd/system/{device_unit}.d/mirror.conf", LATE_MOUNT.format(mount_unit))
    mounts.comment_out(old_lines)
    mounts.record(path, line)
    run("systemctl", "daemon-reload")


def grow(device: str, kind: str, path: str) -> None:
    run(*(("xfs_growfs", "-d", path) if kind == "xfs" else ("resize2fs", device)))


def _erase(device: str, head: int = MIB) -> None:
    """Leave a device as the probe calls blank. The kernel refuses the exclusive open if it is in use."""
    run("wipefs", "--all", device)
    size = _size(device)
    with open(os.open(device, os.O_WRONLY | os.O_EXCL), "wb") as disk:
        for offset in (*range(0, min(head, size - MIB), MIB), size - MIB):
            disk.seek(offset)
            disk.write(bytes(MIB))
        disk.flush()
        os.fsync(disk.fileno())


def _our_mark() -> str:
    """make-bcache can write no label, so a device is ours by its UUID from the start."""
    return f"--cset-uuid={CACHE_SET_PREFIX}{str(uuids.uuid4())[len(CACHE_SET_PREFIX) :]}"


def _size(device: str) -> int:
    return int(read(block.SYSFS / Path(device).resolve().name / "size")) * 512


def _bcache(device: str) -> Path:
    return block.SYSFS / Path(device).name / "bcache"


def _wait(condition: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise HostError(f"Waited a minute for {what}. See the kernel's log.")
        time.sleep(0.2)
