"""An edge with nginx stores a file in slices, and serves it while it fills."""

import hashlib
import os
import random
from http.client import IncompleteRead

import pytest
from lab import http
from lab.shell import wait_for

pytestmark = [
    pytest.mark.skipif(os.environ.get("MIRROR_SERVER") != "nginx", reason="Only nginx stores slices."),
    pytest.mark.spoils_hosts,
]

STORE = "/var/cache/mirror/http/store"
OLD, NEW = (random.Random(seed).randbytes(40 << 20) for seed in (1, 2))


def entries(edge, path):
    return int(edge.sh(f"grep -rlaxF -- {path} {STORE} | wc -l"))


@pytest.fixture(params=["with ETags", "without"])
def path(request, origin):
    lines = ["etag off;"] if request.param == "without" else []
    slow = "location /replaced { limit_rate 4m; }"
    origin.play("site", "--limit=origin", "--tags=nginx", nginx_extra_config=[slow, *lines])
    return f"/replaced{len(lines)}.deb"


def test_a_file_that_is_replaced_in_mid_fill_is_never_served_mixed(origin, edge, path):
    origin.put(path, OLD, minutes_old=9)
    tag = origin.get(path, "HEAD").headers["ETag"]
    assert (tag is None) == (path == "/replaced1.deb")
    assert edge.get(path, "HEAD").headers["ETag"] == tag
    with http.opened(edge.url, path) as download:
        begun = download.read(1 << 20)
        assert entries(edge, path) < 6  # its version, and not yet all five slices
        origin.put(path, NEW, minutes_old=5)
        with pytest.raises(IncompleteRead) as cut:
            download.read()
    assert OLD.startswith(begun + cut.value.partial)
    assert edge.get(path, Range="bytes=8388600-8388699").body == NEW[8388600:8388700]
    for _ in ("cold", "cached"):
        assert edge.digest(path) == hashlib.sha256(NEW).hexdigest()


def test_a_range_fills_only_its_slice_and_a_change_list_drops_every_one(origin, edge):
    def offer(data, hours):
        origin.sh(
            f"cd /opt/upstream; cat >s.iso; touch -d '{hours} hours ago' s.iso; mirrorctl sync --full", stdin=data
        )
        edge.sh("systemctl start mirror-edge; systemctl start mirror-edge")  # The first may have begun too early.

    offer(OLD, 9)
    assert edge.get("/debian/s.iso", Range="bytes=20000000-20000009").body == OLD[20_000_000:20_000_010]
    wait_for(lambda: entries(edge, "/debian/s.iso") == 2, "its version and one slice", 10)
    assert edge.get("/debian/s.iso").body == OLD
    assert entries(edge, "/debian/s.iso") == 6
    offer(NEW, 5)
    assert entries(edge, "/debian/s.iso") == 0
    assert edge.get("/debian/s.iso").body == NEW


def test_an_empty_file_and_one_of_exactly_a_slice_come_whole(origin, edge):
    for size in (0, 7_999_999, 8_000_000, 8 << 20):
        digest = origin.put(f"{size}.iso", OLD[:size], minutes_old=5)
        assert [edge.digest(f"/{size}.iso") for _ in range(2)] == [digest] * 2


def test_it_starts_and_serves_without_its_cache(origin, edge):
    digest = origin.put_random("uncached.iso", 10)
    edge.sh(f"mv {STORE} {STORE}.away && systemctl restart mirror-nginx")
    assert edge.digest("/uncached.iso") == digest
    edge.sh(f"mv {STORE}.away {STORE}")
    assert edge.digest("/uncached.iso") == digest
    assert entries(edge, "/uncached.iso") == 3


def test_it_starts_while_its_origin_has_no_address_and_follows_the_name_to_one(origin, edge):
    origin.put("debian/pool/listed", b"x")
    settings = {"mirror_origin": "http://moving-origin.test:80/debian"}
    edge.play("site", "--limit=edge", "--tags=nginx", **settings)
    edge.sh("systemctl restart mirror-nginx")
    assert (edge.get("/pool/").status, edge.get("/.mirror/health").status) == (503, 200)
    edge.sh(f"echo {origin.lab.state['address']} moving-origin.test >>/etc/hosts")
    wait_for(lambda: http.status(edge.url, "/pool/") == 200, "the edge to find its origin", 60)
    assert edge.get("/pool").headers["Location"] == "/pool/"
    edge.play("site", "--limit=edge", "--tags=nginx")
    assert edge.sh("systemctl list-units --no-legend 'mirror-origin@*.socket'") == ""


def test_an_origin_over_https_is_used_only_with_a_certificate_that_is_trusted_for_its_name(origin, edge):
    certificate, digest = "/usr/local/etc/origin.pem", origin.put_random("secure.iso", 10)
    origin.lab.certify(certificate)
    https = {"mirror_protocols": "http https", "tls_certificate": certificate, "tls_key": certificate}
    origin.play("site", "--limit=origin", "--tags=tls,nginx", mirror_allow_restart=True, **https)
    edge.sh(f"echo {origin.lab.state['address']} mirror.example.org other.test >>/etc/hosts")

    def through(name):
        edge.play("site", "--limit=edge", "--tags=nginx", mirror_origin=f"https://{name}")
        return edge.get("/secure.iso")

    assert through("mirror.example.org").status == 503
    trust = "cat >/usr/local/share/ca-certificates/origin.crt && update-ca-certificates"
    edge.sh(trust, stdin=origin.sh(f"openssl x509 -in {certificate}").encode())
    assert through("other.test").status == 503
    assert hashlib.sha256(through("mirror.example.org").body).hexdigest() == digest


def test_a_switch_to_apache_frees_the_slices(origin, edge):
    digest = origin.put_random("switched.iso", 10)
    assert (edge.digest("/switched.iso"), entries(edge, "/switched.iso")) == (digest, 3)
    edge.play("site", "--limit=edge", mirror_web_server="apache", mirror_allow_restart=True)
    wait_for(lambda: entries(edge, "/switched.iso") == 0, "the slices to go", 30)
    assert edge.digest("/switched.iso") == digest
