import hashlib
import random
import shlex
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import quote

import pytest
from lab import awkward, http
from lab.shell import PROJECT, wait_for
from lab.upstream import AptLoop

pytestmark = pytest.mark.spoils_hosts


def bytes_sent(origin, path):
    """By the origin's access log, once it has stopped growing."""
    command = f"awk '$7 == \"{path}\" {{ sum += $10 }} END {{ print sum + 0 }}' /var/log/mirror/access.log"
    time.sleep(5 if origin.server == "lighttpd" else 1)  # lighttpd writes its log every four seconds.
    return int(origin.sh(command))


def cache_status(edge, path):
    return edge.get(path).headers["X-Cache"].split()[0]


@contextmanager
def stopped(origin):
    origin.sh(f"systemctl stop {origin.unit}")
    try:
        yield
    finally:
        origin.sh(f"systemctl start {origin.unit}")


def test_the_plan_prints_a_dns_record_for_each_serving_host(origin, edge):
    records = origin.play("plan", mirror_name="mirror.example.org").output.partition("\nDNS records\n")[2]
    for host in (origin, edge):
        assert f"mirror.example.org. 300 IN A {host.lab.state['address']} " in records


def test_apt_follows_the_upstream_through_the_edge(origin, edge, upstream):
    origin.play("sync")
    with AptLoop(upstream, edge.url) as one, AptLoop(upstream, edge.url) as other:
        for _ in range(3):
            one.wait_for(upstream.version)
            other.wait_for(upstream.version)
            upstream.publish()
            origin.sh("mirrorctl sync")
        one.wait_for(upstream.version)
    assert one.errors + other.errors == []
    assert upstream.installed_by(origin.lab, edge.url) == upstream.version
    edge.play("verify")


@pytest.mark.parametrize(("name", "status"), [("large.iso", "REVALIDATE"), ("large.deb", "HIT")])
def test_a_large_file_is_fetched_once_and_then_served_by_range_too(origin, edge, name, status):
    digest, data = origin.put_random(name, 20), random.Random(name).randbytes(20 << 20)
    for _ in ("cold", "cached"):
        part = edge.get(f"/{name}", Range="bytes=5000000-5000099")
        assert (part.status, part.body) == (206, data[5_000_000:5_000_100])
        assert edge.digest(f"/{name}") == digest
    assert cache_status(edge, f"/{name}") == ("REVALIDATE" if edge.server == "nginx" else status)  # over one slice
    whole = origin.get(f"/{name}", "HEAD")
    for validator in ("ETag", "Last-Modified"):
        rest = edge.get(f"/{name}", Range="bytes=100-", If_Range=whole.headers[validator])
        assert (rest.status, rest.body == data[100:]) == (206, True)
    assert edge.get(f"/{name}?x=1", Cache_Control="no-store", Pragma="no-cache").body == data
    assert bytes_sent(origin, f"/{name}") + bytes_sent(origin, f"/{name}?x=1") < 1.01 * len(data)
    assert edge.metric('mirror_http_cached_bytes_total{repository=""}') > 3 * len(data)


def test_an_entry_outlives_an_origin_whose_processes_tell_different_times(origin, edge):
    assert origin.put_random("dated.iso", 1) == edge.digest("/dated.iso")
    statuses, end = set(), time.monotonic() + 4
    while time.monotonic() < end:
        statuses.add(cache_status(edge, "/dated.iso"))
    assert statuses == {"REVALIDATE"}
    assert edge.get("/dated.iso").headers["Date"]


def test_a_range_of_a_replaced_file_is_of_the_new_one_and_never_joins_the_old(origin, edge):
    for asked, wanted in (("Range", (206, b"w!")), ("If-Range", (200, b"new!"))):
        origin.put("moved.iso", b"old", minutes_old=9)
        old = edge.get("/moved.iso").headers["ETag"]
        origin.put("moved.iso", b"new!", minutes_old=5)
        reply = edge.get("/moved.iso", Range="bytes=2-", **{"If_Range": old} if asked == "If-Range" else {})
        assert (reply.status, reply.body) == wanted
        assert edge.get("/moved.iso").body == b"new!"


def test_an_index_is_never_served_old(origin, edge):
    for age in (9, 8, 7):
        digest = origin.put("InRelease", b"%d" % age, minutes_old=age)
        assert [edge.digest("/InRelease") for _ in range(2)] == [digest] * 2


def test_a_crowd_on_a_cold_file_pulls_one_copy(origin, edge):
    digest = origin.put_random("crowd.iso", 30)
    with ThreadPoolExecutor(40) as crowd:
        assert set(crowd.map(edge.digest, ["/crowd.iso"] * 40)) == {digest}
    assert round(bytes_sent(origin, "/crowd.iso") / (30 << 20)) == 1


