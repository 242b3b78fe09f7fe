"""The node as site built it, read back by other means than the collection's own."""

import re

from lab import http
from lab.disks import by_id

MEMBERS = ("d1", "d2", "d3", "d4")


def scheduler(disk):
    return f"/sys/block/$(basename $(realpath {by_id(disk)}))/queue/scheduler"


def test_the_layout(node, host):
    assert re.search(r"active raid5 (\S+ ?){4}\n.*1024k chunk", host.file("/proc/mdstat").content_string)
    assert "(S)" in host.file("/proc/mdstat").content_string
    mount = host.mount_point("/srv/mirror")
    assert (mount.device, mount.filesystem) == ("/dev/bcache0", "xfs")
    assert {"noatime", "nodev", "nosuid", "noexec", "sunit=2048", "swidth=4096"} <= set(mount.options)
    assert re.search(r"first_sector\s+4096", node.sh("bcache-super-show /dev/md/*msmith-*"))  # one whole stripe
    assert "--syslog" in node.sh("pgrep --list-full mdadm")


def test_there_is_one_scrub_and_it_begins_and_goes_on_at_night(node):
    timers = node.sh("systemctl show --value -p NextElapseUSecRealtime mdcheck_start.timer mdcheck_continue.timer")
    assert re.findall(r"\d\d:\d\d:\d\d", timers) == ["01:00:00", "01:05:00"]
    if node.succeeds("test -e /etc/cron.d/mdadm"):
        assert "disabled" in node.sh("/usr/share/mdadm/checkarray --cron --all 2>&1")


def test_the_kernel(node, host):
    assert host.sysctl("net.ipv4.tcp_congestion_control") == "bbr"
    assert host.sysctl("vm.vfs_cache_pressure") == 50
    assert "qdisc fq 0:" in node.sh("tc qdisc")
    for disk in MEMBERS:
        assert "[mq-deadline]" in node.sh(f"cat {scheduler(disk)}")
    node.sh("modprobe nf_conntrack && udevadm settle")
    assert host.sysctl("net.netfilter.nf_conntrack_tcp_timeout_established") == 7500


def test_a_large_file_read_twice_comes_from_the_cache_disk(node):
    digest = node.put_random("big.iso", 48)
    node.drop_caches()
    assert node.digest("/big.iso") == digest
    node.drop_caches()
    array, cache = node.mib_read(*MEMBERS), node.mib_read("ssd1")
    assert node.digest("/big.iso") == digest
    assert node.mib_read("ssd1") - cache > 43
    assert node.mib_read(*MEMBERS) - array < 5
    assert node.sh("cat /sys/block/bcache0/bcache/dirty_data") == "0.0k"
    metrics = node.sh("curl -s 'localhost:9100/metrics?collect\\[\\]=bcache'")
    assert re.search(r"^node_bcache_cache_hits_total\S* [1-9]", metrics, re.M)


def test_disks_with_no_smart_are_reported_as_such(node):
    node.sh("systemctl start mirror-disks mirror-self-tests")
    metrics = node.sh("curl -s 'localhost:9100/metrics?collect\\[\\]=textfile'")
    assert re.search(r'^mirror_disk_has_smart\{.*serial="d1".*} 0$', metrics, re.M)
    assert "mirror_disk_failing" not in metrics


def test_links_out_of_the_tree_lead_nowhere(node):
    node.sh("echo secret | tee /srv/canary /tmp/canary /var/tmp/canary /usr/local/canary")
    targets = ["/srv/canary", "../canary", "/tmp/canary", "/var/tmp/canary", "/usr/local/canary", "/etc/passwd"]
    targets += ["/var/log/mirror/access.log", "/proc/1/root/srv/canary", "/proc/self/environ"]
    node.sh("; ".join(f"ln -sfn {target} /srv/mirror/link{number}" for number, target in enumerate(targets)))
    assert {node.get(f"/link{number}").status for number in range(len(targets))} <= {403, 404}
    node.sh("rm /srv/mirror/link*")


