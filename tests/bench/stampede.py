"""Runs on an edge: stampede.py CLIENTS SECONDS is its origin and its crowd, and prints the copies that it sent."""

import sys
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import urlopen

BLOCK, BLOCKS = bytes(1 << 18), 200
SIZE = len(BLOCK) * BLOCKS
sent: list[int] = []


class Origin(BaseHTTPRequestHandler):
    seconds = 0.0

    def do_GET(self) -> None:
        is_known = "If-Modified-Since" in self.headers
        self.send_response(404 if self.path.startswith("/.mirror") else 304 if is_known else 200)
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Last-Modified", "Mon, 01 Jan 2024 00:00:00 GMT")
        self.send_header("Content-Length", str(SIZE))
        self.end_headers()
        for _ in range(0 if is_known or self.path.startswith("/.mirror") else BLOCKS):
            time.sleep(self.seconds / BLOCKS)
            sent.append(self.wfile.write(BLOCK))


def download(url: str) -> int:
    with urlopen(url, timeout=120) as reply:
        return sum(map(len, iter(lambda: reply.read(len(BLOCK)), b"")))


def main(clients: int, seconds: float) -> None:
    Origin.seconds, ThreadingHTTPServer.request_queue_size = seconds, 1024
    threading.Thread(target=ThreadingHTTPServer(("127.0.0.1", 8080), Origin).serve_forever, daemon=True).start()
    with ThreadPoolExecutor(clients) as crowd:
        sizes = set(crowd.map(download, [f"http://127.0.0.1/{uuid.uuid4()}.iso"] * clients))
    assert sizes == {SIZE}, sizes
    print(sum(sent) / SIZE)


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]))
