"""An application that authorises downloads, and leaves the sending to the web server. See docs/offload.md.

DOWNLOAD_TOKEN=secret python3 offload.py /srv/private 8000
curl -O 'http://mirror.example.org/private/report.pdf?token=secret'
"""

import hmac
import os
import sys
from collections.abc import Iterable
from urllib.parse import parse_qs, quote
from wsgiref.simple_server import make_server
from wsgiref.types import StartResponse, WSGIEnvironment

PREFIX = "/private/"


def application(request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
    token = parse_qs(request["QUERY_STRING"]).get("token", [""])[0]
    if not hmac.compare_digest(token.encode(), os.environ["DOWNLOAD_TOKEN"].encode()):
        respond("403 Forbidden", [("Content-Type", "text/plain")])
        return [b"This download needs a token.\n"]
    # WSGI gives the bytes of the path as Latin-1.
    name = request["PATH_INFO"].removeprefix(PREFIX).encode("latin-1")
    path = quote(os.path.join(os.fsencode(sys.argv[1]), name))
    respond("200 OK", [("Content-Type", "application/octet-stream"), ("X-Sendfile", path)])
    return []


if __name__ == "__main__":
    make_server("127.0.0.1", int(sys.argv[2]), application).serve_forever()
