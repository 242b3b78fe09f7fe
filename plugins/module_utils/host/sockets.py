"""Open and listening sockets."""

import pwd
import re
from collections.abc import Iterator
from dataclasses import dataclass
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
        address, _, port = local.rpartition(":")
        if not re.match(r"127\.|\[::1]|\[::ffff:127\.", address):
            found.append(Listener(kind, address, int(port), tuple(dict.fromkeys(re.findall(r'\("(.*?)",', line)))))
    return found


def ports_of(program: str) -> list[int]:
    return sorted({each.port for each in public_listeners() if each.kind == "tcp" and program in each.programs})


def listening_ports() -> set[int]:
    ports = set()
    for table in _tables():
        for state, port, _uid in table:
            if state != LISTEN:  # Listeners come first, and a busy mirror's table is long.
                break
            ports.add(port)
    return ports


def open_connections(user: str) -> int:
    """How many connections this user's servers have accepted and not yet closed."""
    owner, ports = pwd.getpwnam(user).pw_uid, listening_ports()
    return sum(state in SENDING and uid == owner and port in ports for rows in _tables() for state, port, uid in rows)


def _tables() -> list[Iterator[tuple[str, int, int]]]:
    return [_rows(path) for path in (Path("/proc/net/tcp"), Path("/proc/net/tcp6")) if path.exists()]


def _rows(path: Path) -> Iterator[tuple[str, int, int]]:
    with path.open() as table:
        next(table)
        for row in map(str.split, table):
            yield row[3], int(row[1].rpartition(":")[2], 16), int(row[7])
