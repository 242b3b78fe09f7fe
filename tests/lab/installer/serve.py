"""Answer one HTTP connection, on standard input, from the folder that is named. QEMU runs it for each."""

import socket
import sys
from http.server import SimpleHTTPRequestHandler
from typing import Any, cast


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_: Any, **__: Any) -> None:
        """Standard error is the connection too."""


if __name__ == "__main__":
    Handler(socket.socket(fileno=0), ("guest", 0), cast(Any, None), directory=sys.argv[1])