def test_a_slow_first_client_does_not_hold_up_the_next_for_good(origin, edge):
    digest = origin.put_random("slow.iso", 30)
    first = http.SlowDownload(edge.url, "/slow.iso")
    assert edge.digest("/slow.iso") == digest
    assert first.finish() == digest
    assert cache_status(edge, "/slow.iso") == "REVALIDATE"


def test_what_a_sync_replaced_or_removed_is_dropped_and_the_rest_is_kept(origin, edge):
    names = [f"{name[:200]}.deb" for name in awkward.NAMES]
    repository = {"name": "debian", "upstream": "rsync://127.0.0.1:8873/debian", "schedule": "manual"}
    settings = {**repository, "trace": "none", "grace": "0", "max_deletions": "100%"}
    origin.play("site", "--limit=origin", "--tags=sync", mirror_repositories=[settings])

    def offer(text, *others):
        paths = shlex.join([*names, *others])
        write = f'mkdir -p "./$(dirname -- "$f")"; echo {text} >"./$f"; touch -d "{9 - len(text)} hours ago" "./$f"'
        origin.sh(f"cd /opt/upstream; rm -f gone.deb; for f in {paths}; do {write}; done; mirrorctl sync")
        edge.sh("systemctl start mirror-edge; systemctl start mirror-edge")  # The first may have begun too early.

    def served():
        return {edge.get(quote(f"/debian/{name}")).body for name in names}

    offer("old", "gone.deb", "kept.deb")
    assert served() == {b"old\n"}
    assert [cache_status(edge, f"/debian/{name}.deb") for name in ("gone", "kept") * 2][2:] == ["HIT", "HIT"]
    offer("newer")
    assert served() == {b"newer\n"}
    assert edge.get("/debian/gone.deb").status == 404
    assert cache_status(edge, "/debian/kept.deb") == "HIT"


def test_the_timer_polls_unaided_and_drops_all_when_lists_were_missed(origin, edge):
    assert cache_status(edge, "/debian/kept.deb") == "HIT"
    origin.sh("rm -r /srv/mirror/.mirror/changes; echo 1 >/opt/upstream/new; mirrorctl sync")
    index = "/srv/mirror/.mirror/changes/index.json"
    origin.sh(f"""sed -i 's/"first": 1, "last": 1/"first": 7, "last": 9/' {index}""")
    wait_for(lambda: cache_status(edge, "/debian/kept.deb") == "MISS", "the edge to drop it", 30)


def test_a_directory_leads_to_the_edge_and_its_own_pages_stay_its_own(origin, edge):
    location = edge.get("/debian/pool").headers["Location"]
    assert location.removeprefix(f"http://{edge.lab.state['address']}") == "/debian/pool/"
    assert b"main/" in edge.get("/debian/pool/").body
    assert edge.get("/.mirror/status").status == 403
    assert edge.get("/debian/.~tmp~/ledger.json").status in (403, 404)


def test_the_origins_health_follows_its_tree_and_the_edges_is_its_own(origin, edge):
    def health():
        return [http.status(host.url, "/.mirror/health") for host in (origin, edge)]

    assert health() == [200, 200]
    origin.sh("mkdir /srv/away && mv /srv/mirror/* /srv/away")
    origin.sh("cd /srv/mirror; cp -P ../away/index.html .; mkdir -p new/.~tmp~; touch new/.~tmp~/first-sync")
    wait_for(lambda: health() == [404, 200], "the origin's health URL to fail", 30)
    origin.sh("rm -r /srv/mirror/*; mv /srv/away/* /srv/mirror")
    edge.sh("systemctl stop mirror-health")
    wait_for(lambda: health() == [200, 404], "the origin to recover, and the edge to be drained", 30)
    edge.sh("systemctl start mirror-health")


def test_the_edge_keeps_no_error(origin, edge):
    assert edge.get("/late.deb").status == 404
    origin.put("late.deb", b"here", minutes_old=5)
    origin.sh("chmod 600 /srv/mirror/late.deb")
    refused = edge.get("/late.deb")
    assert (refused.status, "max-age" in refused.headers.get("Cache-Control", "")) == (403, False)
    origin.sh("chmod 644 /srv/mirror/late.deb")
    assert edge.get("/late.deb").body == b"here"


