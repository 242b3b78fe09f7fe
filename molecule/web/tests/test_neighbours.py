"""A new host that already runs a web site, from the very package that the mirror uses."""

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.builds_own_host]

THEIRS = {"apache": "apache2", "lighttpd": "lighttpd", "nginx": "nginx"}


@pytest.fixture(scope="module")
def shared(node, member):
    node.lab.create(node.lab.state["release"], user="admin")
    node.sh(f"apt-get update -qq && apt-get install -qq --no-install-recommends python3 {THEIRS[node.server]}")
    node.sh(f"echo theirs >/var/www/html/index.html && systemctl start {THEIRS[node.server]}")
    node.sh("echo 'none /mnt tmpfs noauto 0 0' >>/etc/fstab")
    node.sh("mkdir -p /etc/sysctl.d && echo fs.aio-max-nr=99999 >/etc/sysctl.d/50-theirs.conf")
    return member(node.lab)


def their_things(node):
    service = THEIRS[node.server]
    files = node.sh(f"find -L /etc/{service} /etc/fstab /etc/sysctl.d/50-theirs.conf -type f -exec sha256sum {{}} +")
    return {*files.splitlines(), node.sh(f"systemctl show {service} -p MainPID -p UnitFileState")}


def test_the_port_that_they_hold_is_named_and_nothing_changes(shared):
    run = shared.play("site", ok=False)
    assert "mirror_http_port is 80. Another program listens on that port" in run.output
    assert run.changed == 0


def test_on_another_port_both_are_served_and_theirs_is_as_it_was(shared):
    before = their_things(shared)
    shared.play("site", mirror_http_port=8080)
    shared.put("ours", b"ours")
    shared.sh("logrotate --force /etc/logrotate.d/mirror")
    assert (shared.get("/").body, shared.sh("curl -sf localhost:8080/ours")) == (b"theirs\n", "ours")
    after = their_things(shared)
    assert before <= after
    # Debian's package of a module brings a sample, which is not enabled.
    samples = {f"/etc/lighttpd/conf-available/10-{name}.conf" for name in ("ssl", "magnet")}
    samples.add("/etc/nginx/modules-enabled/50-mod-http-fancyindex.conf")  # This one is, but does nothing unasked.
    assert {line.split()[1] for line in after - before} <= samples
    assert shared.play("site", mirror_http_port=8080).changed == 0
