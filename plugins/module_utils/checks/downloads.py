"""Fetch real files from the node's own server, and compare them with the disk."""

import hashlib
import os
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection, HTTPException
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..units import MIB
from .finding import DRIFT, IN_FORCE, Finding, compare

OWN_PAGES = Path("/etc/mirror/pages")


@dataclass
class Reply:
    status: int
    headers: Message
    digest: str
    text: str  # the start of the body


def fetch(address: str, port: int, path: str, headers: dict[str, str] | None = None) -> Reply:
    connection = HTTPConnection(address, port, timeout=60)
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


def downloads(plan: dict[str, Any]) -> Iterator[Finding]:
    """One file from each volume, over each IP version. An empty tree leaves the server's own page to fetch."""
    root = Path(plan["root"])
    volumes = {root, *(Path(path) for path in plan["required_mounts"] if Path(path).is_relative_to(root))}
    files = {sample for volume in volumes if (sample := _sample(volume, plan.get("overrides", [])))}
    urls = {quote(b"/" + bytes(file.relative_to(root))): file for file in sorted(files)}
    for address in _loopbacks(plan):
        try:
            yield compare(f"the status of / on {address}", fetch(address, plan["port"], "/").status, 200)
            for url, file in (urls or {"/.mirror/header.html": OWN_PAGES / "header.html"}).items():
                yield from _download(address, plan["port"], url, file)
        except (OSError, HTTPException) as error:
            yield Finding(DRIFT, f"a download from {address}, port {plan['port']}, failed: {error}")


def _download(address: str, port: int, url: str, file: Path) -> Iterator[Finding]:
    with file.open("rb") as disk:
        digest = hashlib.file_digest(disk, "sha256").hexdigest()
        middle = disk.seek(disk.tell() // 2)
        part = disk.read(4096)
    whole = fetch(address, port, url, {"Accept-Encoding": "gzip"})
    resume = {"Range": f"bytes={middle}-{middle + len(part) - 1}"}
    # Apache's ETag is weak in a file's first second, and If-Range takes only a strong one.
    if not (etag := whole.headers.get("ETag", "missing")).startswith("W/"):
        resume["If-Range"] = etag
    ranged = fetch(address, port, url, resume)
    for how, reply, wanted in (("whole", whole, (200, digest)), ("by range", ranged, (206, _digest(part)))):
        if (reply.status, reply.digest) == wanted:
            yield Finding(IN_FORCE, f"{url} downloads {how} from {address}")
        else:
            yield Finding(DRIFT, f"{url}, fetched {how} from {address}, is not the file (status {reply.status})")


def _sample(volume: Path, skipped: list[str]) -> Path | None:
    """The largest of the first public files that is still quick to fetch."""
    sizes = {path: size for path, size in islice(_public_files(volume, skipped), 200) if size}
    return min(sizes, key=lambda path: (sizes[path] > 64 * MIB, abs(sizes[path] - 8 * MIB), path), default=None)


def _public_files(directory: Path, skipped: list[str]) -> Iterator[tuple[Path, int]]:
    """Directories with their own access rules are skipped, as is whatever the server may not read."""
    if str(directory) in skipped or not directory.is_dir():
        return
    for entry in os.scandir(directory):
        status = entry.stat(follow_symlinks=False)
        if entry.name.startswith(".") or not entry.name.isprintable() or not status.st_mode & stat.S_IROTH:
            continue
        if stat.S_ISREG(status.st_mode):
            yield Path(entry), status.st_size
        elif stat.S_ISDIR(status.st_mode) and status.st_mode & stat.S_IXOTH:
            yield from _public_files(Path(entry), skipped)


def _loopbacks(plan: dict[str, Any]) -> list[str]:
    has_ipv6 = plan["ipv6"] and "00000000000000000000000000000001" in Path("/proc/net/if_inet6").read_text()
    return ["127.0.0.1", "::1"] if has_ipv6 else ["127.0.0.1"]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
