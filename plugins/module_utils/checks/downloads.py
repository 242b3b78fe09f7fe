"""Fetch real files from the node's own server, and compare them with the disk."""

from __future__ import annotations

import hashlib
import ssl
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from pathlib import Path
from urllib.parse import quote

from ..plans.web import WebPlan
from ..units import MIB
from .finding import DRIFT, IN_FORCE, Finding, compare
from .samples import loopbacks, sample, unless_replaced

OWN_PAGES = Path("/etc/mirror/pages")


@dataclass
class Reply:
    status: int
    headers: Message
    digest: str
    text: str  # the start of the body


@dataclass(frozen=True)
class Listener:
    address: str
    port: int
    tls: bool = False

    def __str__(self) -> str:
        return f"{self.address} over HTTPS" if self.tls else self.address

    def connect(self) -> HTTPConnection:
        if not self.tls:
            return HTTPConnection(self.address, self.port, timeout=60)
        # The certificate is not for a loopback address. The tls role's check compares it with its file.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return HTTPSConnection(self.address, self.port, timeout=60, context=context)


def fetch(listener: Listener, path: str, headers: dict[str, str] | None = None) -> Reply:
    connection = listener.connect()
    try:
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        start = response.read(MIB)
        digest = hashlib.sha256(start)
        while block := response.read(MIB):
            digest.update(block)
        return Reply(response.status, response.headers, digest.hexdigest(), start.decode(errors="replace"))
    finally:
        connection.close()


def listeners(plan: WebPlan) -> list[Listener]:
    plain = [Listener(address, plan["port"]) for address in (loopbacks(plan) if plan["public"] else ["127.0.0.1"])]
    if not (port := plan["https_port"]):
        return plain
    return plain + [Listener(address, port, tls=True) for address in loopbacks(plan)]


def downloads(plan: WebPlan) -> Iterator[Finding]:
    """One file from each volume, over each IP version. An empty tree leaves the server's own page to fetch."""
    root = Path(plan["root"])
    volumes = {root, *(Path(path) for path in plan["required_mounts"] if Path(path).is_relative_to(root))}
    files = {file for volume in volumes if (file := sample(volume, plan["restricted"]))}
    urls = {quote(b"/" + bytes(file.relative_to(root))): file for file in sorted(files)}
    for listener in listeners(plan):
        try:
            yield compare(f"the status of / on {listener}", fetch(listener, "/").status, 200)
            for url, file in (urls or {"/.mirror/header.html": OWN_PAGES / "header.html"}).items():
                yield from unless_replaced(file, _download(listener, url, file, has_etag=plan["etags"]))
        except (OSError, HTTPException) as error:
            yield Finding(DRIFT, f"a download from {listener}, port {listener.port}, failed: {error}")


def _download(listener: Listener, url: str, file: Path, *, has_etag: bool) -> Iterator[Finding]:
    with file.open("rb") as disk:
        digest = hashlib.file_digest(disk, "sha256").hexdigest()
        middle = disk.seek(disk.tell() // 2)
        part = disk.read(4096)
    whole = fetch(listener, url, {"Accept-Encoding": "gzip"})
    resume = {"Range": f"bytes={middle}-{middle + len(part) - 1}"}
    # Apache's ETag is weak in a file's first second, and If-Range takes only a strong one.
    if has_etag and not (etag := whole.headers.get("ETag", "missing")).startswith("W/"):
        resume["If-Range"] = etag
    ranged = fetch(listener, url, resume)
    for how, reply, wanted in (("whole", whole, (200, digest)), ("by range", ranged, (206, _digest(part)))):
        if (reply.status, reply.digest) == wanted:
            yield Finding(IN_FORCE, f"{url} downloads {how} from {listener}")
        else:
            yield Finding(DRIFT, f"{url}, fetched {how} from {listener}, is not the file (status {reply.status})")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
