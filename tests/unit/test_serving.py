import re

import pytest
from ansible_collections.mirrorsmith.node.plugins.module_utils.host.rollout import decide
from ansible_collections.mirrorsmith.node.plugins.module_utils.host.web import Needs
from planning import host, plan


@pytest.mark.parametrize(
    ("downloads", "allowed", "verbs"),
    [(1, False, ["reload"]), (0, False, ["stop", "start"]), (1, True, ["stop", "start"])],
)
def test_a_restart_needs_no_open_download_or_leave(downloads, allowed, verbs):
    web = plan(mirror_allow_restart=allowed).plans["web"]
    rollout = decide(web, Needs(reload=web["workers"], cutting=["the port"]), downloads)
    assert [command[0] for command in rollout.commands] == verbs
    assert bool(rollout.pending) == ("stop" not in verbs)


@pytest.mark.parametrize(
    ("path", "immutable"),
    [
        ("/debian/pool/main/g/gcc/g++_14_amd64.deb", True),
        ("/debian/dists/sid/main/by-hash/SHA256/0a", True),
        ("/arch/core/os/x86_64/bash-5-1-x86_64.pkg.tar.zst.sig", True),
        ("/debian/dists/sid/main/by-hash/SHA256/", False),
        ("/debian/dists/sid/InRelease", False),
        ("/arch/core/os/x86_64/core.db", False),
        ("/epel/epel-release-latest-9.noarch.rpm", False),
        ("/notdeb", False),
        *((f"/files/{name}", False) for name in ("latest.deb", "latest-tool.rpm", "Current.rpm", "latest/a_1.deb")),
        ("/pool/libconcurrent_1_all.deb", True),
        ("/dists/current/main/by-hash/SHA256/0a", True),
    ],
)
def test_what_counts_as_immutable(path, immutable):
    assert bool(re.search(plan().plans["web"]["immutable"], path)) == immutable


def test_with_no_patterns_nothing_is_immutable():
    assert not re.search(plan(mirror_immutable_patterns=[]).plans["web"]["immutable"], "/a.deb")


def test_the_server_requires_every_volume_of_the_tree_and_no_other():
    fstab = ["/", "/srv", "/srv/mirror/a-b", "/srv/mirror2", "/home"]
    assert plan(host(fstab=fstab)).plans["web"]["mount_units"] == ["srv.mount", r"srv-mirror-a\x2db.mount"]
