from urllib.parse import quote

import pytest
from lab import awkward
from lab.shell import wait_for
from lab.upstream import AptLoop, Upstream

LINKER = "https://Hot.Example:8443/page?x=%22"


def status(node, path, referrer=LINKER):
    return node.get(path, "HEAD", **{"Referer": referrer} if referrer else {}).status


def pull(node, path, referrer=LINKER):
    for number in range(4):
        assert node.get(f"{path}?{number}", Referer=referrer).status in (200, 302, 403)


def test_a_hot_linker_is_cut_off_and_let_back_while_apt_and_others_are_served(node, clients):
    node.play("sync")
    upstream, package = Upstream(node.lab), "/debian/pool/main/probe_1_all.deb"
    spared = ["https://www.friend.example/", "http://mirror.example.org/", f"{node.url}/", "android-app://x"]
    with AptLoop(upstream, node.url) as apt:
        for referrer in (*spared, LINKER):
            for _ in range(5):
                pull(node, package, referrer)
        wait_for(lambda: status(node, package) == 403, "the site to be cut off", 20)
        for source, scheme in (("10.214.4.1", "https"), ("fd00:214:4::1", "http")):
            assert clients.get(source, f"/x/..{package}", "--path-as-is -e http://hot.example", scheme=scheme) == 403
        assert {status(node, package, each) for each in ("", "http://other.example/", *spared)} == {200}
        assert status(node, "/small") == 200
        assert f"hot.example  {package}" in node.sh("mirrorctl top")
        apt.versions.clear()
        apt.wait_for(upstream.version)
        assert status(node, package) == 403
        wait_for(lambda: status(node, package) == 200, "the site to be let back", 40)
    assert apt.errors == []


def test_awkward_names_and_referrers_stay_data_across_a_rotation(node):
    paths = [quote(f"/awkward/{name}") for name in awkward.NAMES]
    for name in awkward.NAMES:
        node.put_random(f"awkward/{name}", 1)
    referrer = 'http://evil.example"]]) os.exit() --\\" ${x} %1 $1'
    for path in paths:
        for _ in range(2):
            node.get(path, Referer=referrer)
    node.sh("logrotate --force /etc/logrotate.d/mirror")
    for path in paths:
        for _ in range(2):
            node.get(path, Referer=referrer)
    wait_for(lambda: {status(node, path, referrer) for path in paths} == {403}, "all to be cut off", 20)
    assert {status(node, path, "") for path in paths} == {200}


@pytest.mark.slow
def test_a_replacement_is_never_sent_under_the_name_of_the_file(node):
    node.put_random("notice.png", 1)
    node.put_random("linked.deb", 1)
    node.play("site", f"--tags={node.server},hotlink", mirror_hotlink_replacement="notice.png")
    for path in ("/notice.png", "/linked.deb"):
        pull(node, path)
    wait_for(lambda: status(node, "/linked.deb") == 302, "the site to be cut off", 20)
    reply = node.get("/linked.deb", Referer=LINKER)
    assert reply.headers["Location"].endswith("/notice.png")
    assert "max-age" not in reply.headers.get("Cache-Control", "")
    assert status(node, "/notice.png") == 200


def test_verify_names_a_replacement_that_is_not_there(node):
    output = node.play("verify", ok=False, mirror_hotlink_replacement="no-such.png").output
    assert "Hot-links are sent to /no-such.png, which gives status 404" in " ".join(output.split())
