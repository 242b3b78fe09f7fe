"""Turn values as people type them, in YAML, INI or -e, into one form. A parser raises Invalid with the fix."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from ipaddress import ip_address
from typing import Any, TypeVar

from ansible.module_utils.common.text.formatters import human_to_bytes
from ansible.module_utils.parsing.convert_bool import boolean as to_boolean

T = TypeVar("T")

MOST_DISKS = 250  # RAID 6 takes 257
SYSTEM_TREES = (
    "bin boot dev etc lib lib64 proc root run sbin sys tmp usr var/cache/mirror var/lib/mirror var/log/mirror"
)
SYSTEM_PARENTS = ("/", "/home", "/var", "/var/cache", "/var/lib", "/var/log", "/var/tmp")


class Invalid(ValueError):
    """The message says what to write instead."""


def is_blank(raw: Any) -> bool:
    return raw is None or (isinstance(raw, str) and not raw.strip())


def text(raw: Any) -> str:
    if isinstance(raw, bool) or not isinstance(raw, (str, int, float)):
        raise Invalid("Give one piece of text, in quotes.")
    return str(raw).replace("\r\n", "\n").strip()


def matching(pattern: str, fix: str) -> Callable[[Any], str]:
    def parse(raw: Any) -> str:
        if not isinstance(raw, (str, int)) or isinstance(raw, bool) or not re.fullmatch(pattern, text(raw), re.ASCII):
            raise Invalid(fix)
        return text(raw)

    return parse


def boolean(raw: Any) -> bool:
    try:
        return bool(to_boolean(str(raw).strip()))
    except TypeError:
        raise Invalid("Use true or false.") from None


def count(least: int, most: int) -> Callable[[Any], int]:
    """Takes 50000, "50,000", "50 000" and "50k". "50.000" is refused: it may mean fifty."""

    def parse(raw: Any) -> int:
        typed = str(raw).strip().lower()
        if isinstance(raw, (list, tuple)) and len(raw) > 1:  # In INI, Ansible reads 50,000 as the list of 50 and 0.
            typed = ",".join("000" if group == 0 else str(group) for group in raw)
        number = least - 1
        if re.fullmatch(r"\d{1,12}|\d{1,3}([,_ ]\d{3}){1,3}", typed, re.ASCII):
            number = int(re.sub(r"\D", "", typed))
        elif short := re.fullmatch(r"(\d{1,9}(?:\.\d{1,3})?) ?([km])", typed, re.ASCII):
            number = round(float(short[1]) * {"k": 1000, "m": 1_000_000}[short[2]])
        if not least <= number <= most:
            raise Invalid(f"Use a whole number from {least:,} to {most:,}.")
        return number

    return parse


def pages(raw: Any) -> int:
    """A size in bytes that is a whole number of memory pages. K, KB and KiB all mean 1,024."""
    try:
        size = int(human_to_bytes(text(raw).upper().replace("IB", "B")))
    except ValueError:
        size = 0
    if size <= 0 or size % 4096 or size > 1 << 30:
        raise Invalid("Use a multiple of 4 KiB up to 1 GiB, with its unit, such as 256K or 4M.")
    return size


def choice(*options: str, **aliases: str) -> Callable[[Any], str]:
    def parse(raw: Any) -> str:
        typed = str(raw).strip().lower()
        if aliases.get(typed, typed) not in options:
            raise Invalid(f"Use one of: {', '.join(options)}.")
        return aliases.get(typed, typed)

    return parse


def each(parse_one: Callable[[Any], str]) -> Callable[[Any], list[str]]:
    """A list of words: a real list, or one string with commas or spaces, and perhaps a list's brackets."""

    def parse(raw: Any) -> list[str]:
        items = [item for item in (raw if isinstance(raw, (list, tuple)) else [raw]) if not is_blank(item)]
        if any(isinstance(item, (Mapping, list, bool)) for item in items):
            raise Invalid("Give a plain list of words.")
        words = (word.strip("[]'\"") for item in items for word in re.split(r"[,\s]+", text(item)))
        return [parse_one(word) for word in words if word]

    return parse


