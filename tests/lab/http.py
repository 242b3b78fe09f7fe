"""HTTP clients for the tests. They send exactly the path that they are given."""

import hashlib
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection, HTTPException, HTTPResponse
from urllib.parse import urlsplit


@dataclass
class Reply:
    status: int
    headers: Message
    body: bytes


def get(url: str, path: str, headers: dict[str, str] | None = None, method: str = "GET") -> Reply:
    connection = HTTPConnection(urlsplit(url).netloc, timeout=120)
    try:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return Reply(response.status, response.headers, response.read())
    finally:
        connection.close()


def status(url: str, path: str) -> int | None:
    """None if nothing answers."""
    try:
        return get(url, path).status
    except (OSError, HTTPException):
        return None


def _with_small_buffer(url: str, patience: int) -> HTTPConnection:
    address = urlsplit(url)
    connection = HTTPConnection(address.netloc)
    connection.sock = sock = socket.socket()
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    sock.settimeout(patience)
    sock.connect((address.hostname, address.port))
    return connection


@contextmanager
def opened(url: str, path: str) -> Iterator[HTTPResponse]:
    """A download that goes on only as far as it is read."""
    with closing(_with_small_buffer(url, 120)) as connection:
        connection.request("GET", path)
        yield connection.getresponse()


class SlowDownload:
    """Trickles a file in the background until finish() is called. The file must outlast every buffer."""

    def __init__(self, url: str, path: str, patience: int = 120) -> None:
        self._connection = _with_small_buffer(url, patience)
        self._connection.request("GET", path)
        self._response = self._connection.getresponse()
        self._digest = hashlib.sha256()
        self._hurry = threading.Event()
        self._thread = threading.Thread(target=self._read, daemon=True)
        self._thread.start()

    def finish(self) -> str:
        """Read the rest at full speed. Return the digest of all that came."""
        self._hurry.set()
        self._thread.join()
        self._connection.close()
        return self._digest.hexdigest()

    def _read(self) -> None:
        try:
            while block := self._response.read(8192):
                self._digest.update(block)
                self._hurry.wait(0.25)
        except (OSError, HTTPException):
            pass  # The digest shows that it was cut.
