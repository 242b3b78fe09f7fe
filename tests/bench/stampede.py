"""Runs on an edge: stampede.py CLIENTS MIB SECONDS is its origin and its crowd.

It prints the copies that it sent, and the longest wait for a first byte. Each answer is paced by itself.
"""

import json
import re
import sys
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import urlopen

BLOCK = bytes(1 << 18)
sent: list[int] = []


class Origin(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    size, seconds = 0, 0.0

    def do_HEAD(self) -> int:
        """Return the length of the body."""
        asked = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        if self.path.startswith("/.mirror"):
            self.send_response(404)
            length = 0
        elif "If-Modified-Since" in self.headers:
            self.send_response(304)
            length = 0
        elif asked:
            first, last = int(asked[1]), min(int(asked[2]), self.size - 1)
            self.send_response(206)
            self.send_header("Content-Range", f"bytes {first}-{last}/{self.size}")
            length = last - first + 1
        else:
            self.send_response(200)
            length = self.size
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Last-Modified", "Mon, 01 Jan 2024 00:00:00 GMT")
        if "If-Modified-Since" not in self.headers:
            self.send_header("Content-Length", str(length))
        self.end_headers()
        return length

    def do_GET(self) -> None:
        length, start = self.do_HEAD(), time.monotonic()
        for done in range(0, length, len(BLOCK)):
            time.sleep(max(start + self.seconds * (done + len(BLOCK)) / self.size - time.monotonic(), 0))
            sent.append(self.wfile.write(BLOCK[: length - done]))


def download(url: str) -> float:
    start, buffer = time.monotonic(), bytearray(len(BLOCK))
    with urlopen(url, timeout=120) as reply:
        size = len(reply.read(1))
        waited = time.monotonic() - start
        size += sum(iter(lambda: reply.readinto(buffer), 0))
    assert size == Origin.size, size
    return waited


def main(clients: int, mib: int, seconds: float) -> None:
    Origin.size, Origin.seconds, ThreadingHTTPServer.request_queue_size = mib << 20, seconds, 1024
    threading.Thread(target=ThreadingHTTPServer(("127.0.0.1", 8080), Origin).serve_forever, daemon=True).start()
    with ThreadPoolExecutor(clients) as crowd:
        waited = max(crowd.map(download, [f"http://127.0.0.1/{uuid.uuid4()}.iso"] * clients))
    print(json.dumps([sum(sent) / Origin.size, waited]))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]))
