"""Runs in a container: many downloads at full speed, in one thread."""

import selectors
import socket
import ssl
from dataclasses import dataclass

from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark.target import Target


@dataclass
class Pull:
    name: str
    source: str
    connection: socket.socket
    has_asked: bool = False


class Pulls:
    def __init__(self, target: Target) -> None:
        self._target, self._open, self._buffer = target, selectors.DefaultSelector(), bytearray(1 << 20)

    def start(self, name: str, source: str = "") -> None:
        connection = self._target.open(source=source, wait=False)
        self._open.register(connection, selectors.EVENT_WRITE, Pull(name, source, connection))

    def advance(self, patience: float) -> tuple[int, list[Pull]]:
        """Return how many bytes came, and the downloads that ended."""
        received, ended = 0, []
        for key, _events in self._open.select(patience):
            pull: Pull = key.data
            try:
                if not pull.has_asked:
                    self._open.modify(pull.connection, selectors.EVENT_READ, pull)
                    pull.connection.send(self._target.request(pull.name))
                    pull.has_asked = True
                    continue
                count = pull.connection.recv_into(self._buffer)
            except ssl.SSLWantReadError:
                continue
            except (ConnectionError, ssl.SSLError):
                count = 0
            received += count
            if not count:
                self._open.unregister(pull.connection)
                pull.connection.close()
                ended.append(pull)
        return received, ended
