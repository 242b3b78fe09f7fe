"""Each role in a playbook of someone else's. The fleet and edge scenarios have the two that need another host."""

import pytest

QUICK = ["preflight", "raid", "cache_disk", "filesystem", "sysctl", "limits", "server"]
CERTIFICATE = "/usr/local/etc/alone.pem"
REPOSITORY = {"name": "alone", "upstream": "rsync://127.0.0.1:8873/alone", "schedule": "manual"}
# Each with its variables, and a command that succeeds only after it has run.
WITH_EFFECT = {
    "tls": ({"tls_certificate": CERTIFICATE, "tls_key": CERTIFICATE}, "systemctl is-active mirror-certificate.timer"),
    "rsyncd": ({}, "rsync rsync://127.0.0.1/"),
    "ftp": ({}, "curl -sf ftp://127.0.0.1/"),
    "sync": ({"sync_repositories": [REPOSITORY]}, "mirrorctl status --json | grep alone"),
    "hotlink": ({"mirror_hotlink": True}, "systemctl is-active mirror-hotlink.timer"),
    "monitoring": ({"monitoring_port": 9177}, "curl -sf --retry 4 --retry-connrefused 127.0.0.1:9177/metrics"),
}


@pytest.mark.parametrize("role", QUICK)
def test_a_role_leaves_the_others_work_alone(node, role):
    role = node.server if role == "server" else role
    node.alone(role, **{f"{node.server}_listing_footer": "alone", "mirror_allow_restart": True})
    assert (b"<footer>alone</footer>" in node.get("/").body) == (role == node.server)


@pytest.mark.slow
@pytest.mark.parametrize("role", ["mirror", "network", "nfs_server", "firewall", "shaping"])
def test_a_role_with_nothing_to_do_changes_nothing(node, role):
    assert node.alone(role).changed == 0


@pytest.mark.slow
def test_the_roles_that_only_look(node, tmp_path):
    assert "Verified" in node.alone("verify", **{f"{node.server}_listing_footer": "alone"}).output
    assert "9 steps" in node.alone("benchmark", "--check", benchmark_parts="storage").output
    node.alone("discover", discover_inventory=str(tmp_path / "new.yml"))
    assert "mirror_data_disks" not in (tmp_path / "new.yml").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("role", WITH_EFFECT)
def test_a_role_does_its_work(node, host, role):
    variables, proof = WITH_EFFECT[role]
    if role == "tls":
        node.lab.certify(CERTIFICATE, algorithm="ed25519")
    assert host.run(proof).failed
    node.alone(role, **variables)
    assert host.run(proof).succeeded
