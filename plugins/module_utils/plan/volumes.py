"""Read the volumes that an inventory describes, in the list or in the mirror_data_* shorthand."""

from __future__ import annotations

from typing import Any

from ..host.mounts import within
from ..storage.arrays import FEWEST_DISKS, default_level
from ..storage.model import Volume
from . import parse
from .inputs import Inputs

MOST_VOLUMES = 200
DEFAULTS: dict[str, Any] = {
    "path": None,
    "disks": [],
    "spares": [],
    "raid": None,
    "filesystem": "xfs",
    "stripe_unit": None,
    "stripe_width": None,
    "journal": None,
    "cache_ready": False,
    "options": [],
}
SHORTHAND = {key: f"mirror_data_{key}" for key in DEFAULTS if key != "path"}
REFUSED_OPTIONS = {
    **dict.fromkeys(("barrier", "nobarrier"), "XFS no longer has it, and on ext4 it risks the filesystem."),
    **dict.fromkeys(("delaylog", "nodelaylog"), "Linux no longer has it."),
    **dict.fromkeys(
        "atime relatime strictatime dev suid exec defaults noauto ro bind rbind remount move loop".split(),
        "A volume is mounted at boot, writable, with noatime, nodev, nosuid and noexec.",
    ),
}


def read_volumes(inputs: Inputs, key: str) -> list[Volume]:
    root = inputs.get("mirror_root", parse.tree)
    shorthand = inputs.renamed({**SHORTHAND, "path": "mirror_root"})
    entries = [entry for entry, _values in inputs.entries(key, DEFAULTS, MOST_VOLUMES)]
    if shorthand.get("disks", parse.devices):
        entries.insert(0, shorthand)
    elif not shorthand.is_set("disks") and shorthand.get("spares", parse.devices):
        shorthand.reject("spares", "Name the array's members in mirror_data_disks too.")
    volumes: list[Volume] = []
    for entry in entries:
        if volume := _volume(entry, root):
            if any(other.path == volume.path for other in volumes):
                entry.reject("path", f"Another volume is at {volume.path} already. Describe each path once.")
            volumes.append(volume)
    return volumes


def _volume(entry: Inputs, root: str) -> Volume | None:
    """None if anything in it is wrong: the disks are not judged by a guess at what was meant."""
    known = len(entry.problems)
    volume = Volume(
        path=entry.optional("path", parse.tree) or root,
        disks=entry.get("disks", parse.devices),
        source=entry.name("disks"),
        spares=entry.get("spares", parse.devices),
        raid=entry.optional("raid", parse.raid_level) or "",
        filesystem=entry.get("filesystem", parse.choice("xfs", "ext4", "ext3")),
        stripe_unit=entry.optional("stripe_unit", parse.pages) or 0,
        stripe_width=entry.optional("stripe_width", parse.count(1, 256)) or 0,
        journal=entry.optional("journal", parse.device) or "",
        cache_ready=entry.get("cache_ready", parse.boolean),
        options=entry.get("options", parse.each(_option)),
    )
    if len(entry.problems) == known:
        _check(entry, volume, root)
    return volume if len(entry.problems) == known else None


def _check(entry: Inputs, volume: Volume, root: str) -> None:
    if not within(volume.path, root) and not within(root, volume.path):
        entry.reject("path", f"Nothing there would be served. Use {root}, which is mirror_root, or a path under it.")
    level = volume.raid or default_level(len(volume.disks))
    if not volume.disks:
        entry.reject("disks", "Name the volume's disks.")
    elif level == "none" and len(volume.disks) > 1:
        entry.reject("raid", f"That takes one disk, not {len(volume.disks)}. Choose a level, or give each a volume.")
    elif len(volume.disks) < FEWEST_DISKS[level]:
        named = f"{volume.source} names {len(volume.disks)}"
        entry.reject(
            "raid", f"That needs {FEWEST_DISKS[level]} disks, and {named}. Add disks, or choose another level."
        )
    if volume.spares and level in ("none", "0"):
        entry.reject("spares", "Only RAID 1, 5, 6 and 10 can use a spare. Leave it out, or choose one of those.")
    if volume.journal and volume.filesystem == "xfs":
        entry.reject("journal", "An external journal is for ext3 and ext4. Leave it out, or choose one of those.")
    if level == "none" and bool(volume.stripe_unit) != bool(volume.stripe_width):
        given = "stripe_unit" if volume.stripe_unit else "stripe_width"
        entry.reject(given, "For hardware RAID give both stripe_unit and stripe_width, its number of data disks.")
    if level != "none" and volume.stripe_width:
        entry.reject("stripe_width", "That is for hardware RAID; an md array's follows from its disks. Leave it out.")
    if level != "none" and volume.stripe_unit.bit_count() > 1:
        entry.reject("stripe_unit", "For an md array use a power of two, such as 256K or 512K.")


def _option(raw: Any) -> str:
    option = parse.matching(r"\w[\w=.:/-]*", "Use mount options such as logbsize=256k.")(raw)
    if reason := REFUSED_OPTIONS.get(option.partition("=")[0]):
        raise parse.Invalid(f"Leave out {option}. {reason}")
    return option
