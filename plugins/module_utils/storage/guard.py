"""The one gate before any write: a device is blank, or the operator consented to lose exactly what is on it."""

from __future__ import annotations

import hashlib
import re
from pathlib import PurePosixPath
from typing import Any

from ..units import human
from .model import Decision, Device, Request, Step
from .probe import MEMBER, Probe

ADOPTABLE = ("xfs", "ext4", "ext3", MEMBER)


def token(device: Device, wipes: int) -> str:
    """Tied to the disk, to its content and to how often it was wiped, so that it serves once."""
    digest = hashlib.sha256(f"{device.stable} {device.size} {device.fingerprint} {wipes}".encode()).hexdigest()
    return re.sub(r"[^\w:.+-]", "_", f"{PurePosixPath(device.stable).name}:{device.kind or 'data'}:{digest[:12]}")


def bare_uuid(uuid: str) -> str:
    """mdadm and blkid punctuate the same UUID differently."""
    return re.sub(r"[-:]", "", uuid.lower().removeprefix("uuid="))


class Guard:
    """Builds a Decision, and knows which disks have been spoken for."""

    def __init__(self, request: Request, probe: Probe) -> None:
        self.request, self.probe, self.decision = request, probe, Decision()
        self._named: list[tuple[Device, str]] = []
        self._names = [*request.cache_disks]
        for volume in request.volumes:
            self._names += [*volume.disks, *volume.spares, volume.journal]

    def step(self, role: str, action: str, summary: str, **arguments: Any) -> None:
        self.decision.steps.append(Step(role, action, summary, arguments))

    def refuse(self, problem: str) -> None:
        self.decision.problems.append(problem)

    def warn(self, warning: str) -> None:
        self.decision.warnings.append(warning)

    def note(self, role: str, subject: str, value: str, reason: str) -> None:
        self.decision.facts.append([role, subject, value, reason])

    def look_up(self, names: list[str], source: str) -> tuple[list[Device], list[str]]:
        """The named devices that can be read, and a sentence for each that can't."""
        present, absent = [], []
        for name in names:
            device = self._find(name)
            if device is None:
                used = self.probe.state.names.get(name, name)
                absent.append(f"{source} names {name}, " + _absence(name, used))
            elif device.error:
                absent.append(f"{source} names {name}, which can't be read: {device.error}.")
            elif not self._is_repeat(device, f"{name} in {source}"):
                self.decision.names[name] = device.stable
                present.append(device)
        return present, absent

    def is_ours(self, device: Device, label: str) -> bool:
        return device.label == label or self.is_adopted(device)

    def is_adopted(self, device: Device) -> bool:
        return bool(device.uuid) and bare_uuid(device.uuid) in map(bare_uuid, self.request.adopt)

    def claim(self, device: Device, role: str, source: str, *, adoptable: bool = False, is_stray: bool = False) -> bool:
        """Whether the device may be written, after any wipe that this adds.

        A stray's array runs without it, so what udev began to assemble from the strays is nothing to keep.
        """
        found = f"{device}, for {source}, holds {content(device)}"
        if device.error:
            self.refuse(f"{device}, for {source}, can't be read: {device.error}. Check the disk.")
            return False
        keep = f" To keep it and serve what is on it, add {device.uuid} to mirror_adopt."
        keep = keep if adoptable and device.kind in ADOPTABLE and not device.is_unfinished else ""
        holder = self._idle_holder(device)
        if device.busy and not holder and not self._is_idle_bcache(device):
            self.refuse(f"{found} and is in use: {device.busy}. Name another disk, or take it out of use.{keep}")
            return False
        if not device.fingerprint:
            return True
        if not self.has_consent(device):
            self.refuse(f"{found}.{keep} To erase it, add {self.token_of(device)} to mirror_wipe.")
            return False
        shared = holder.array if holder and holder.array and (holder.array.running or not is_stray) else None
        if holder and shared and (rest := self._not_given_up(list(shared.members))):
            self.refuse(
                f"{device} is part of {holder.name}, as is {', '.join(rest)}, which is not to be erased. "
                f"Name every member with its token, or stop the array yourself: mdadm --stop {holder.path}"
            )
            return False
        self.step(
            role,
            "wipe",
            f"erase {content(device)} on {device}",
            device=device.path,
            stable=device.stable,
            array=holder.path if holder else "",
        )
        return True

    def _find(self, name: str) -> Device | None:
        """A kernel name such as /dev/sdb keeps meaning the disk that it first meant."""
        remembered = name if name.startswith("/dev/disk/") else self.probe.state.names.get(name, name)
        return self.probe.find(remembered)

    def _is_repeat(self, device: Device, mention: str) -> bool:
        for other, earlier in self._named:
            if device.name in (other.name, other.disk) or other.name == device.disk:
                self.refuse(f"{earlier} and {mention} are the same disk, {device.disk}. Name each disk once.")
                return True
            if device.wwid and device.wwid == other.wwid and device.disk != other.disk:
                self.refuse(
                    f"{earlier} and {mention} are two paths to the same disk, {device.wwid!r}. Name each disk once, "
                    "or install multipath-tools and name its device in /dev/mapper."
                )
                return True
        self._named.append((device, mention))
        return False

    def _idle_holder(self, device: Device) -> Device | None:
        """The array that udev assembled from this disk, if nothing uses that array."""
        holders = [self.probe.device(name) for name in device.holders]
        return next((holder for holder in holders if holder.array and not holder.busy), None)

    def _is_idle_bcache(self, device: Device) -> bool:
        """udev hands every such device to bcache, which then holds it open."""
        if not (device.bcache and device.bcache.registered):
            return False
        if device.bcache.is_cache:
            return not device.bcache.in_use
        return not (device.bcache.device and self.probe.device(device.bcache.device).busy)

    def _not_given_up(self, members: list[str]) -> list[str]:
        named = [device for name in self._names if name and (device := self._find(name))]
        return sorted(set(members) - {device.name for device in named if self.has_consent(device)})

    def has_consent(self, device: Device) -> bool:
        return self.token_of(device) in self.request.wipe

    def token_of(self, device: Device) -> str:
        return token(device, self.probe.state.wipes.get(device.stable, 0))


def _absence(name: str, used: str) -> str:
    if name == used or name.startswith("/dev/disk/"):
        return "which is not a block device on this host."
    return f"which was {used} when first used. That disk is gone; name its replacement by its /dev/disk/by-id path."


def content(device: Device) -> str:
    names = {MEMBER: "a member of an md array", "gpt": "a GPT partition table", "dos": "a DOS partition table"}
    if device.is_unfinished:
        names[device.kind] = f"an {device.kind} that mkfs did not finish"
    kinds = [names.get(kind, kind) for kind in device.signatures if kind != "PMBR"]
    details = [f"label {device.label!r}"] if device.label else []
    if device.uuid:
        details.append(f"UUID {device.uuid}")
    what = " and ".join(kinds) or ("data of no known format" if device.fingerprint else "no data")
    return f"{what} ({', '.join([*details, human(device.size)])})"
