"""What only Apache has."""

import os

import pytest
from lab import http

pytestmark = pytest.mark.skipif(os.environ.get("MIRROR_SERVER") != "apache", reason="for Apache")


@pytest.mark.parametrize("mpm", ["worker", "prefork", "event"])
def test_each_mpm_holds_more_than_stock_apache(node, host, mpm):
    digest = node.put_random("held.iso", 8)
    node.play("site", apache_mpm=mpm, mirror_downloads=300, mirror_allow_restart=True)
    assert f"ServerMPM: {mpm}" in host.check_output("curl -s 127.0.0.1/.mirror/status?auto")
    downloads = [http.SlowDownload(node.url, "/held.iso") for _ in range(200)]
    assert node.get("/").status == 200
    assert {download.finish() for download in downloads} == {digest}


def test_htaccess_counts_only_where_it_is_allowed_and_never_alters_bytes(node):
    rules = b"Redirect /%s/old /new\nAddEncoding gzip .txt\nSetHandler server-status\n"
    for directory in ("allowed", "other"):
        node.put(f"{directory}/.htaccess", rules % directory.encode())
        node.put(f"{directory}/a.txt", b"text")
    node.play("site", apache_override_directories="allowed/", mirror_allow_restart=True)
    assert (node.get("/allowed/old").status, node.get("/other/old").status) == (302, 404)
    reply = node.get("/allowed/a.txt")
    assert (reply.body, reply.headers["Content-Encoding"]) == (b"text", None)
