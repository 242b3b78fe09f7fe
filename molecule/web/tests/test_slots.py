"""The server goes on answering, whatever holds its slots."""

import socket
import time
from contextlib import ExitStack, suppress

import pytest
from lab import http
from lab.shell import wait_for

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", autouse=True)
def _small(node):
    node.play("site", f"--tags={node.server}", mirror_downloads=100, mirror_allow_restart=True)


def test_requests_that_stall_are_shed(node):
    with ExitStack() as stack:
        address = (node.lab.state["address"], 80)
        stalled = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(150)]
        for line in (b"GET / HTTP/1.1\r\n", b"A: b\r\n", b"C: d\r\n"):
            for client in stalled:
                with suppress(OSError):
                    client.sendall(line)
            time.sleep(14 if line != b"C: d\r\n" else 0)
        started = time.monotonic()
        assert node.get("/").status == 200
        assert time.monotonic() - started < 15


def test_reloads_under_downloads_never_use_up_the_slots(node, big, descriptor):
    downloads = []
    for _ in range(10):
        downloads += [http.SlowDownload(node.url, "/big.iso") for _ in range(10)]
        node.sh(f"systemctl reload {node.unit}")
        assert node.get("/").status == 200
    node.put("a.deb", b"small")
    output = node.play("site", mirror_downloads=100, mirror_immutable_days=9).output
    assert ("no room for another reload" in output) == bool(descriptor["reload_obstacle"])
    assert {download.finish() for download in downloads} == {big}
    wait_for(lambda: node.get("/a.deb").headers["Cache-Control"] == f"max-age={9 * 86400}", "the reload", 90)


def test_reloads_work_while_a_new_root_waits_for_a_restart(node, big):
    download = http.SlowDownload(node.url, "/big.iso")
    for days in (3, 4):
        node.play(
            "site", f"--tags={node.server}", mirror_downloads=100, mirror_root="/srv/other", mirror_immutable_days=days
        )
        assert node.get("/big.iso", "HEAD").status == 200
        assert node.get("/a.deb").headers["Cache-Control"] == f"max-age={days * 86400}"
    node.sh("logrotate --force /etc/logrotate.d/mirror")
    assert download.finish() == big
