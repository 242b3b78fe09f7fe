"""A crowd of slow downloads.

One is held if it kept pace through the whole hold, which is several times what its socket can store.
"""

from __future__ import annotations

import multiprocessing
import os
import resource
import socket
import ssl
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.sharedctypes import Synchronized
from multiprocessing.synchronize import Barrier

from ..units import KIB, divide_up
from . import scratch
from .target import Target

RATE = 4 * KIB  # a second, for each download
TICK = 4  # seconds between its reads, each of which is then one record of TLS
PACE = 0.9  # the share of that rate which a held download reaches
SAMPLE = 20  # One download in so many has every byte compared.
EACH = 7000  # downloads in one process, at most
SETTLE = 6  # seconds after the last arrival, for its handshakes

CHUNK = RATE * TICK
RECEIVE_BUFFER = 16 * KIB
_BUFFER = bytearray(3 * CHUNK)


class Download:
    """Each has the start of its answer compared. After that, most only count their bytes, which is far cheaper."""

    __slots__ = ("_checked", "_head", "_request", "_socket", "failed", "owed", "position")

    def __init__(self, target: Target, source: str, *, checked: bool) -> None:
        self.position, self.failed, self._checked = 0, False, checked
        self.owed = 0  # A read that comes up short is made up for at the next.
        self._head: bytes | None = b""
        self._request = target.request(scratch.LARGE)
        self._socket = target.open(source=source, buffer=RECEIVE_BUFFER, wait=False)

    def ask(self) -> bool:
        """Take the handshakes further. Return whether they are over."""
        if self._request:
            self._attempt(self._send)
        return self.failed or not self._request

    def advance(self) -> None:
        self._attempt(self._send if self._request else self._receive)

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError):
            pass
        except OSError:
            self.failed = True

    def _send(self) -> None:
        self._request = self._request[self._socket.send(self._request) :]

    def _receive(self) -> None:
        self.owed = min(self.owed + CHUNK, len(_BUFFER))
        while self.owed and (count := self._read()):  # A TLS read ends with its record.
            self.owed -= count

    def _read(self) -> int:
        if self._checked or not self.position:
            self._check(data := self._socket.recv(self.owed))
            return len(data)
        if isinstance(self._socket, ssl.SSLSocket):
            # From here on its records are counted unopened. They are a thousandth longer than their text.
            self._socket = socket.socket(fileno=self._socket.detach())
            self._socket.setblocking(False)
        count = self._socket.recv_into(_BUFFER, self.owed, socket.MSG_TRUNC)  # counts, and copies nothing
        self.position += count
        return count

    def _check(self, data: bytes) -> None:
        if self._head is not None:
            head, end, data = (self._head + data).partition(b"\r\n\r\n")
            self._head = None if end else head
        self.failed |= data != scratch.content(self.position, len(data))
        self.position += len(data)


@dataclass
class Crowd:
    target: Target
    downloads: int
    seconds: int = 0  # It is lengthened to the shortest hold that proves anything.
    sources: Sequence[str] = ()
    arrivals: int = 500  # a second, which leaves time for TLS handshakes and for servers that fork
    held: int = 0

    def __post_init__(self) -> None:
        # A read of TLS gives a whole record or nothing, and in 40 s one record is all that may lag.
        self.seconds = max(self.seconds, 60 if self.target.tls else 40)

    @contextmanager
    def holding(self) -> Iterator[None]:
        """The block is entered when all have arrived. After it, `held` has the count."""
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        parts = divide_up(self.downloads, min(EACH, most - 100))
        forks = multiprocessing.get_context("fork")
        ready, count = forks.Barrier(parts + 1, timeout=self.ramp() + self.seconds + 120), forks.Value("i")
        readers = [forks.Process(target=self._read, args=(part, parts, ready, count)) for part in range(parts)]
        for reader in readers:
            reader.start()
        try:
            ready.wait()
            yield
            ready.wait()  # Nobody leaves until everybody has been counted.
            self.held = count.value
        finally:
            for reader in readers:
                reader.kill()
            for reader in readers:
                reader.join()

    def ramp(self) -> int:
        """The seconds that arriving takes."""
        return divide_up(self.downloads, self.arrivals) + SETTLE

    def _read(self, part: int, parts: int, ready: Barrier, count: Synchronized[int]) -> None:
        os.nice(10)  # Where they share cores, the small requests and the server come first.
        numbers = range(part, self.downloads, parts)
        # Each tenth of a second reads one group. It also takes in some arrivals, until all are there.
        groups: list[list[Download]] = [[] for _tenth in range(TICK * 10)]
        arriving = (self.ramp() - SETTLE) * 10
        greeting: list[Download] = []
        start = time.monotonic()
        for step in range(self.ramp() * 10):
            group = groups[step % len(groups)]
            _advance(group)
            new = [self._arrive(number) for number in numbers[step::arriving]] if step < arriving else []
            group += new
            greeting = [download for download in greeting + new if not download.ask()]
            time.sleep(max(start + (step + 1) / 10 - time.monotonic(), 0))
        ready.wait()
        downloads = [download for group in groups for download in group]
        start, before = time.monotonic(), [download.position + download.owed for download in downloads]
        for step in range(divide_up(self.seconds, TICK) * len(groups)):
            _advance(groups[step % len(groups)])
            time.sleep(max(start + (step + 1) / 10 - time.monotonic(), 0))
            if time.monotonic() > start + self.seconds / PACE + TICK:
                break
        due = PACE * RATE * (time.monotonic() - start)
        held = sum(not one.failed and one.position - was >= due for one, was in zip(downloads, before, strict=True))
        with count.get_lock():
            count.value += held
        ready.wait()

    def _arrive(self, number: int) -> Download:
        source = self.sources[number * len(self.sources) // self.downloads] if self.sources else ""
        return Download(self.target, source, checked=number % SAMPLE == 0)


def _advance(group: list[Download]) -> None:
    for download in group:
        download.advance()
