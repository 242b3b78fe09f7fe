"""Real apt, dnf and pacman clients update and download in a loop, whatever happens to the sync."""

import re
from itertools import pairwise
from pathlib import Path

import lab
import pytest
from lab.shell import wait_for

CLIENTS = ["apt", "apt-by-name", "dnf", "pacman"]
NAMES = ["debian", "rpms", "arch"]
KILLS = {
    "connecting": ("^connecting ", 1),
    "comparing": ("^comparing ", 2),
    "fetching": ("^fetching open .*progress", 3),
    "checking": ("^checking ", 3),
    "publishing the packages": ("^publishing os.rename .*/new/", 2),
    "publishing the top file": (r"^publishing os.rename .*/new/.*(InRelease|repomd\.xml|core\.db)", 1),
}


class Loops:
    def __init__(self, peer):
        self.peer = peer

    def rounds(self, client):
        return self.peer.sh(f"cat /var/tmp/{client}.rounds").split()

    def wait_until_all_get(self, *versions):
        """Rounds that began after this call, that is."""
        known = {client: len(self.rounds(client)) + 1 for client in CLIENTS}
        wanted = set(map(str, versions))
        for client in CLIENTS:
            wait_for(lambda c=client: wanted & set(self.rounds(c)[known[c] :]), f"{client} to get {versions}", 60)

    def check(self):
        errors = self.peer.sh("tail -n 20 /var/tmp/*.errors || true")
        assert "failed" not in self.rounds("apt"), errors
        for client in CLIENTS:
            assert ("failed", "failed") not in pairwise(self.rounds(client)), errors


@pytest.fixture(scope="module")
def running(peer):
    peer.sh("rm -f /run/stop /var/tmp/*.errors")
    for client in CLIENTS:
        peer.sh(f"touch /var/tmp/{client}.rounds; systemd-run --collect --unit loop-{client} keep-fetching {client}")
    yield Loops(peer)
    peer.sh("touch /run/stop; while systemctl is-active 'loop-*'; do sleep 1; done")


@pytest.fixture
def loops(running):
    yield running
    running.check()


@pytest.fixture
def sync_and_kill(node):
    node.sh("cat >/usr/local/lib/mirrorsmith/killer.py", Path(lab.__file__).with_name("killer.py").read_bytes())
    directory = "/run/systemd/system/mirror-sync@.service.d"

    def kills():
        return node.sh("mirrorctl log --lines 100000").count("status=9/KILL")

    def run(pattern, count):
        pattern = pattern.replace("\\", "\\\\")
        command = f"/usr/bin/python3 -B /usr/local/lib/mirrorsmith/killer.py '{pattern}' {count} run %i"
        unit = f"[Service]\nExecStart=\nExecStart={command}\n"
        node.sh(f"mkdir -p {directory} && cat >{directory}/kill.conf && systemctl daemon-reload", unit.encode())
        units = " ".join(f"mirror-sync@{name}" for name in NAMES)
        before = kills()
        node.sh("systemctl stop mirror-queue.path 'mirrorctl-wake-*.timer'")  # Or it would run the killer again.
        node.sh(f"systemctl start {units}; rm -r {directory} && systemctl daemon-reload")
        node.sh("systemctl start mirror-queue.path")
        wait_for(lambda: kills() == before + len(NAMES), "each sync to be killed", 10)

    yield run
    node.sh("rm /usr/local/lib/mirrorsmith/killer.py")


@pytest.fixture(scope="module", autouse=True)
def _never_synced(node, syncs):
    if syncs.status("debian")["state"] != "new":
        node.sh("for name in debian rpms arch names; do rm -r /srv/mirror/$name /var/lib/mirror/sync/$name; done")
        node.sh("mirrorctl prepare")


def test_the_sync_playbook_fills_the_node(node, peer, syncs):
    assert syncs.status("debian")["state"] == "new"
    assert "debian: ok. Fetched" in node.play("sync").output
    assert [peer.version_seen_by(client) for client in CLIENTS] == [peer.version] * len(CLIENTS)
    assert node.sh("mirrorctl check").count(": ok.") == 4


def test_the_node_writes_the_traces_that_distributions_expect(node, peer):
    trace = node.get("/debian/project/trace/node.test").body.decode()
    assert f"Archive serial: {peer.version}\n" in trace
    assert "Maintainer: Zoë <mirror@example.org>\n" in trace
    assert abs(int(node.get("/arch/lastsync").body) - int(node.sh("date +%s"))) < 600


def test_an_unchanged_upstream_costs_one_small_request(node, peer, syncs):
    def bytes_sent():
        return [int(size) for size in re.findall(r"^sent (\d+)", peer.sh("journalctl -u rsync -o cat"), re.M)]

    # As if the trace had first been seen long ago, and had since been found to be true.
    node.sh("""sed -i -E 's/("trace_first_seen": )[0-9.]+/\\10/' '/srv/mirror/debian/.~tmp~/ledger.json'""")
    assert "Nothing was new" in syncs.run("debian")
    node.sh("sleep 1")
    before = len(bytes_sent())
    assert "trace is unchanged" in syncs.run("debian")
    wait_for(lambda: bytes_sent()[before:], "the upstream's log", 10)
    assert [size < 1000 for size in bytes_sent()[before:]] == [True]


def test_clients_go_on_through_a_throttled_sync(peer, syncs, loops):
    loops.wait_until_all_get(peer.version)
    version = peer.publish()
    syncs.run(*NAMES)
    for name in NAMES:
        status = syncs.status(name)
        assert status["last_finished"] - status["last_started"] >= 3  # 800 KiB at 200 KiB/s
    loops.wait_until_all_get(version)


@pytest.mark.parametrize("stage", KILLS)
def test_clients_go_on_through_a_kill(stage, node, peer, syncs, loops, sync_and_kill):
    version = peer.publish()
    sync_and_kill(*KILLS[stage])
    if "publishing" in stage:  # What was begun is finished unaided.
        for name in NAMES:
            syncs.wait_until(name, "ok")
    else:
        assert all("interrupted" in syncs.status(name)["message"] for name in NAMES)
        loops.wait_until_all_get(version - 1)
        syncs.run(*NAMES)
    node.sh("mirrorctl check")
    loops.wait_until_all_get(version)


def test_clients_keep_the_old_indexes_while_the_upstream_is_in_mid_update(peer, syncs, loops):
    version = peer.publish("--exclude=two*")
    syncs.run(*NAMES, ok=False)
    for name in NAMES:
        assert "two" in syncs.status(name)["message"]
        assert "middle of an update" in syncs.status(name)["message"]
    loops.wait_until_all_get(version - 1)
    peer.sh(f"publish {version}")
    syncs.run(*NAMES)
    loops.wait_until_all_get(version)