@pytest.mark.slow
def test_the_edge_gives_nobody_what_the_origin_authorised_for_one_client(origin, edge):
    offload = [{"path": "/private", "backend": "127.0.0.1:8000", "root": "/srv/private"}]
    origin.play("site", "--limit=origin", f"--tags={origin.server}", mirror_offload=offload, mirror_allow_restart=True)
    origin.put("../private/paid.deb", b"paid", minutes_old=5)
    origin.run_application((PROJECT / "examples/offload.py").read_bytes())
    wait_for(lambda: http.status(origin.url, "/private/paid.deb") == 403, "the application", 30)
    for _ in range(2):
        paid = edge.get("/private/paid.deb?token=t")
        assert (paid.body, paid.headers["Cache-Control"]) == (b"paid", "private, no-cache")
        assert edge.get("/private/paid.deb").status == 403
    origin.sh("systemctl stop application")
    origin.play("site", "--limit=origin", f"--tags={origin.server}", mirror_allow_restart=True)


@pytest.mark.slow
def test_the_edge_drops_what_it_stored_by_earlier_rules(origin, edge):
    if edge.server == "nginx":
        pytest.skip("No earlier release had an edge with nginx.")
    stored = "runuser -u www-data -- htcacheclean -a -p /var/cache/mirror/http/store"
    origin.put("old-rules.deb", b"x", minutes_old=5)
    config, reload = "/etc/mirror/apache/server.conf", "systemctl reload mirror-apache"
    edge.sh(f"systemctl stop mirror-edge.timer; sed -i s,http://edge/,http://mirror/, {config}; {reload}")
    edge.get("/old-rules.deb")
    assert "http://mirror/old-rules.deb" in edge.sh(stored)
    edge.sh("""echo '{"format": 1, "series": {}}' >/var/lib/mirror/edge/position.json""")
    edge.play("site", "--limit=edge")
    wait_for(lambda: "http://mirror/" not in edge.sh(stored), "the old entries to go", 30)


def test_the_edge_serves_what_it_holds_while_the_origin_is_down(origin, edge, upstream):
    version = upstream.installed_by(origin.lab, edge.url)
    digests = {name: origin.put_random(name, 5) for name in ("held.iso", "held.deb")}
    assert {name: edge.digest(f"/{name}") for name in digests} == digests
    with stopped(origin):
        with ThreadPoolExecutor(10) as crowd:
            assert set(crowd.map(edge.digest, ["/held.iso"] * 10)) == {digests["held.iso"]}
        assert edge.digest("/held.deb") == digests["held.deb"]
        for name in digests:
            part = edge.get(f"/{name}", Range="bytes=10-19")
            assert (part.status, part.body) == (206, random.Random(name).randbytes(5 << 20)[10:20])
        assert upstream.installed_by(origin.lab, edge.url) == version
        assert (edge.get("/never-fetched").status, edge.get("/.mirror/health").status) == (503, 200)
        assert "no origin answers" in edge.play("verify", "--limit=edge", ok=False).output
    wait_for(lambda: http.status(edge.url, "/debian/") == 200, "the edge to find its origin", 30)


@pytest.mark.slow
def test_a_change_of_origins_cuts_no_download(origin, edge):
    digest = origin.put_random("during.iso", 30)
    download = http.SlowDownload(edge.url, "/during.iso")
    edge.sh(f"echo {origin.lab.state['address']} origin.test >>/etc/hosts")
    edge.play("site", "--limit=edge", mirror_origin="127.0.0.1:9, HTTP://origin.test/")
    assert download.finish() == digest
    assert hashlib.sha256(edge.get("/during.iso").body).hexdigest() == digest
    assert {edge.get("/debian/").status for _ in range(4)} == {200}


@pytest.mark.slow
def test_the_edge_avoids_a_drained_origin_and_uses_one_that_has_no_health_url(origin, edge):
    def answering():
        return {edge.get(f"/who/{number}?uncached").body for number in range(16)}

    write = "mkdir -p {0}/who && for number in $(seq 0 15); do printf {1} >{0}/who/$number; done"
    origin.sh(write.format("/srv/mirror", "ours"))
    edge.sh(write.format("/opt/other", "other"))
    edge.sh("systemd-run --collect -u other python3 -m http.server --bind 127.0.0.1 --directory /opt/other 8081")
    edge.play("site", "--limit=edge", "--tags=apache,nginx", mirror_origin=f"127.0.0.1:8081, {origin.url}")
    wait_for(lambda: answering() == {b"ours", b"other"}, "both origins to be used", 30)
    origin.sh("systemctl stop mirror-health")
    wait_for(lambda: answering() == {b"other"}, "the drained origin to be left out", 30)
    origin.sh("systemctl start mirror-health")
    wait_for(lambda: answering() == {b"ours", b"other"}, "the origin to be used again", 30)


def test_the_edge_role_works_alone(origin, edge):
    edge.sh("systemctl disable --now mirror-edge.timer")
    origin.alone("edge", "--limit=edge")
    assert edge.sh("systemctl is-active mirror-edge.timer") == "active"
