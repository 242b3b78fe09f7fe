"""Offered twice its downloads, a server keeps those that it has, and its health URL answers."""

import hashlib
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection

import pytest
from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark.target import trusting

pytestmark = pytest.mark.slow

DOWNLOADS = 600
CERTIFICATE = "/usr/local/etc/overload.pem"


def connect(node, protocol):
    if protocol == "http":
        return HTTPConnection(node.lab.state["address"], timeout=60)
    return HTTPSConnection(node.lab.state["address"], timeout=60, context=trusting())


@pytest.mark.parametrize("protocol", ["http", "https"])
def test_twice_the_downloads(node, big, protocol):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    node.lab.certify(CERTIFICATE)
    https = {"mirror_protocols": "http https", "tls_certificate": CERTIFICATE, "tls_key": CERTIFICATE}
    node.play("site", mirror_downloads=DOWNLOADS, mirror_allow_restart=True, **https if protocol == "https" else {})
    node.wait_for_health(200)
    with ExitStack() as stack, ThreadPoolExecutor(32) as pool:

        def ask(path):
            connection = stack.enter_context(closing(connect(node, protocol)))
            connection.request("GET", path)
            return connection.getresponse()

        had = list(pool.map(ask, ["/big.iso"] * DOWNLOADS))
        more = list(pool.map(ask, ["/big.iso"] * DOWNLOADS))
        assert {response.status for response in had} == {200}
        assert {response.status for response in more} <= {200, 503}
        for _probe in range(20):
            started = time.monotonic()
            assert ask("/.mirror/health").read() == b"ok\n"
            assert time.monotonic() - started < 5
        # That is more than the buffers on the way can hold.
        digests = {hashlib.sha256(response.read()).hexdigest() for response in had[::30]}
        assert digests == {big}
        assert all(len(response.read(1 << 20)) == 1 << 20 for response in had if not response.isclosed())
