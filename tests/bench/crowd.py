"""A crowd of slow downloads, with small requests among them. It runs on the node, or on the outside host.

A download is held if every byte was right and it kept pace through the whole hold, which is several times
what the socket buffers between the two ends can store.
"""

import argparse
import json
import mmap
import multiprocessing
import resource
import socket
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from multiprocessing.synchronize import Barrier
from pathlib import Path

RATE = 4096  # bytes a second, for each download
PACE = 0.9  # the share of that rate which a held download reaches
EACH = 7000  # downloads in one process and from one address: within both the descriptors and the ports
ARRIVALS = 400  # new downloads a second, in one process
ROOT = Path("/srv/mirror")


class Download:
    def __init__(self, source: str, target: str, name: str) -> None:
        self.position = 0
        self.failed = False
        self._head: bytes | None = b""
        self._socket = socket.socket()
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 * RATE)  # the least that keeps a read ready
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1460)  # as on a path with an MTU of 1500
        self._socket.settimeout(2)
        try:
            self._socket.bind((source, 0))
            self._socket.connect((target, 80))
            self._socket.sendall(f"GET /{name} HTTP/1.1\r\nHost: node\r\n\r\n".encode())
        except OSError:
            self.failed = True
        self._socket.setblocking(False)

    def read(self, content: mmap.mmap) -> None:
        try:
            data = self._socket.recv(RATE)
        except OSError as error:
            self.failed |= not isinstance(error, BlockingIOError)
            return
        self.failed |= not data
        if self._head is not None:
            head, end, data = (self._head + data).partition(b"\r\n\r\n")
            self._head = None if end else head
        self.failed |= data != content[self.position : self.position + len(data)]
        self.position += len(data)


def tick(downloads: list[Download], content: mmap.mmap, start: float) -> None:
    """Give each download one read, spread over the second from `start`."""
    for tenth in range(10):
        for download in downloads[tenth::10]:
            download.read(content)
        time.sleep(max(start + (tenth + 1) / 10 - time.monotonic(), 0))


def source(target: str, process: int, download: int) -> str:
    """From outside, each client has two downloads."""
    client = (process * EACH + download) // 2
    return f"127.1.0.{process + 1}" if target == "127.0.0.1" else f"10.214.{client // 250}.{client % 250 + 1}"


def hold(
    number: int, count: int, asked: argparse.Namespace, arrived: Barrier, results: "multiprocessing.Queue[int]"
) -> None:
    name, seconds, target = asked.large, asked.seconds, asked.target
    with (ROOT / name).open("rb") as file:
        content = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
    downloads: list[Download] = []
    while len(downloads) < count:
        start = time.monotonic()
        arrivals = range(len(downloads), min(len(downloads) + ARRIVALS, count))
        downloads += [Download(source(target, number, each), target, name) for each in arrivals]
        tick(downloads, content, start)
    arrived.wait()
    start, before = time.monotonic(), [download.position for download in downloads]
    for second in range(seconds):
        tick(downloads, content, start + second)
    due = PACE * RATE * (time.monotonic() - start)
    results.put(sum(not one.failed and one.position - was >= due for one, was in zip(downloads, before, strict=True)))
    arrived.wait()  # Nobody leaves until everybody has been counted.


def knock(target: str, name: str) -> float | None:
    """How long a small file takes on a new connection, or None if it does not come."""
    start, connection = time.monotonic(), HTTPConnection(target, timeout=10)
    with suppress(OSError, HTTPException):
        connection.request("GET", f"/{name}", headers={"Connection": "close"})
        if connection.getresponse().read() == (ROOT / name).read_bytes():
            return time.monotonic() - start
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, kind in (("downloads", int), ("seconds", int), ("large", str), ("small", str), ("target", str)):
        parser.add_argument(name, type=kind)
    asked = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (EACH + 100, EACH + 100))
    parts = -(-asked.downloads // EACH)
    forks = multiprocessing.get_context("fork")
    arrived, results = forks.Barrier(parts + 1, timeout=300 + asked.seconds), forks.Queue()
    for number in range(parts):
        share = len(range(number, asked.downloads, parts))
        forks.Process(target=hold, args=(number, share, asked, arrived, results), daemon=True).start()
    arrived.wait()
    times, end = [], time.monotonic() + asked.seconds
    while time.monotonic() < end:
        times.append(knock(asked.target, asked.small))
        time.sleep(0.05)
    held = sum(results.get(timeout=300) for _ in range(parts))
    arrived.wait()
    print(json.dumps({"held": held, "asked": len(times), "answers": sorted(t for t in times if t is not None)}))


if __name__ == "__main__":
    main()
