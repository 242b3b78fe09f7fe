"""A container has no sandbox, so what depends on one is here."""

import pytest
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.inputs.catalog import WEB_SERVERS
from lab import http
from lab.extra_config import LINES

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("server", WEB_SERVERS)
def test_extra_lines_are_judged_as_the_server_sees_them_and_reloads_work_while_a_new_root_waits(node, server):
    lines, name = LINES[server], f"{server}_extra_config"
    own = {f"{server}_downloads": 200, f"{server}_allow_restart": True}
    node.sh("mkdir -p /etc/mirror; tee /etc/own.conf >/etc/mirror/own.conf", lines.adds_header.encode() + b"\n")
    node.include((server, own))
    digest, own[f"{server}_allow_restart"] = node.put_random("big.iso", 24), False
    download = http.SlowDownload(node.url, "/big.iso")
    refused = node.include((server, {**own, name: lines.includes.format("/etc/own.conf")}), ok=False)
    assert "the server and its files are as they were" in " ".join(refused.output.split())
    node.include((server, {**own, name: lines.includes.format("/etc/mirror/own.conf"), f"{server}_root": "/srv/new"}))
    assert node.get("/big.iso", "HEAD").headers["X-Own"] == "{ yes }"
    assert download.finish() == digest
