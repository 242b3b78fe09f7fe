"""Each distribution's archive is published, and its real client works with the snippet that the front page shows."""

import re

import pytest
from lab import apt, debian, front_page

pytestmark = pytest.mark.usefixtures("filled")

# Each with its client, a package, and for dnf a release.
SHAPES = {
    "debian": "apt one",
    "debian-security": "apt security",
    "ubuntu": "apt ubuntu",
    "fedora": "dnf fedora 43",
    "epel": "dnf epel 9",
    "rpms": "dnf one",
    "arch": "pacman one",
}


@pytest.fixture(scope="module", autouse=True)
def _shapes(peer, syncs, filled):
    peer.sh("test -e /srv/upstream/epel || publish-shapes")
    names = ("debian-security", "ubuntu", "fedora", "epel")
    syncs.configure(*({"name": name, "upstream": f"rsync://upstream.test/open/{name}"} for name in names))
    syncs.run(*names)


@pytest.mark.parametrize("name", SHAPES)
def test_the_snippet_works(node, peer, name):
    snippet = re.sub("Signed-By: .*", "Signed-By: /etc/lab/key.gpg", front_page.snippet(node.url, name))
    assert peer.sh(f"use-snippet {SHAPES[name]}", snippet.encode()).startswith(SHAPES[name].split()[1])
    node.sh(f"mirrorctl check --deep {name}")


def test_a_composes_hard_links_are_kept(node):
    assert set(node.sh("find /srv/mirror/fedora -name '*.rpm' -printf '%n\\n'").split()) == {"5"}


@pytest.mark.slow
def test_the_snippet_works_with_debian_securitys_real_release_file(node, peer, syncs, tmp_path):
    chosen = []

    def is_first(path):
        chosen[:] = chosen or [path]
        return path in chosen

    for_apt = r"^[\w-]+/(binary-amd64|i18n)/"  # A package cache may lack the installer's indexes.
    (package,) = debian.fetch_suite("debian-security", "bookworm-security", tmp_path, is_first, only=for_apt)
    apt.upload(peer, tmp_path, "/srv/upstream/real")
    selection = {"include": f"/{package}", "exclude": "/pool/updates/*/*/*/*", "partial": True}
    syncs.configure({"name": "real", "preset": "debian", "upstream": "rsync://upstream.test/open/real", **selection})
    syncs.run("real")
    snippet = front_page.snippet(node.url, "real")
    assert f"Components: main contrib non-free-firmware non-free\nSigned-By: {debian.KEYRING}" in snippet
    name = package.rpartition("/")[2]
    assert peer.sh(f"use-snippet apt {name.partition('_')[0]}", snippet.encode()).endswith(".deb")
