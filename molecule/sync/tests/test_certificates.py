"""Certificates change under a running download, and protocols can be turned off."""

import socket
from contextlib import contextmanager

import pytest
from lab.shell import wait_for

SERVED = "openssl s_client -connect node.test:443 </dev/null 2>/dev/null | openssl x509"
ACME = {
    "tls_certificate": None,
    "tls_key": None,
    "tls_acme_email": "mirror@example.org",
    "tls_acme_server": "https://upstream.test:14000/dir",
}


@pytest.fixture(scope="module", autouse=True)
def _large_file(peer, syncs):
    peer.sh("cd /srv/upstream/names; test -e large || head -c 40M /dev/urandom >large")
    syncs.run("names")


@contextmanager
def a_download_that_is_not_cut(peer):
    """Its reader waits, with most of the file still to be sent."""
    wait = "until [ -e /run/go ]; do sleep 1; done"
    script = f"curl -sk https://node.test/names/large | ({wait}; cat >/var/tmp/by-https)"
    peer.sh(f"rm -f /run/go /var/tmp/by-https; systemd-run --collect --unit by-https sh -c '{script}'; sleep 1")
    yield
    peer.sh("touch /run/go; while systemctl is-active by-https; do sleep 1; done")
    peer.sh("cmp /var/tmp/by-https /srv/upstream/names/large")


def test_a_renewed_file_is_put_in_force_without_the_playbook(node, peer):
    peer.sh("certify node")
    node.sh("tar -xC /usr/local", peer.ssh("tar -cC /etc lab/node.crt lab/node.key").stdout)
    with a_download_that_is_not_cut(peer):
        node.sh("systemctl start mirror-certificate")
        wait_for(lambda: peer.sh(SERVED) == peer.sh("cat /etc/lab/node.crt"), "the new certificate", 30)


def test_a_key_that_does_not_fit_leaves_the_old_certificate(node, peer):
    before = peer.sh(SERVED)
    said = node.play("site", "--tags=tls", ok=False, tls_key=peer.sh("cat /etc/lab/upstream.key")).output
    assert "is not the key of" in said
    assert peer.sh(SERVED) == before


def test_a_certificate_given_as_text_is_never_shown(node, peer):
    peer.sh("certify node")
    certificate, key = peer.sh("cat /etc/lab/node.crt"), peer.sh("cat /etc/lab/node.key")
    said = node.play("site", "--tags=tls", "--diff", "-vvv", tls_certificate=certificate, tls_key=key).output
    assert key.splitlines()[1] not in said + node.sh("journalctl --all")
    wait_for(lambda: peer.sh(SERVED) == certificate, "the new certificate", 30)


def test_acme_issues_and_renews(node, peer):
    node.sh("cp /usr/local/lab/ca.crt /usr/local/share/ca-certificates/ && update-ca-certificates")
    node.play("site", **ACME)
    wait_for(lambda: "Pebble" in peer.sh(f"{SERVED} -noout -issuer"), "the first certificate", 30)
    peer.sh("curl -sS --cacert /etc/lab/ca.crt https://upstream.test:15000/roots/0 >/etc/lab/pebble.crt")
    assert node.play("site", "--tags=tls", **ACME).changed == 0
    first = peer.sh(SERVED)
    with a_download_that_is_not_cut(peer):
        node.sh("certbot renew --force-renewal --no-random-sleep-on-renew")
        wait_for(lambda: peer.sh(SERVED) != first, "the renewed certificate", 30)
    assert peer.sh("curl -sS --cacert /etc/lab/pebble.crt https://node.test/names/first") == "first"
    assert node.get("/names/first").status == 200  # No redirect


def test_protocols_that_are_turned_off_close_their_ports(node):
    node.play("site", mirror_protocols="http")
    assert node.get("/").status == 200
    for port in (21, 443, 873):
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((node.lab.state["address"], port), 10)
    node.play("verify", mirror_protocols="http")
