"""The web server under test, and the small requests that show whether it still answers."""

from __future__ import annotations

import socket
import ssl
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPException, HTTPResponse

from . import scratch

IP_BIND_ADDRESS_NO_PORT = 24
PATIENCE = 10  # seconds


def trusting() -> ssl.SSLContext:
    """The node is reached by address, and is sent nothing secret, so its certificate is not checked."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


_shared_context = cache(trusting)


@dataclass(frozen=True)
class Target:
    address: str
    port: int = 80
    tls: bool = False

    def url(self, name: str) -> str:
        host = f"[{self.address}]" if ":" in self.address else self.address
        return f"{'https' if self.tls else 'http'}://{host}:{self.port}/{scratch.FOLDER}/{name}"

    def request(self, name: str) -> bytes:
        return f"GET /{scratch.FOLDER}/{name} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode()

    def open(self, *, source: str = "", buffer: int = 0, wait: bool = True) -> socket.socket:
        """Without `wait`, the connection may still be on its way."""
        connection = socket.socket(socket.AF_INET6 if ":" in self.address else socket.AF_INET)
        if buffer:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
        if source:
            connection.setsockopt(socket.IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, 1)
            connection.bind((source, 0))
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self.tls:
            connection = _shared_context().wrap_socket(connection, do_handshake_on_connect=False)
        connection.settimeout(PATIENCE if wait else 0)
        (connection.connect if wait else connection.connect_ex)((self.address, self.port))
        return connection


@dataclass
class Knocks:
    asked: int = 0
    answered: int = 0
    p99: float | None = None  # in milliseconds, of those that were answered


def knock(target: Target) -> float | None:
    """How long the small file takes on a new connection, or None if it does not come."""
    start = time.monotonic()
    with suppress(OSError, HTTPException), target.open() as connection, HTTPResponse(connection) as response:
        connection.sendall(target.request(scratch.SMALL))
        response.begin()
        if response.read() == scratch.content(0, scratch.SIZES[scratch.SMALL]):
            return time.monotonic() - start
    return None


def keep_knocking(target: Target, seconds: float) -> Knocks:
    end, results = time.monotonic() + seconds, []
    while time.monotonic() < end:
        results.append(knock(target))
        time.sleep(0.02)
    times = sorted(each for each in results if each is not None)
    return Knocks(len(results), len(times), times[len(times) * 99 // 100] * 1000 if times else None)