def mapping(raw: Any) -> dict[str, Any]:
    if not isinstance(raw, Mapping):
        raise Invalid("Give a mapping, with a `key: value` line for each entry.")
    return {str(key).strip(): value for key, value in raw.items()}


def mappings(raw: Any) -> list[dict[str, Any]]:
    return [mapping(item) for item in (raw if isinstance(raw, (list, tuple)) else [raw]) if not is_blank(item)]


def tree(raw: Any) -> str:
    """A directory to serve. It goes into fstab, units and two servers' files, so its characters are few."""
    fix = "Use an absolute path of letters, digits and ._+- such as /srv/mirror."
    parts = [part for part in matching(r"/[\w.+/-]{0,200}", fix)(raw).split("/") if part not in ("", ".")]
    path = "/" + "/".join(parts)
    if ".." in parts:
        raise Invalid(fix)
    if path in SYSTEM_PARENTS or any(f"{path}/".startswith(f"/{system}/") for system in SYSTEM_TREES.split()):
        raise Invalid("That is one of the system's own directories. Use another, such as /srv/mirror.")
    return path


def file(raw: Any) -> str:
    """A path on the node. It goes into units and command lines, so its characters are few."""
    return matching(r"(/[\w.+@=-]+)+", "Use an absolute path on the node, of letters, digits and ._+@=- only.")(raw)


def line(raw: Any) -> str:
    if not text(raw).isprintable():
        raise Invalid("Give one line of text.")
    return text(raw)


def lines(parse_one: Callable[[Any], T]) -> Callable[[Any], list[T]]:
    """A list whose items may hold spaces and commas: a real list, or one string with an item on each line."""

    def parse(raw: Any) -> list[T]:
        items = raw if isinstance(raw, (list, tuple)) else [raw]
        split = (part for item in items for part in (item.splitlines() if isinstance(item, str) else [item]))
        return [parse_one(part) for part in split if not is_blank(part)]

    return parse


def address(raw: Any) -> str:
    """One host's IP address. The length of its network, as `ip address` prints it, may follow."""
    try:
        parsed = ip_address(re.sub(r"/\d{1,3}$", "", text(raw)).strip("[]"))
        if not (parsed.is_unspecified or parsed.is_multicast or parsed.is_loopback or "%" in str(parsed)):
            return str(parsed)
    except ValueError:
        pass
    raise Invalid("Use one host's IP address on the LAN, such as 10.0.0.2.")


def device(raw: Any) -> str:
    name = re.sub("/+", "/", text(raw)).rstrip("/")
    if "/" not in name:
        name = f"/dev/disk/by-id/{name}" if re.match(r"(ata|nvme|scsi|usb|virtio|wwn)-", name) else f"/dev/{name}"
    if not re.fullmatch(r"/dev/\w[\w#+.:=@/\\-]*", name) or "/../" in name:
        raise Invalid("Name each disk in full, such as /dev/disk/by-id/ata-... or sdb. Patterns are not expanded.")
    return name


def devices(raw: Any) -> list[str]:
    if len(found := each(device)(raw)) > MOST_DISKS:
        raise Invalid(f"That is {len(found):,} disks. Name at most {MOST_DISKS} in one list.")
    return found


def raid_level(raw: Any) -> str:
    typed = re.sub(r"^raid[ _-]?", "", str(raw).strip().lower())
    return choice("none", "0", "1", "5", "6", "10", false="none", no="none")(typed)


def link(raw: Any) -> str:
    return matching(r"\w[\w.-]{0,14}", "Use names of links, as `ip link` shows them.")(raw)


def url_path(raw: Any) -> str:
    """It goes into both web servers' files, so its characters are few."""
    fix = "Use the path of a URL, of letters, digits and ._~- such as /files/notice.png."
    parts = [part for part in matching(r"[\w./~-]{1,200}", fix)(raw).split("/") if part]
    if not parts or any(part.startswith(".") for part in parts):
        raise Invalid(fix)
    return "/" + "/".join(parts)
