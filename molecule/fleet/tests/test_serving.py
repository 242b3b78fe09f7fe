import hashlib
import random
from contextlib import ExitStack

import pytest
from lab import http
from lab.fleet import LAN
from lab.shell import wait_for
from lab.upstream import AptLoop

pytestmark = pytest.mark.usefixtures("both_front_ends")


def lan_bytes_sent(store):
    return int(store.sh(f"cat /sys/class/net/{LAN}/statistics/tx_bytes"))


def mounted(front):
    return front.sh("findmnt --noheadings --output OPTIONS /srv/mirror").split(",")


def test_nfs_listens_on_the_storage_lan_alone(fleet):
    for host in (fleet.store, fleet.sync):
        listening = {line.split()[4] for line in host.sh("ss -Hltun").splitlines()}
        others = {address for address in listening if not address.startswith(("127.", "[::1]", "10.9.0.1:"))}
        assert {address.rpartition(":")[2] for address in others} == {"22"}


def test_a_front_end_cannot_write_even_if_it_mounts_the_tree_writable(fleet):
    fleet.front2.sh("mount -o rw,nosharecache 10.9.0.1:/srv/mirror /mnt")
    for user in ("0", "50873"):
        done = fleet.front2.lab.ssh(f"setpriv --reuid {user} touch /mnt/debian/new /mnt/images/new", check=False)
        assert done.stderr.count(b"Read-only file system") == 2
    fleet.front2.sh("umount --recursive /mnt")
    assert fleet.sync.lab.ssh("touch /srv/mirror/by-root", check=False).returncode == 1


def test_the_sync_host_alone_syncs_and_under_the_same_ids(fleet):
    assert fleet.sync.sh("id mirror-sync") == fleet.store.sh("id mirror-sync")
    fleet.upstream.publish()
    assert "debian: ok. Fetched" in fleet.play("sync").output
    assert fleet.store.sh("find /srv/mirror/debian -printf '%u:%g\\n' | sort -u") == "mirror-sync:mirror-sync"
    assert "debian: ok" in fleet.sync.sh("mirrorctl check")
    assert b"synced by sync" in fleet.store.lab.ssh("mirrorctl sync", check=False).stderr
    assert b"http://mirror.example.org/debian" in fleet.front2.get("/.mirror/help/debian.html").body


def test_apt_follows_the_upstream_on_both_front_ends(fleet):
    second = "nginx" if fleet.front2.server == "nginx" else "lighttpd"
    assert [front.get("/").headers["Server"] for front in fleet.fronts] == ["Apache", second]
    with ExitStack() as stack:
        loops = [stack.enter_context(AptLoop(fleet.upstream, front.url)) for front in fleet.fronts]
        for _ in range(4):
            for loop in loops:
                loop.wait_for(fleet.upstream.version)
            fleet.upstream.publish()
            fleet.sync.sh("mirrorctl sync")
            # At once, though every attribute of the old tree is still cached.
            wanted = fleet.store.sh("sha256sum </srv/mirror/debian/dists/stable/InRelease").split()[0]
            assert [front.digest("/debian/dists/stable/InRelease") for front in fleet.fronts] == [wanted] * 2
    assert [loop.errors for loop in loops] == [[], []]
    for url in ("http://10.9.0.3", "http://10.9.0.4"):
        assert fleet.upstream.installed_by(fleet.sync.lab, url) == fleet.upstream.version


