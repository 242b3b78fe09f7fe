"""The kinds of value that several settings have. docs/inventories.md says how each may be written."""

from collections.abc import Callable
from typing import Any

from . import addresses, disks, parse, quantities
from .setting import Kind, Setting


def count(least: int, most: int) -> Kind[int]:
    return Kind(f"count, {least:,} to {most:,}", parse.count(least, most))


def limit(least: int, most: int) -> Kind[int]:
    return Kind(f"count, {least:,} to {most:,}, or unlimited", parse.limit(least, most))


def duration(least: int) -> Kind[int]:
    return Kind("time with its unit", quantities.duration(least))


def text(name: str, parser: Callable[[Any], str]) -> Kind[str]:
    return Kind(name, parser, "str")


def choice(*options: str, **other_names: str) -> Kind[str]:
    return text(f"one of {', '.join(options)}", parse.choice(*options, **other_names))


def words(name: str, parser: Callable[[Any], str]) -> Kind[list[str]]:
    return Kind(f"list of {name}", parse.each(parser), "list")


def entries(*keys: Setting[Any]) -> Kind[list[dict[str, Any]]]:
    return Kind("list of entries", parse.mappings, keys=keys)


SWITCH = Kind("true or false", parse.boolean)
TEXT = text("text", parse.text)
LINE = text("line of text", parse.line)
CONFIG_LINES = Kind("text, or list of lines", parse.config_lines)
TREE = text("absolute path", parse.tree)
FILE = text("path on the node", parse.file)
CALENDAR = text("systemd calendar", parse.matching(r"[\w *:,./~+-]+", "Use a systemd calendar."))
URL_PATH = text("path of a URL", addresses.url_path)

SIZE = Kind("size with its unit", quantities.size)
PAGES = Kind("size, in whole 4 KiB", parse.pages)
RATE = Kind("rate with its unit", quantities.rate)
DURATION_OR_NEVER = Kind("time with its unit, or never", quantities.duration_or_never)

PORT = Kind("port", addresses.port)
PORTS = Kind("list of ports", addresses.ports, "list")
HOST_NAME = text("host name", addresses.host_name)
ADDRESS = text("IP address", addresses.address)
ADDRESSES = words("IP addresses", addresses.address)
NETWORKS = words("addresses and networks", addresses.network)
IPV6_PREFIX = Kind("prefix length, 16 to 128", addresses.ipv6_prefix)
LINKS = words("links", parse.matching(r"\w[\w.-]{0,14}", "Use names of links, as `ip link` shows them."))

DISK = text("disk", disks.device)
DISKS = Kind("list of disks", disks.devices, "list")
