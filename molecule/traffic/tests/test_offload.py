import hashlib
import shlex
import time
from urllib.parse import quote

import pytest
from lab import awkward, http
from lab.shell import PROJECT

# It answers with the status and the header that its query names.
CARELESS = """
from urllib.parse import parse_qsl
from wsgiref.simple_server import make_server

def application(request, respond):
    asked = dict(parse_qsl(request["QUERY_STRING"]))
    respond(asked.pop("status") + " Any", list(asked.items()))
    return []

make_server("127.0.0.1", 8000, application).serve_forever()
"""


@pytest.fixture
def example(node):
    source = (PROJECT / "examples/offload.py").read_bytes()
    node.run_application(source)
    return source


def test_a_download_is_authorised_resumes_and_outlives_the_application(node, clients, example):
    digest, path = node.put_random("../private/paid.deb", 20), "/private/paid.deb?token=t"
    assert node.get("/private/paid.deb").status == 403
    download = http.SlowDownload(node.url, path)
    start = node.get(path, Range="bytes=0-999")
    assert start.headers["Cache-Control"] == "private, no-cache"
    assert "X-Sendfile" not in start.headers
    node.sh("systemctl stop application")
    assert node.get(path).status in (502, 503)
    assert download.finish() == digest
    node.run_application(example)
    time.sleep(3)  # lighttpd leaves an application that refused it alone until the second after next.
    for validator in ("ETag", "Last-Modified"):
        rest = node.get(path, Range="bytes=1000-", If_Range=start.headers[validator])
        assert (rest.status, hashlib.sha256(start.body + rest.body).hexdigest()) == (206, digest)
    assert node.get(path, Range="bytes=1000-", If_Range='"other"').status == 200
    assert clients.get("fd00:214:9::5", path, show="size_download", scheme="https") == 20 << 20


def test_a_percent_encoded_path_works_for_every_name(node, example):
    for name in [*awkward.NAMES, "a%20b", "a b"]:
        node.put(f"../private/{name}", name.encode())
    for name in [*awkward.NAMES, "a%20b", "a b"]:
        assert node.get(f"/private/{quote(name)}?token=t").body == name.encode()


def test_nothing_outside_the_folder_is_sent_and_the_header_stays_inside(node):
    node.run_application(CARELESS.encode())
    node.sh("mkdir -p /srv/private2; echo canary | tee /srv/canary /srv/private2/canary /srv/mirror/private-canary")
    node.sh("echo inside >/srv/private/inside; chmod 777 /srv/private")

    def ask(path, status=200, header="X-Sendfile"):
        reply = node.get(f"/private/x?status={status}&{header}={quote(path, safe='')}")
        assert not [name for name in reply.headers if "sendfile" in name.lower()]
        return reply

    assert ask("/srv/private/inside").body == b"inside\n"
    outside = "/srv/canary /srv/private2/canary /srv/private/../canary /srv/private/%2e%2e/canary ../canary"
    for path in [*shlex.split(outside), "/srv/private/..%2fcanary", "/srv/mirror/private-canary", "/etc/passwd"]:
        reply = ask(path)
        assert reply.status >= 400, path
        assert b"canary\n" not in reply.body
    for status in (206, 302, 403, 404, 500):
        assert b"canary\n" not in ask("/srv/canary", status).body
        assert b"inside\n" not in ask("/srv/private/inside", status).body
    ask("/srv/private/inside", header="X-Sendfile-Temporary")
    assert node.sh("cat /srv/private/inside") == "inside"
