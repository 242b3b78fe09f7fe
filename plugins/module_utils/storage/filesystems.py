"""Decide what a volume's filesystem needs: making, mounting, an fstab line, or growing."""

from __future__ import annotations

from ..host.mounts import OUR_MARK, Mount, within
from ..units import MIB, TIB, human
from .guard import Guard
from .model import NFS_CACHE, Device, Space, Volume

FLAGS = ("noatime", "nodev", "nosuid", "noexec")
# A missing volume must not stop the boot: the operator needs SSH to mend it.
AT_BOOT = ("nofail", "x-systemd.device-timeout=90s", OUR_MARK)
# On stripes, XFS makes eight allocation groups, and one must hold a log of 64 MiB.
SIZES = {"xfs": (640 * MIB, 8 * 1024 * 1024 * TIB), "ext4": (16 * MIB, 1024 * 1024 * TIB), "ext3": (16 * MIB, 16 * TIB)}
# A filesystem leaves out a last group that is too small to use.
GROW_SLACK = 64 * MIB


def settle(guard: Guard, role: str, volume: Volume, space: Space) -> None:
    device = space.device
    journals, absent = guard.look_up([volume.journal] if volume.journal else [], f"the journal of {volume.path}")
    for sentence in absent:
        guard.refuse(f"{sentence} The filesystem can't work without it.")
    aligned = f"aligned to {space.stripe_width} x {human(space.stripe_unit)} stripes"
    reason = aligned if space.stripe_unit else "no stripes to align to"
    guard.note(role, volume.path, f"{volume.filesystem}, {human(space.size)}", reason)
    if device and device.kind in SIZES and not device.is_unfinished and guard.is_ours(device, volume.label):
        _existing(guard, role, volume, device)
        return
    _check_mount_point(guard, volume, device)
    _check_fstab(guard, volume, device)
    smallest, largest = SIZES[volume.filesystem]
    if not smallest <= space.size <= largest:
        guard.refuse(
            f"{volume.path} would have {human(space.size)}, and {volume.filesystem} takes from {human(smallest)} "
            f"to {human(largest)}. Choose another filesystem, or other disks in {volume.source}."
        )
    for journal in journals:
        if (journal.kind, journal.label) != ("jbd", volume.label) or journal.busy:
            guard.claim(journal, role, f"the journal of {volume.path}")
    if device is None or guard.claim(device, role, volume.source, adoptable=True):
        guard.step(
            role,
            "make_filesystem",
            f"make an {volume.filesystem} filesystem for {volume.path}, and mount it",
            device=space.path,
            kind=volume.filesystem,
            label=volume.label,
            stripe_unit=space.stripe_unit,
            stripe_width=space.stripe_width,
            journal=journals[0].path if journals else "",
        )


def _existing(guard: Guard, role: str, volume: Volume, device: Device) -> None:
    if device.kind != volume.filesystem:
        guard.refuse(
            f"{volume.path} is {device.kind} on {device}, but its filesystem setting is {volume.filesystem}. "
            f"A filesystem is never converted: set it to {device.kind}."
        )
        return
    options = [*_flags(volume), *volume.options]
    if details := device.filesystem:
        if details.journal_uuid:
            journal = f"/dev/disk/by-uuid/{details.journal_uuid}"
            options += [f"journal_path={journal}", f"x-systemd.requires={journal}"]
        elif volume.journal:
            guard.refuse(f"{volume.path} has its journal inside it. Leave out the journal, {volume.journal}.")
        if not details.dir_index:
            guard.warn(f"{volume.path} lacks dir_index, so large directories are slow. See tune2fs(8).")
    _mount(guard, role, volume, device, options)
    check = 0 if device.kind == "xfs" else 2
    line = f"UUID={device.uuid} {volume.path} {device.kind} {','.join([*options, *AT_BOOT])} 0 {check}"
    _record(guard, role, volume, device, line)
    if details and min(device.size, SIZES[device.kind][1]) - details.size > GROW_SLACK:
        summary = f"grow {volume.path} from {human(details.size)} to {human(device.size)}"
        guard.step(role, "grow", summary, device=device.path, kind=device.kind, path=volume.path)


