"""TCP sockets, from /proc/net."""

import pwd
from collections.abc import Iterator
from pathlib import Path

LISTEN = "0A"
SENDING = ("01", "08")  # established, or closed by the client's side only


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
