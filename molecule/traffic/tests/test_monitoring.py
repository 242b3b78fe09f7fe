import json

import pytest
from lab import http
from lab.shell import PROJECT, wait_for

pytestmark = pytest.mark.spoils_hosts


@pytest.fixture(scope="module", autouse=True)
def _scraped(node, clients):
    node.sh("mirrorctl sync")
    clients.lab.scrape(f"{node.lab.state['address']}:9100")


def value(clients, expression):
    return sum(float(each["value"][1]) for each in clients.lab.query(expression))


def test_the_metrics_are_well_formed(node, clients):
    clients.lab.ssh("promtool check metrics >&2", stdin=node.lab.ssh("cat /var/lib/mirror/metrics/mirror.prom").stdout)


def test_prometheus_sees_disks_under_mnt_and_media_and_the_certificates_end(node, clients):
    seen = {each["metric"]["mountpoint"] for each in clients.lab.query("node_filesystem_avail_bytes")}
    assert seen >= {"/mnt/disk", "/media/disk"}
    assert not any(path.startswith(("/run", "/dev")) for path in seen)
    end = node.sh('date +%s -d "$(openssl x509 -noout -enddate -in /usr/local/etc/node.pem | cut -d= -f2)"')
    errors = node.sh("cat /var/log/mirror/error.log")
    assert node.metric("mirror_certificate_end_timestamp_seconds") == int(end)
    assert node.sh("cat /var/log/mirror/error.log") == errors


def test_prometheus_sees_bytes_and_open_downloads(node, clients):
    node.put_random("debian/counted.iso", 30)
    node.sh("sleep 5")  # lighttpd writes its log every four seconds.
    sent = 'mirror_http_sent_bytes_total{repository="debian"}'
    before = node.metric(sent)
    node.digest("/debian/counted.iso")
    with clients.holding(["10.214.9.6"] * 7, "/large.iso"):
        wait_for(lambda: value(clients, "mirror_open_downloads") == 7, "seven downloads", 40)
    wait_for(lambda: 0 < value(clients, sent) - before - (30 << 20) < 1000, "the bytes to be counted", 40)
    assert value(clients, "mirror_planned_downloads") == 500
    assert value(clients, "mirror_healthy") == value(clients, "mirror_repository_files > bool 0") == 1
    report = node.sh("mirrorctl top --hours 1 --lines 50")
    assert "30.0 MiB           1  /debian/counted.iso" in report
    assert "10.214.9.6" in report.partition("CLIENT")[2].partition("hot set")[0]
    node.sh("rm /srv/mirror/debian/counted.iso")


def test_statuses_are_counted_and_a_damaged_tally_stops_no_metric(node):
    def counted(code):
        return node.metric(f'mirror_http_responses_total{{code="{code}"}}')

    node.sh("systemctl stop mirror-{metrics,hotlink}.{timer,service}")
    node.sh("for tally in /var/lib/mirror/logs/*/tally.sqlite; do head -c 20k /dev/urandom 1<>$tally; done")
    assert (counted(404), node.metric("mirror_healthy")) == (0, 1)
    node.sh("systemctl start mirror-hotlink.service && systemctl start mirror-{metrics,hotlink}.timer")
    assert "is damaged, and is rebuilt" in node.sh("journalctl -u mirror-metrics")
    assert [node.get("/absent").status, node.get("/small", Range="bytes=99-").status] == [404, 416]
    wait_for(lambda: node.succeeds("grep -q 'code=.416' /var/lib/mirror/metrics/mirror.prom"), "a new status", 20)
    assert (counted(404), counted(416)) == (1, 1)
    assert "/debian/counted.iso" in node.sh("mirrorctl top")  # from before the damage


def test_every_query_of_the_dashboard_runs_and_those_of_this_node_have_data(clients):
    dashboard = json.loads((PROJECT / "roles/monitoring/files/dashboard.json").read_text())
    empty = {
        panel["title"]
        for panel in dashboard["panels"]
        for target in panel["targets"]
        if not clients.lab.query(target["expr"].replace("$instance", ".+"))
    }
    assert empty <= {"Disks missing from arrays", "Cache hits", "Free space"}


@pytest.mark.slow
def test_the_stale_sync_alert_fires_and_ends(node, clients):
    assert "MirrorSyncStale" not in clients.lab.firing()
    node.play("site", "--tags=monitoring", monitoring_stale_after_by_repository={"debian": "40s"})
    wait_for(lambda: "MirrorSyncStale" in clients.lab.firing(), "the alert", 90)
    node.sh("mirrorctl sync")
    wait_for(lambda: "MirrorSyncStale" not in clients.lab.firing(), "the alert to end", 40)


@pytest.mark.slow
def test_a_stranger_that_listens_is_named_and_can_be_disabled(node):
    unit = "[Service]\nExecStart=python3 -m http.server 8080 -d /opt\n[Install]\nWantedBy=multi-user.target\n"
    node.sh("cat >/etc/systemd/system/stray.service && systemctl enable --now stray", stdin=unit.encode())
    output = node.play("site").output
    assert output.count("listens on port") == 1
    assert "'python3' listens on port 8080/tcp" in output
    node.play("site", "--tags=monitoring", monitoring_disabled_services="stray, cups")
    assert node.sh("systemctl is-enabled stray; systemctl is-active stray; true").split() == ["disabled", "inactive"]


@pytest.mark.slow
def test_each_feature_removes_itself_under_an_open_download(node, clients):
    digest = node.put_random("last.iso", 20)
    download = http.SlowDownload(node.url, "/last.iso")
    off = dict.fromkeys(("mirror_firewall", "mirror_hotlink", "mirror_monitoring"), "no")
    off |= {"shaping_cap": "", "mirror_offload": []}
    node.play("site", **off)
    assert download.finish() == digest
    assert "Pending   nothing" in node.play("site", **off).output
    assert "mirror" not in node.sh("nft list tables")
    assert "htb" not in node.sh("tc qdisc")
    names = " -o ".join(f"-name '*{name}*'" for name in ("firewall", "shaping", "hotlink", "metrics", "mirror.prom"))
    places = "/etc/mirror /etc/systemd/system /var/lib/mirror /var/lib/prometheus /usr/local/libexec"
    assert node.sh(f"find {places} {names}; ss -Hltn 'sport = :9100'") == ""
    assert node.get("/private/inside").status == 404
    assert clients.get("10.214.66.7", "/small") == 200


@pytest.mark.slow
def test_an_exporter_that_the_host_already_runs_is_given_the_metrics(node):
    node.sh("systemctl unmask prometheus-node-exporter && systemctl start prometheus-node-exporter")
    assert "Another program listens on port 9100" in node.play("site", "--tags=monitoring").output
    wait_for(
        lambda: b"mirror_healthy 1" in http.get(f"http://{node.lab.state['address']}:9100", "/metrics").body, "it", 20
    )