def _record(guard: Guard, role: str, volume: Volume, device: Device, line: str) -> None:
    _check_fstab(guard, volume, device)
    fstab, old = guard.probe.fstab, []
    if guard.is_adopted(device):  # Its old line would mount it twice, and hold up a boot without it.
        old = [entry.line for entry in fstab if OUR_MARK not in entry.options and _mounts(guard, entry, device)]
    if old or [entry.line for entry in fstab if entry.path == volume.path] != [line]:
        summary = f"record {volume.path} in /etc/fstab" + (", and comment out its old line" if old else "")
        guard.step(role, "record_mount", summary, path=volume.path, line=line, uuid=device.uuid, old_lines=old)


def _mounts(guard: Guard, entry: Mount, device: Device) -> bool:
    """Whether a line of the fstab is for this device, by any of its names."""
    tag, _equals, value = entry.source.replace('"', "").partition("=")
    if tag in ("UUID", "LABEL"):
        return bool(value) and value == (device.uuid if tag == "UUID" else device.label)
    path = f"/dev/disk/by-{tag.lower()}/{value}" if value else tag
    found = guard.probe.find(path) if path.startswith("/dev/") else None
    return found is not None and found.name == device.name


def _flags(volume: Volume) -> list[str]:
    """cachefilesd drops the files that were read longest ago, so it needs their access times."""
    return ["strictatime", "lazytime", *FLAGS[1:]] if volume.path == NFS_CACHE else list(FLAGS)


def _mount(guard: Guard, role: str, volume: Volume, device: Device, options: list[str]) -> None:
    mounts = guard.probe.mounts_of(device.name)
    if here := next((mount for mount in mounts if mount.path == volume.path), None):
        if "ro" in here.options:
            guard.warn(f"{volume.path} is mounted read-only. If you did not do that, see the kernel's log.")
        elif lacking := [flag for flag in _flags(volume) if not _shows(here.options, flag)]:
            summary = f"remount {volume.path} with {','.join(lacking)}"
            guard.step(role, "remount", summary, path=volume.path, options=_flags(volume))
    elif mounts:
        guard.refuse(f"{device} is for {volume.path}, but is mounted at {mounts[0].path}. Unmount it there first.")
    else:
        _check_mount_point(guard, volume, device)
        arguments = {"device": device.path, "kind": device.kind, "path": volume.path, "options": options}
        guard.step(role, "mount", f"mount {volume.path}", **arguments)


def _shows(options: tuple[str, ...], flag: str) -> bool:
    return {"noatime", "relatime"}.isdisjoint(options) if flag == "strictatime" else flag in options


def _check_mount_point(guard: Guard, volume: Volume, device: Device | None) -> None:
    own = guard.probe.mounts_of(device.name) if device else []
    if any(mount.path == volume.path for mount in own):
        return
    if hidden := next((mount for mount in guard.probe.mounts if within(mount.path, volume.path)), None):
        guard.refuse(
            f"{hidden.source} is mounted at {hidden.path}, and a mount at {volume.path} would hide it. "
            f"Unmount it, or name its disks in {volume.source}."
        )
    elif file := guard.probe.file_under(volume.path):
        guard.refuse(
            f"{volume.path} holds files, such as {file!r}, which a mount there would hide. "
            "Move them away, and back once the volume is mounted."
        )


def _check_fstab(guard: Guard, volume: Volume, device: Device | None) -> None:
    for entry in guard.probe.fstab:
        is_theirs = entry.path == volume.path and OUR_MARK not in entry.options
        if is_theirs and not (device and guard.is_ours(device, volume.label) and _mounts(guard, entry, device)):
            guard.refuse(f"/etc/fstab mounts {entry.source} at {volume.path}. Remove that line, or use another path.")