@pytest.mark.parametrize("name", ["front1", "front2"])
def test_a_second_read_comes_from_the_cache_disk_and_a_replaced_file_is_new(fleet, name):
    front, path = getattr(fleet, name), f"images/{name}.iso"
    digest = fleet.store.put_random(path, 32)
    before = lan_bytes_sent(fleet.store)
    assert front.digest(f"/{path}") == digest
    assert lan_bytes_sent(fleet.store) - before > 32 << 20
    front.sh("sleep 5")  # FS-Cache writes in the background.
    other_protocols = (f"curl -s ftp://127.0.0.1/{path}", f"cat /srv/mirror/{path}")
    for read in (
        lambda: front.digest(f"/{path}"),
        *(lambda c=c: front.sh(f"{c} | sha256sum")[:64] for c in other_protocols),
    ):
        front.drop_caches()
        before, from_cache = lan_bytes_sent(fleet.store), front.mib_read("ssd1")
        assert read() == digest
        cost = lan_bytes_sent(fleet.store) - before
        print(f"{name}: a second read cost the back-end {cost:,} bytes")
        assert cost < (32 << 20) / 100
        assert front.mib_read("ssd1") - from_cache >= 31
    assert front.metric("mirror_nfs_cache_reads_total") > 0
    replaced = fleet.store.put(path, random.Random(0).randbytes(32 << 20), minutes_old=5)
    assert front.digest(f"/{path}") == replaced


def test_a_download_begun_on_one_front_end_resumes_on_the_other(fleet):
    digest = fleet.store.put_random("resumed.iso", 2)
    for one, other in (fleet.fronts, reversed(fleet.fronts)):
        start = one.get("/resumed.iso", Range="bytes=0-999999")
        validator = start.headers["ETag"] or start.headers["Last-Modified"]
        rest = other.get("/resumed.iso", Range="bytes=1000000-", If_Range=validator)
        assert (rest.status, hashlib.sha256(start.body + rest.body).hexdigest()) == (206, digest)


def test_a_download_outlives_the_replacement_of_its_file_though_the_hosts_have_one_name(fleet):
    assert fleet.front1.sh("uname -n") == fleet.front2.sh("uname -n")
    digest = fleet.store.put_random("replaced.iso", 24)
    downloads = [http.SlowDownload(front.url, "/replaced.iso") for front in fleet.fronts]
    fleet.store.put("replaced.iso", b"new")
    fleet.store.drop_caches()
    assert [download.finish() for download in downloads] == [digest] * 2


def test_a_changed_option_waits_for_the_downloads_and_then_reaches_the_mount(fleet):
    front, changes = fleet.front2, {"nfs_client_connections": 3, "nfs_client_read_ahead": "4M"}
    digest = fleet.store.put_random("held.iso", 24)
    download = http.SlowDownload(front.url, "/held.iso")
    assert "Pending   A new mount is needed" in fleet.play("site", "--limit=front2", **changes).output
    assert front.sh("cat /sys/class/bdi/$(mountpoint -d /srv/mirror)/read_ahead_kb") == "4096"
    assert "nconnect=2" in mounted(front)
    assert download.finish() == digest
    assert "Pending   nothing" in fleet.play("site", "--limit=front2", **changes).output
    assert "nconnect=3" in mounted(front)
    assert front.digest("/held.iso") == digest


def test_the_run_stops_at_the_first_front_end_that_fails_verify(fleet):
    fleet.front1.sh("systemctl stop mirror-rsyncd.socket")
    output = fleet.play("site", "--limit=mirror_frontends", "--tags=nfs_client,verify", ok=False).output
    fleet.front1.sh("systemctl start mirror-rsyncd.socket")
    assert "mirror-rsyncd.socket is not running" in output
    assert "nconnect=3" in mounted(fleet.front2)  # Its turn would have put the default back.


def test_the_nfs_client_role_works_alone(fleet):
    fleet.front1.sh("echo 128 >/sys/class/bdi/$(mountpoint -d /srv/mirror)/read_ahead_kb")
    fleet.front1.alone("nfs_client", "--limit=front1")
    assert fleet.front1.sh("cat /sys/class/bdi/$(mountpoint -d /srv/mirror)/read_ahead_kb") == "2048"


def test_version_3(fleet):
    fleet.play("site", "--limit=store,front2", mirror_nfs_version="v3")
    assert "vers=3" in mounted(fleet.front2)
    digest = fleet.store.put_random("images/three.iso", 2)
    assert [front.digest("/images/three.iso") for front in fleet.fronts] == [digest] * 2
    assert "still offers version 3" in fleet.play("site", "--limit=store,front2").output
    assert "vers=4.2" in mounted(fleet.front2)
    wait_for(lambda: http.status(fleet.front2.url, "/.mirror/health") == 200, "the front-end")
