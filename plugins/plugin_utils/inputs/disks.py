"""Disks, RAID levels and mount options as people type them."""

import re
from typing import Any

from . import parse

MOST_DISKS = 250  # RAID 6 takes 257
REFUSED_OPTIONS = {
    **dict.fromkeys(("barrier", "nobarrier"), "XFS no longer has it, and on ext4 it risks the filesystem."),
    **dict.fromkeys(("delaylog", "nodelaylog"), "Linux no longer has it."),
    **dict.fromkeys(
        "atime relatime strictatime dev suid exec defaults noauto ro bind rbind remount move loop".split(),
        "A volume is mounted at boot, writable, with noatime, nodev, nosuid and noexec.",
    ),
}


def device(raw: Any) -> str:
    name = re.sub("/+", "/", parse.text(raw)).rstrip("/")
    if "/" not in name:
        name = f"/dev/disk/by-id/{name}" if re.match(r"(ata|nvme|scsi|usb|virtio|wwn)-", name) else f"/dev/{name}"
    if not re.fullmatch(r"/dev/\w[\w#+.:=@/\\-]*", name) or "/../" in name:
        raise parse.Invalid("Name each disk, such as /dev/disk/by-id/ata-... or sdb. Patterns are not expanded.")
    return name


def devices(raw: Any) -> list[str]:
    if len(found := parse.each(device)(raw)) > MOST_DISKS:
        raise parse.Invalid(f"That is {len(found):,} disks. Name at most {MOST_DISKS} in one list.")
    return found


def raid_level(raw: Any) -> str:
    typed = re.sub(r"^raid[ _-]?", "", str(raw).strip().lower())
    return parse.choice("none", "0", "1", "5", "6", "10", false="none", no="none")(typed)


def mount_option(raw: Any) -> str:
    option = parse.matching(r"\w[\w=.:/-]*", "Use mount options such as logbsize=256k.")(raw)
    if reason := REFUSED_OPTIONS.get(option.partition("=")[0]):
        raise parse.Invalid(f"Leave out {option}. {reason}")
    return option


def lasting_path(raw: Any) -> str:
    fix = "Use paths under /dev/disk/by-id. In the installer, sda may be any disk."
    return parse.matching(r"/dev/disk/by-(id|path)/[\w+.:=@-]+", fix)(device(raw))
