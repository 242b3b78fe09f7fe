"""Open and listening sockets."""

import pwd
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

from .system import attempt

LISTEN = "0A"
SENDING = ("01", "08")  # established, or closed by the client's side only


@dataclass(frozen=True)
class Listener:
    kind: str  # tcp or udp
    address: str
    port: int
    programs: tuple[str, ...]  # none for the kernel's


def public_listeners() -> list[Listener]:
    """Those that another host can reach. None are seen until ss is installed."""
    listed = attempt("ss", "--no-header", "--listening", "--tcp", "--udp", "--numeric", "--processes").stdout
    found = []
    for line in listed.splitlines():
        kind, _state, _received, _sent, local = line.split()[:5]
        address, _colon, port = local.rpartition(":")
        if not re.match(r"127\.|\[::1]|\[::ffff:127\.", address):
            found.append(Listener(kind, address, int(port), tuple(dict.fromkeys(re.findall(r'\("(.*?)",', line)))))
    return found


def ports_of(program: str) -> list[int]:
    return sorted({each.port for each in public_listeners() if each.kind == "tcp" and program in each.programs})


def listening_ports() -> set[int]:
    ports = set()
    for table in _tables():
        for state, port, _uid, _peer in table:
            if state != LISTEN:  # Listeners come first, and a busy mirror's table is long.
                break
            ports.add(port)
    return ports


def open_connections(user: str) -> int:
    """How many connections this user's servers have accepted and not yet closed."""
    owner, ports = pwd.getpwnam(user).pw_uid, listening_ports()
    rows = (row for table in _tables() for row in table)
    return sum(state in SENDING and uid == owner and port in ports for state, port, uid, _peer in rows)


def clients(ports: list[int]) -> list[str]:
    """The address of each that is connected to one of these ports."""
    rows = (row for table in _tables() for row in table)
    return [_address(peer) for state, port, _uid, peer in rows if state in SENDING and port in ports]


def _address(digits: str) -> str:
    """The tables print each four bytes as a number."""
    return str(ip_address(b"".join(int(word, 16).to_bytes(4, sys.byteorder) for word in re.findall(".{8}", digits))))


def _tables() -> list[Iterator[tuple[str, int, int, str]]]:
    return [_rows(path) for path in (Path("/proc/net/tcp"), Path("/proc/net/tcp6")) if path.exists()]


def _rows(path: Path) -> Iterator[tuple[str, int, int, str]]:
    with path.open() as table:
        table.readline()
        for row in map(str.split, table):
            yield row[3], int(row[1].rpartition(":")[2], 16), int(row[7]), row[2].partition(":")[0]
