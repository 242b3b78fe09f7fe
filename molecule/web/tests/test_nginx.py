"""nginx counts its open requests, and refuses those beyond the plan."""

import os

import pytest
from lab import http
from lab.shell import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.environ.get("MIRROR_SERVER") != "nginx", reason="for nginx")]


def test_a_full_server_keeps_its_downloads_and_its_health_url_answers(node, big):
    node.play("site", "--tags=nginx", mirror_downloads=100)
    node.wait_for_health(200)
    downloads = [http.SlowDownload(node.url, "/big.iso") for _ in range(356)]  # with the room for short requests
    assert node.get("/big.iso").status == 503
    assert node.get("/.mirror/health").status == 200
    assert {download.finish() for download in downloads[::50]} == {big}
    wait_for(lambda: http.status(node.url, "/") == 200, "a free slot", 20)
    node.sh(f"systemctl restart {node.unit}")


def test_a_plan_too_large_for_one_count_serves(node, big):
    node.play("site", "--tags=nginx", mirror_downloads="60k")
    assert {node.get("/big.iso", "HEAD").status for _ in range(100)} == {200}
    assert node.digest("/big.iso") == big
