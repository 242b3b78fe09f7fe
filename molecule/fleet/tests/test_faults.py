import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from lab import http
from lab.shell import wait_for

pytestmark = pytest.mark.usefixtures("both_front_ends")

DISKS = ["d1", "d2"]


def health(front):
    return http.status(front.url, "/.mirror/health")


def wait_until_healthy(fleet):
    for front in fleet.fronts:
        wait_for(lambda front=front: health(front) == 200, f"{front.lab.name} to recover", 400)


def test_a_download_goes_on_after_the_back_end_reboots(fleet):
    digest = fleet.store.put_random("reboot.iso", 64)
    downloads = [http.SlowDownload(front.url, "/reboot.iso", patience=600) for front in fleet.fronts]
    fleet.store.lab.power_off()
    with ThreadPoolExecutor() as pool:
        results = [pool.submit(download.finish) for download in downloads]
        wait_for(lambda: health(fleet.front1) == 404, "the health URL to fail", 60)
        assert not any(result.done() for result in results)
        fleet.store.lab.boot(DISKS[::-1])
        assert [result.result() for result in results] == [digest] * 2
    wait_until_healthy(fleet)


def test_with_the_back_end_dead_the_playbooks_end_and_name_the_mount(fleet):
    fleet.store.sh("sync")
    fleet.store.lab.cut_power()
    for playbook in ("site", "verify"):
        started = time.monotonic()
        output = " ".join(fleet.play(playbook, ok=False).output.split())
        print(f"{playbook} ended after {time.monotonic() - started:.0f} s")
        assert "/srv/mirror is mounted from 10.9.0.1:/srv/mirror, and does not answer" in output.partition("FAILED")[2]


def test_a_front_end_that_boots_without_its_back_end_serves_nothing_and_recovers_unaided(fleet):
    for front in fleet.fronts:
        front.sh("sync")
        front.lab.cut_power()
        front.lab.boot(["ssd1"])
    for front in fleet.fronts:
        failures = "journalctl --boot --unit mirror-mount | grep -c 'Failed with' || true"
        wait_for(lambda front=front, failures=failures: int(front.sh(failures)) >= 2, "two tries", 300)
        assert front.sh("ss -Hltn '( sport = :80 or sport = :873 or sport = :21 )'") == ""
        assert http.status(front.url, "/") is None
    fleet.store.lab.boot(DISKS)
    wait_until_healthy(fleet)
    assert "Pending   nothing" in fleet.play("verify").output
    fleet.upstream.publish()
    fleet.sync.sh("mirrorctl sync")
    assert fleet.play("site").changed == 0


def test_the_cache_outlives_a_reboot_and_files_are_served_without_it(fleet):
    front = fleet.front2
    digest = fleet.store.put_random("cached.iso", 16)
    fleet.store.sh("sync")  # When XFS writes a new file out, NFS sees a change.
    assert front.digest("/cached.iso") == digest
    find = "find /var/cache/mirror/nfs -size 16M || true"  # cachefilesd removes directories meanwhile.
    wait_for(lambda: front.sh(find), "FS-Cache to file it", 60)
    front.lab.reboot(["ssd1"])
    wait_until_healthy(fleet)
    before = front.mib_read("ssd1")
    assert front.digest("/cached.iso") == digest
    assert front.mib_read("ssd1") - before >= 15
    front.drop_caches()
    front.lab.pull("ssd1")
    wait_for(lambda: not front.sh("pgrep cachefilesd || true"), "the cache to go", 30)
    assert front.digest("/cached.iso") == digest
    front.lab.reboot(["ssd1"])


def test_a_back_end_with_a_volume_missing_exports_nothing_until_it_is_back(fleet):
    digest = fleet.store.put_random("images/late.iso", 2)
    wait_until_healthy(fleet)
    fleet.store.lab.reboot(["d1"])
    wait_for(lambda: "nfs-server" not in fleet.store.sh("systemctl list-jobs"), "the boot to give up on the disk")
    assert fleet.store.sh("ss -Hltn 'sport = :2049'") == ""
    assert [health(front) for front in fleet.fronts] == [404, 404]
    fleet.store.lab.plug("d2")
    wait_until_healthy(fleet)
    assert [front.digest("/images/late.iso") for front in fleet.fronts] == [digest] * 2
