"""Turn values as people type them, in YAML, INI or -e, into one form. A parser raises Invalid with the fix."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from ansible.module_utils.common.text.formatters import human_to_bytes
from ansible.module_utils.parsing.convert_bool import boolean as to_boolean

T = TypeVar("T")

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


def limit(least: int, most: int) -> Callable[[Any], int]:
    """A count, or 0 for as much as the host allows."""

    def parse(raw: Any) -> int:
        if str(raw).strip().lower() in ("unlimited", "infinity", "max", "-1"):
            return 0
        try:
            return count(least, most)(raw)
        except Invalid:
            raise Invalid(f"Use a whole number from {least:,} to {most:,}, or unlimited.") from None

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
    """A directory to serve. It goes into fstab, units and the servers' files, so its characters are few."""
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
    if not is_one_line(text(raw)):
        raise Invalid("Give one line of text.")
    return text(raw)


def is_one_line(typed: str) -> bool:
    """Any script's spaces and joiners are text. Control characters and line breaks are not."""
    return all(unicodedata.category(letter) not in ("Cc", "Cs", "Zl", "Zp") for letter in typed)


def config_lines(raw: Any) -> list[str]:
    """For a server's own file. They go in as they are, but for the space at the end of each."""
    items = raw if isinstance(raw, (list, tuple)) else [raw]
    if not all(isinstance(item, str) or item is None for item in items):
        raise Invalid("Give the lines as text after |, or as a list with each line in quotes.")
    return [each.rstrip() for item in items for each in (item or "").rstrip().splitlines()]


def lines(parse_one: Callable[[Any], T]) -> Callable[[Any], list[T]]:
    """A list whose items may hold spaces and commas: a real list, or one string with an item on each line."""

    def parse(raw: Any) -> list[T]:
        items = raw if isinstance(raw, (list, tuple)) else [raw]
        split = (part for item in items for part in (item.splitlines() if isinstance(item, str) else [item]))
        return [parse_one(part) for part in split if not is_blank(part)]

    return parse
