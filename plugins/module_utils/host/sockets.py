"""Open and listening sockets, from the kernel's tables in /proc. A bare host has no ss."""

from __future__ import annotations

import os
import pwd
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from .system import read

LISTENING = {"tcp": "0A", "udp": "07"}
SENDING = ("01", "08")  # established, or closed by the client's side only


class _Row(NamedTuple):
    local: str  # ADDRESS:PORT, in hexadecimal
    peer: str
    state: str
    uid: int
    inode: str

    @property
    def port(self) -> int:
        return int(self.local.rpartition(":")[2], 16)


@dataclass(frozen=True)
class Listener:
    kind: str  # tcp or udp
    address: IPv4Address | IPv6Address
    port: int
    inode: str


def listeners(kind: str = "tcp") -> list[Listener]:
    found = []
    for table in _tables(kind):
        if kind == "tcp":  # Its listeners come first, and a busy mirror's table is long.
            table = takewhile(lambda row: row.state == LISTENING[kind], table)
        rows = (row for row in table if row.state == LISTENING[kind])
        found += [Listener(kind, _address(row.local), row.port, row.inode) for row in rows]
    return found


def public_listeners() -> list[Listener]:
    """Those that another host can reach."""
    return [each for kind in LISTENING for each in listeners(kind) if not each.address.is_loopback]


def listening_ports() -> set[int]:
    return {each.port for each in listeners()}


def ports_of(program: str) -> list[int]:
    """The TCP ports that it has open to other hosts."""
    held = holders(program)
    return sorted({each.port for each in listeners() if each.inode in held and not each.address.is_loopback})


def holders(program: str = "") -> dict[str, list[str]]:
    """The programs that hold each socket, by its inode. Only those whose names start with `program` are looked at."""
    found: dict[str, list[str]] = {}
    for process in Path("/proc").glob("[0-9]*"):
        if (name := read(process / "comm")).startswith(program):
            for inode in _sockets_of(process):
                found.setdefault(inode, []).append(name)
    return found


def open_connections(user: str) -> int:
    """How many connections this user's servers have accepted and not yet closed."""
    owner, ports = pwd.getpwnam(user).pw_uid, listening_ports()
    return sum(row.uid == owner and row.port in ports for row in _connections())


def clients(ports: list[int]) -> list[str]:
    """The address of each that is connected to one of these ports."""
    return [str(_address(row.peer)) for row in _connections() if row.port in ports]


def peers_of(program: str) -> set[str]:
    held = holders(program)
    return {str(_address(row.peer)) for row in _connections() if row.inode in held}


def _sockets_of(process: Path) -> Iterator[str]:
    with suppress(OSError):  # It has ended, or a container may not look at it.
        for descriptor in os.listdir(process / "fd"):
            with suppress(OSError):
                if (target := os.readlink(f"{process}/fd/{descriptor}")).startswith("socket:["):
                    yield target.removeprefix("socket:[").removesuffix("]")


def _address(end: str) -> IPv4Address | IPv6Address:
    """The tables print each four bytes as a number."""
    words = re.findall(".{8}", end.partition(":")[0])
    address = ip_address(b"".join(int(word, 16).to_bytes(4, sys.byteorder) for word in words))
    return address.ipv4_mapped if isinstance(address, IPv6Address) and address.ipv4_mapped else address


def _connections() -> Iterator[_Row]:
    return (row for table in _tables("tcp") for row in table if row.state in SENDING)


def _tables(kind: str) -> list[Iterator[_Row]]:
    return [_rows(path) for path in (Path("/proc/net", kind), Path("/proc/net", f"{kind}6")) if path.exists()]


def _rows(path: Path) -> Iterator[_Row]:
    with path.open() as table:
        table.readline()
        for fields in map(str.split, table):
            yield _Row(fields[1], fields[2], fields[3], int(fields[7]), fields[9])
