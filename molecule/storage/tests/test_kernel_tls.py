"""Where storage is fast, Debian's kernel encrypts the files that the sandboxed server sends."""

import re

import pytest
from lab.demo import DISKS

pytestmark = [pytest.mark.slow, pytest.mark.spoils_hosts]

CERTIFICATE = "/root/node.pem"
HTTPS = {"mirror_protocols": "http, https", "tls_certificate": CERTIFICATE, "tls_key": CERTIFICATE}
# A stalled download takes 75 s.
FETCH = "curl --silent --fail --insecure --max-time 30"
CURL = f"{FETCH} https://localhost/image.iso"
# Without a type, lighttpd sends no date and no ETag, and an edge keeps nothing.
ORIGIN = b"""
server.document-root = "/srv/mirror"
server.bind = "127.0.0.1"
server.port = 8081
mimetype.assign = ("" => "application/octet-stream")
"""


@pytest.fixture(scope="module")
def image(node):
    node.lab.certify(CERTIFICATE)
    return node.put_random("image.iso", 6)


def serve(node, server, *roles, slow, **more):
    settings = {
        "mirror_web_server": server,
        "mirror_downloads": 300,
        "mirror_slow_storage": slow,
        f"{server}_processes": 2,
    }
    node.play(
        "site",
        "--tags=" + ",".join(["sysctl", "tls", server, *roles]),
        mirror_allow_restart=True,
        **HTTPS,
        **settings | more,
    )


def kernel_sessions(node):
    return int(node.sh("awk '$1 == \"TlsTxSw\" {print $2}' /proc/net/tls_stat"))


def sessions_for_downloads(node, digest):
    """Of three: one for each version of TLS, and one that is resumed."""
    before = kernel_sessions(node)
    for version in ("--tls-max 1.2", "--tlsv1.3 --limit-rate 2M"):
        assert node.sh(f"{CURL} {version} | sha256sum").split()[0] == digest
    resumed = f"{{ head -c 1000001 /srv/mirror/image.iso; {CURL} --range 1000001-; }} | sha256sum"
    assert node.sh(resumed).split()[0] == digest
    return kernel_sessions(node) - before


def check_other_answers(node, server):
    """These mix a file's bytes with the server's own, on one connection."""
    for number in range(5):
        node.put(f"small/{number}", b"%d" % number * 10**number)
    assert node.sh(f"{FETCH} 'https://localhost/small/[0-4]'") == "".join(str(n) * 10**n for n in range(5))
    assert 'href="4"' in node.sh(f"{FETCH} https://localhost/small/")
    parts = node.sh(f"{FETCH} --range 0-99,5000-5199 https://localhost/small/4")
    lengths = {"lighttpd": [100], "nginx": [100, 200]}  # lighttpd sends only the first range.
    assert list(map(len, re.findall("^4{100,}", parts, re.M))) == lengths[server]


@pytest.mark.parametrize("server", ["lighttpd", "nginx"])
def test_the_kernel_encrypts_and_the_sandbox_stays_closed(node, image, server):
    assert node.sh("sysctl --values fs.protected_regular") == "2"  # as Debian installs it
    serve(node, server, slow=False)
    assert sessions_for_downloads(node, image) == 3
    for target in ("/proc/self/environ", "/proc/1/cmdline", "/proc/meminfo"):
        node.sh(f"ln -sfn {target} /srv/mirror/link")
        assert node.get("/link").status in (403, 404)
    check_other_answers(node, server)
    node.sh(f"rm /srv/mirror/link; systemctl reload mirror-{server}; sleep 5")
    assert sessions_for_downloads(node, image) == 3


def test_it_does_so_after_a_reboot(node, image):
    node.lab.reboot(list(DISKS))
    node.wait_until_serving()
    assert sessions_for_downloads(node, image) == 3


def test_nginx_does_without_where_a_read_may_wait(node, image):
    serve(node, "nginx", slow=True)
    assert sessions_for_downloads(node, image) == 0
    assert node.sh("sysctl --values net.ipv4.tcp_notsent_lowat") == "16384"


def test_an_edge_has_the_kernel_encrypt_its_slices(node, image, tmp_path, monkeypatch):
    digest = node.put_random("sliced.iso", 20)
    node.sh("cat >/run/origin.conf", stdin=ORIGIN)
    node.sh("systemd-run --collect --unit origin lighttpd -D -f /run/origin.conf")
    monkeypatch.setattr(node, "inventory", tmp_path / "edge.json")
    node.inventory.write_text(node.lab.inventory.read_text().replace("mirror_nodes", "mirror_edges"))
    serve(node, "nginx", "cache_disk", slow=False, mirror_origin="http://127.0.0.1:8081")
    before = kernel_sessions(node)
    for cached in ("MISS", "(HIT|REVALIDATE)"):
        assert node.sh(f"{FETCH} --dump-header /run/head https://localhost/sliced.iso | sha256sum").split()[0] == digest
        assert re.search(f"X-Cache: {cached}", node.sh("cat /run/head"))
    assert kernel_sessions(node) - before == 2