def test_reloads_inside_the_sandbox_cut_nothing(node):
    digest = node.digest("/big.iso")
    download = http.SlowDownload(node.url, "/big.iso")
    node.sh(f"systemctl reload {node.unit}; sleep 5; systemctl reload {node.unit}; sleep 5")
    node.sh("logrotate --force /etc/logrotate.d/mirror")
    assert node.get("/").status == 200
    assert download.finish() == digest


def test_verify_names_each_drift_and_site_mends_it(node, host):
    node.sh(
        "sysctl net.core.somaxconn=128 net.ipv4.tcp_max_orphans=9999999; mount -o remount,relatime,atime /srv/mirror;"
        "cd /sys/block/bcache0; echo 4194304 >bcache/sequential_cutoff; echo 8 >queue/read_ahead_kb;"
        f"echo none >{scheduler('d1')};"
        "systemctl stop mdcheck_start.timer; echo vm.swappiness=70 >/etc/sysctl.d/99-other.conf"
    )
    output = node.play("verify", ok=False).output
    for expected in (
        *("somaxconn is 128", "remount /srv/mirror with noatime", "cache large reads", "read_ahead_kb of"),
        *("mdcheck_start.timer is inactive", "/etc/sysctl.d/99-other.conf wins", "_d1 is none"),
    ):
        assert expected in output
    assert "Warning   vm.swappiness is" in node.play("site").output
    assert host.sysctl("net.core.somaxconn") == 4096
    assert "[mq-deadline]" in node.sh(f"cat {scheduler('d1')}")
    assert host.sysctl("net.ipv4.tcp_max_orphans") == 9999999  # A ceiling is never lowered.
    node.sh("rm /etc/sysctl.d/99-other.conf")


def test_after_a_reboot_with_the_disks_reordered_nothing_has_changed(node, capsys):
    digest, name = node.digest("/big.iso"), f"realpath {by_id('d1')}"
    before = node.sh(name)
    node.lab.reboot(["ssd1", "d4", "d3", "d2", "d1"])
    node.wait_until_serving()
    assert node.sh(name) != before
    assert node.digest("/big.iso") == digest
    assert "msmith-" in node.sh("unmkinitramfs /initrd.img /tmp/initrd; cat $(find /tmp/initrd -name mdadm.conf)")
    assert "Warning" not in node.play("verify").output

    run = node.play("site", "-vvv", fast=False)
    assert run.changed == 0
    calls = run.output.count("Using module file") + 1  # and the one raw command
    with capsys.disabled():
        print(f"({calls} remote module calls) ", end="")
    assert 10 < calls <= 50


def test_a_sync_can_write_only_its_own_repository_and_state(node):
    assert "debian: ok." in node.sh("mirrorctl sync")
    assert b"<time datetime=" in node.get("/").body
    rating = node.sh("systemd-analyze security mirror-sync@debian.service | tail -1")
    assert float(re.search(r": (\d\.\d) ", rating)[1]) <= 3.1
    own = ["/srv/mirror/debian/.~tmp~", "/var/lib/mirror/sync/debian"]
    others = ["/srv/mirror/.mirror", "/srv/mirror/.other", "/var/lib/mirror/sync", "/var/lib/mirror/requests/.queue"]
    node.sh("install -d -o mirror-sync /srv/mirror/.other")
    node.sh("install -o mirror-sync /etc/hostname /etc/mirror/secrets/o.password")
    probe = f"find {' '.join(own + others)} -maxdepth 0 -writable; ls /etc/mirror/secrets"
    override = f"[Service]\nExecStart=\nExecStart=/bin/sh -c '({probe}) >{own[1]}/probe'\n"
    directory = "/run/systemd/system/mirror-sync@debian.service.d"
    node.sh(f"mkdir {directory} && cat >{directory}/probe.conf && systemctl daemon-reload", stdin=override.encode())
    node.sh(f"systemctl start mirror-sync@debian; rm -r {directory} /srv/mirror/.other /etc/mirror/secrets/o.password")
    assert node.sh(f"systemctl daemon-reload; cat {own[1]}/probe").split() == own
