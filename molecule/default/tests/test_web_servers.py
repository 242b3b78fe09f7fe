import json

import pytest
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.inputs.catalog import WEB_SERVERS


def listed(*roles):
    """A playbook with these under roles:, each with its variables as parameters."""
    entries = [{"role": f"mirrorsmith.node.{role}", **own} for role, own in roles]
    return json.dumps([{"hosts": "all", "become": True, "gather_facts": False, "roles": entries}])


def test_the_playbook_serves_its_directory(node):
    node.sh("echo hello >/srv/files/hello")
    assert node.get("/hello").body == b"hello\n"


@pytest.mark.parametrize(("server", "way"), [(server, way) for server in WEB_SERVERS for way in ("roles", "include")])
def test_each_server_serves_with_only_its_own_variables(node, server, way):
    use = (server, {f"{server}_root": f"/srv/{way}", f"{server}_http_port": "8080", f"{server}_downloads": "1k"})
    node.play_text(listed(use)) if way == "roles" else node.include(use)
    node.sh(f"echo {way} >/srv/{way}/file")
    head, _gap, body = node.sh("curl -sfi localhost:8080/file").partition("\r\n\r\n")
    assert (f"server: {server}" in head.lower(), body) == (True, way)


def test_a_second_use_is_refused_and_the_first_still_serves(node):
    first = {"mirror_root": "/srv/files", "mirror_allow_restart": True}
    run = node.play_text(listed(("lighttpd", first), ("lighttpd", {**first, "lighttpd_http_port": 8081})), ok=False)
    assert "lighttpd_http_port is 8081, but the lighttpd role has already run" in " ".join(run.output.split())
    assert node.get("/").status == 200
