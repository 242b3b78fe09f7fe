"""A back-end that syncs, and one front-end with lighttpd or nginx. Each in turn stops answering."""

import hashlib
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from lab import fleet as lab
from lab import http, scenarios
from lab.upstream import AptLoop, Upstream

pytestmark = pytest.mark.builds_own_host

IMAGE = random.Random(0).randbytes(48 << 20)
OUTAGE = 15 * 60 + 10


@pytest.fixture(scope="module")
def hosts_ready():
    scenarios.destroy("fleet")
    scenarios.set_condition("fleet", scenarios.SPOILED)
    lab.create_vms(scenarios.release(), ["store", "front2"])


@pytest.fixture(scope="module")
def store(member):
    store = member(lab.vm("store"))
    store.inventory = store.inventory.with_name("pair")
    store.play("site")
    store.sh("mirrorctl sync")
    return store


@pytest.fixture(scope="module")
def front(member, store):
    return member(lab.vm("front2"))


def test_a_warm_package_costs_at_most_three_calls(store, front):
    paths = [f"deep/pool/main/p/package/{number}.deb" for number in range(10)]
    for path in paths:
        store.put(path, bytes(1024), minutes_old=5)
        front.digest(f"/{path}")
    before = lab.nfs_calls(front.lab)
    front.sh("curl -sf 'http://127.0.0.1/deep/pool/main/p/package/[0-9].deb?[1-50]' >/dev/null")
    assert (lab.nfs_calls(front.lab) - before) / 500 <= 3


def test_a_new_file_is_seen_at_once_and_a_replaced_one_whole_within_a_second(store, front):
    for version in range(1, 4):
        assert front.get(f"/names/{version}.deb").status == 404
        digest = store.put(f"names/{version}.deb", bytes(version))
        assert front.digest(f"/names/{version}.deb") == digest
        store.put("names/Index", b"%d" % version * 1000 * version)
        assert front.get("/names/Index").body in [b"%d" % each * 1000 * each for each in (max(version - 1, 1), version)]
        time.sleep(1.1)
        assert front.get("/names/Index").body == b"%d" % version * 1000 * version
        if version % 2:  # The old file outlives its name, as one in by-hash does.
            store.sh(f"ln /srv/mirror/names/Index /srv/mirror/names/kept{version}")


def test_apt_follows_the_upstream_through_the_cache_of_names(store, front):
    upstream = Upstream(store.lab)
    with AptLoop(upstream, front.url) as loop:
        for _ in range(3):
            upstream.publish()
            store.sh("mirrorctl sync")
            loop.wait_for(upstream.version)
    assert loop.errors == []


def test_a_dead_front_end_does_not_hold_up_a_publication(store, front):
    front.digest("/debian/dists/stable/InRelease")
    Upstream(store.lab).publish()
    with front.lab.frozen():
        assert store.sh("grep -c DELEG /proc/locks; true") == "0"
        store.sh("mirrorctl sync")
    # A rename sets the time of change.
    times = store.sh("find /srv/mirror/debian/dists -name InRelease -o -name 'Packages*' | xargs stat -c %Z").split()
    assert max(map(int, times)) - min(map(int, times)) < 30  # A recall would take 90 s.


def test_downloads_wait_through_a_long_outage(store, front):
    digest = store.put("outage.iso", IMAGE, minutes_old=5)
    downloads = [http.SlowDownload(front.url, "/outage.iso", patience=1800) for _ in range(2)]
    with ThreadPoolExecutor() as pool:
        with store.lab.frozen():
            results = [pool.submit(download.finish) for download in downloads]
            time.sleep(OUTAGE)
            assert not any(result.done() for result in results)
        assert [result.result() for result in results] == [digest] * 2
    front.wait_for_health(200)


def test_site_mends_a_mount_whose_unit_was_lost(store, front):
    """A daemon-reload in an outage may time out on the fstab, or wait for the back-end. This has the first effect."""
    front.sh("mv /etc/fstab /etc/fstab.away && systemctl daemon-reload && mv /etc/fstab.away /etc/fstab")
    assert "systemd has lost srv-mirror.mount" in store.says("verify", "--limit=front2", ok=False)
    front.sh("systemctl stop srv-mirror.mount")
    store.play("site", "--limit=front2", "--tags=nfs_client")
    front.wait_for_health(200)


def test_a_front_end_is_unhealthy_while_a_volume_of_the_back_end_has_shut_down(store, front):
    store.put_random("images/file", 1)
    front.digest("/images/file")
    store.sh("sync; xfs_io -x -c shutdown /srv/mirror/images")
    front.wait_for_health(404)
    store.follow(store.says("plan", "--limit=store", ok=False))
    front.wait_for_health(200)


def test_a_download_of_a_replaced_file_outlives_a_restart_of_nfs(store, front):
    store.sh("cat >/opt/upstream/image.iso && mirrorctl sync --full", stdin=IMAGE)
    download = http.SlowDownload(front.url, "/debian/image.iso", patience=600)
    store.sh("cat >/opt/upstream/image.iso && mirrorctl sync --full", stdin=IMAGE[::-1])
    store.sh("systemctl restart nfs-server")
    store.drop_caches()
    assert download.finish() == hashlib.sha256(IMAGE).hexdigest()
    assert front.get("/debian/image.iso").body == IMAGE[::-1]
    kept = store.sh("cd /srv/mirror && find debian/.~tmp~/retired -size 48M")
    assert front.get(f"/{kept}").status in (403, 404)


def test_when_the_last_client_leaves_nfs_stops_for_good(store, front, tmp_path):
    front.lab.cut_power()
    groups = yaml.safe_load((store.inventory / "hosts.yml").read_text())
    del groups["mirror_frontends"]
    groups["mirror_storage"]["hosts"]["store"]["ansible_ssh_common_args"] = f"-F '{store.lab.ssh_config}'"
    store.inventory = tmp_path / "hosts.yml"
    store.inventory.write_text(yaml.safe_dump(groups))
    assert "not the mirror's" not in store.says("site", "--tags=sync,nfs_server,verify")
    store.lab.reboot(["d1", "d2"])
    store.sh("systemctl is-system-running --wait; true")
    ports = {line.split()[4].rpartition(":")[2] for line in store.sh("ss -Hltun").splitlines()}
    assert ports == {"22", "8873"}  # SSH, and the lab's upstream
