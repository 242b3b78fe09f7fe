"""Where storage is fast, Debian's kernel encrypts the files that the sandboxed server sends."""

import pytest
from lab.demo import DISKS

pytestmark = pytest.mark.slow

CERTIFICATE = "/root/node.pem"
HTTPS = {"mirror_protocols": "http, https", "tls_certificate": CERTIFICATE, "tls_key": CERTIFICATE}
ROOMY = {"sysctl_overrides": {"net.ipv4.tcp_notsent_lowat": 65536}}
# A stalled download takes 75 s.
CURL = "curl --silent --fail --insecure --max-time 30 https://localhost/image.iso"


@pytest.fixture(scope="module")
def image(node):
    node.lab.certify(CERTIFICATE)
    return node.put_random("image.iso", 6)


def serve(node, server, *, slow):
    settings = {"mirror_web_server": server, "mirror_slow_storage": slow, f"{server}_processes": 2}
    node.play("site", f"--tags=sysctl,tls,{server}", mirror_allow_restart=True, **HTTPS, **ROOMY, **settings)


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


@pytest.mark.parametrize("server", ["lighttpd", "nginx"])
def test_the_kernel_encrypts_and_the_sandbox_stays_closed(node, image, server):
    serve(node, server, slow=False)
    assert sessions_for_downloads(node, image) == 3
    for target in ("/proc/self/environ", "/proc/1/cmdline", "/proc/meminfo"):
        node.sh(f"ln -sfn {target} /srv/mirror/link")
        assert node.get("/link").status in (403, 404)
    node.sh(f"rm /srv/mirror/link; systemctl reload mirror-{server}; sleep 5")
    assert sessions_for_downloads(node, image) == 3


def test_it_does_so_after_a_reboot(node, image):
    node.lab.reboot(list(DISKS))
    node.wait_until_serving()
    assert sessions_for_downloads(node, image) == 3


def test_nginx_does_without_where_a_read_may_wait(node, image):
    serve(node, "nginx", slow=True)
    assert sessions_for_downloads(node, image) == 0
