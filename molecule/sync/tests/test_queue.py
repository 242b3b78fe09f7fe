"""Waiting costs no process, and long syncs starve no short one."""

import json

import pytest
from lab.shell import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("filled")]


def entry(name, directory, **more):
    return {"name": name, "upstream": f"rsync://upstream.test/open/{directory}", **more}


def processes(node):
    return len(node.sh("pgrep -f 'mirrorct[l] run' || true").split())


def units(node):
    return node.sh("systemctl list-units --no-legend --plain --state=active 'mirror-*'").count("\n")


def test_a_short_sync_passes_two_long_ones(node, peer, syncs):
    peer.sh("mkdir -p /srv/upstream/images && head -c 50M /dev/zero >/srv/upstream/images/large.iso")
    images = [entry(f"images{number}", "images", bandwidth="10 KiB/s") for number in (1, 2)]
    syncs.configure(*images, sync_parallel=2)
    for each in images:
        syncs.wait_until(each["name"], "syncing", "fetching")
    syncs.run("names")
    assert [syncs.status(each["name"])["state"] for each in images] == ["syncing"] * 2


def test_two_hundred_repositories_wait_as_files_and_rest_as_cheaply_as_four(node, syncs):
    syncs.configure()
    before, most = units(node), 0
    syncs.configure(*(entry(f"many{number}", "private", schedule="03:30") for number in range(200)), sync_parallel=2)

    def is_done():
        nonlocal most
        most = max(most, processes(node))
        states = [each["state"] for each in json.loads(node.sh("mirrorctl status --json"))["repositories"]]
        return set(states) == {"ok"}

    wait_for(is_done, "every first sync", 600)
    assert 0 < most <= 3
    wait_for(lambda: not node.sh("pgrep -f 'bin/mirrorct[l]' || true"), "the node to rest", 30)
    assert units(node) == before
    node.sh("rm -r /srv/mirror/many*")
    syncs.configure()
