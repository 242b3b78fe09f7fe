"""A client resumes its TLS session at any process, after a reload, and after the keys have turned once."""

import socket
import ssl
from urllib.parse import urlsplit

import pytest
from lab.shell import wait_for

CERTIFICATE = "/usr/local/etc/sessions.pem"
HTTPS = {"mirror_protocols": "http https", "tls_certificate": CERTIFICATE, "tls_key": CERTIFICATE}
CLIENTS = 50


class Client:
    def __init__(self, node, version):
        self.address = (urlsplit(node.url).hostname, 443)
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self.context.check_hostname, self.context.verify_mode = False, ssl.CERT_NONE
        self.context.maximum_version = version
        self.session = self.fetch(None)[0]

    def fetch(self, session):
        with self.context.wrap_socket(socket.create_connection(self.address, 30), session=session) as connection:
            connection.sendall(b"GET /.mirror/header.html HTTP/1.1\r\nHost: node\r\n\r\n")
            assert connection.recv(4096).startswith(b"HTTP/1.1 200")
            return connection.session, connection.session_reused

    def resumes(self):
        return self.fetch(self.session)[1]


@pytest.fixture(scope="module", autouse=True)
def _https(node):
    node.lab.certify(CERTIFICATE)
    node.play("site", mirror_allow_restart=True, mirror_downloads=300, **HTTPS, **{f"{node.server}_processes": 12})


def crowd(node):
    return [Client(node, version) for version in (ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3) * (CLIENTS // 2)]


def resumed(clients):
    return sum(client.resumes() for client in clients)


def test_every_session_is_resumed_across_processes_and_a_reload(node):
    clients = crowd(node)
    assert resumed(clients) == CLIENTS
    node.sh(f"systemctl reload '{node.unit}' && while systemctl list-jobs | grep -q reload; do sleep 1; done")
    assert resumed(clients) == CLIENTS


@pytest.mark.slow
def test_a_ticket_outlives_one_new_key_where_the_server_holds_two_and_never_outlives_its_key(node):
    clients = crowd(node)
    node.sh("systemctl start mirror-certificate")
    assert resumed(clients) == CLIENTS
    node.sh("systemctl start mirror-certificate")
    node.sh(f"systemctl reload {node.unit}")
    wait_for(lambda: resumed(clients) == 0, "the old key to be forgotten", 30)
    assert resumed(crowd(node)) == CLIENTS
