"""The queue, pushes, the other kinds of upstream, and removal."""

import lzma

import pytest
from lab.shell import wait_for

PASSWORD = "s3cret p%ss$word"
SSH = "ssh -i /etc/lab/push -o StrictHostKeyChecking=no -o BatchMode=yes mirror-sync@node.test"


def entry(name, upstream="rsync://upstream.test/open/slow", **more):
    return {"name": name, "upstream": upstream, "schedule": "manual", **more}


@pytest.fixture(scope="module")
def added(node, peer, syncs, filled):
    """What the playbook said as it added the repositories of this module."""
    peer.sh("mkdir -p /srv/upstream/slow && head -c 600K /dev/urandom >/srv/upstream/slow/file")
    peer.sh("rm -f /etc/lab/push*; ssh-keygen -q -t ed25519 -N '' -f /etc/lab/push")
    host_key, push_key = peer.sh("cat /etc/ssh/ssh_host_ed25519_key.pub /etc/lab/push.pub").splitlines()
    entries = [
        entry("closed", "rsync://mirror@upstream.test/closed", password=PASSWORD, bandwidth="1 KiB/s"),
        entry("by-ssh", "root@upstream.test:/srv/upstream/private", host_key=host_key),
        entry("timed", "rsync://upstream.test/open/private", schedule="10s"),
        entry("official", "rsync://upstream.test/open/debian", preset="debian", method="ftpsync", exclude="Contents*"),
        entry("pushed", bandwidth="100 KiB/s", push_keys=[push_key]),
        entry("queued", bandwidth="100 KiB/s"),
    ]
    return syncs.configure(*entries, tags="sync,rsyncd", arguments=["--diff", "-vvv"], sync_parallel=1).output


pytestmark = pytest.mark.usefixtures("filled", "added")


def test_a_password_is_used_and_never_shown(added, node, peer, syncs):
    peer.sh("head -c 6K /dev/urandom >/srv/upstream/private/slow")
    node.sh("systemctl start --no-block mirror-sync@closed")
    syncs.wait_until("closed", "syncing", "fetching")
    processes = node.sh("ps axeww")
    syncs.wait_until("closed", "ok")
    assert node.get("/closed/file").body == b"private\n"
    assert "upstream.test/closed" in processes
    places = node.sh("journalctl -a; mirrorctl status --json; grep -rh ^ /etc/mirror/sync.json /srv/mirror/.mirror")
    assert "s3cret" not in added + processes + places
    assert node.lab.ssh("runuser -u www-data cat /etc/mirror/secrets/closed.password", check=False).returncode


def test_an_upstream_over_ssh(node, peer, syncs):
    assert "Permission denied" in syncs.run("by-ssh", ok=False)
    peer.sh("cat >>/etc/ssh/lab_key.pub", node.sh("cat /var/lib/mirror/sync/.id_ed25519.pub").encode() + b"\n")
    syncs.run("by-ssh")
    assert node.get("/by-ssh/file").body == b"private\n"


def test_a_timer_follows_the_upstream_as_a_lowly_user(node, peer):
    wait_for(lambda: node.get("/timed/file").status == 200, "the first sync", 60)
    peer.sh("echo later >/srv/upstream/private/later")
    wait_for(lambda: node.get("/timed/later").status == 200, "the next sync", 60)
    assert node.sh("stat -c %U /srv/mirror/timed/later") == "mirror-sync"


def test_ftpsync_runs_under_the_same_status_and_guards(node, peer, syncs):
    syncs.run("official")
    trace = node.get("/official/project/trace/node.test").body.decode()
    assert ("Creator: ftpsync" in trace, "Rsync-Transport: plain" in trace) == (True, True)
    version = peer.publish()
    syncs.run("official")
    index = node.get("/official/dists/stable/main/binary-amd64/Packages.xz").body
    assert f"Version: {version}\n" in lzma.decompress(index).decode()
    peer.sh("cd /srv/upstream && mv debian ../away && mkdir debian")
    said = syncs.run("official", ok=False)
    peer.sh("cd /srv/upstream && rmdir debian && mv ../away debian")
    assert "The upstream has no files" in said
    node.sh("mirrorctl check official")


def test_a_push_during_a_run_is_not_lost_and_others_wait_their_turn(node, peer, syncs):
    assert "A sync of pushed is queued." in peer.sh(SSH)
    syncs.wait_until("pushed", "syncing", "fetching")
    peer.sh(f"echo late >/srv/upstream/slow/late; {SSH} sync:all")
    node.sh("systemctl start --no-block mirror-sync@queued")
    syncs.wait_until("queued", "queued", "waiting for its turn")
    rsyncs = node.sh("for id in $(pgrep -u mirror-sync -x rsync); do ionice -p $id; done")
    assert set(rsyncs.splitlines()) == {"best-effort: prio 7"}
    wait_for(lambda: node.get("/pushed/late").status == 200, "the second run", 60)
    syncs.wait_until("queued", "ok")


def test_a_push_key_can_do_nothing_else(node, peer, syncs):
    before = syncs.status("queued")["last_started"]
    for command in ("'touch /var/tmp/pushed'", "queued", "sync:archive:queued"):
        peer.ssh(f"{SSH} {command}", check=False)
    assert not peer.succeeds(f"{SSH} -W 127.0.0.1:80")
    assert node.sh("find /var/tmp -name pushed") == ""
    assert syncs.status("queued")["last_started"] == before


def test_two_syncs_at_once_both_succeed_and_a_terminal_shows_progress(node, peer):
    peer.sh("head -c 500K /dev/urandom >/srv/upstream/slow/more")
    shown = node.sh("mirrorctl sync queued & script -qec 'stty cols 100; mirrorctl sync queued' /dev/null && wait $!")
    assert "queued: fetching: " in shown
    assert shown.count("queued: ok.") == 2


def test_a_removed_repository_stops_syncing_and_keeps_its_data(node, peer):
    assert "'/srv/mirror/timed' has left the inventory" in node.play("site").output
    assert b"No longer updated" in node.get("/").body
    assert node.metric('mirror_repository_abandoned{repository="timed"}') == 1
    peer.sh("echo never >/srv/upstream/private/never; sleep 12")
    assert node.get("/timed/never").status == 404
    assert node.get("/timed/file").body == b"private\n"
    assert "timed" not in node.sh("mirrorctl status")
    assert not peer.succeeds(SSH)
    assert node.sh("find /etc/mirror/secrets -name closed.password") == ""
