"""The lab's containers, started by the lab on a stock Debian 13: cgroup v2, AppArmor and Docker 26."""

import subprocess

import pytest
from lab.images import container_image
from lab.shell import DOCKER, PROJECT, ssh_key

pytestmark = [pytest.mark.slow, pytest.mark.builds_own_host]

IN_THE_LAB = "cd /opt/project/tests && python3 -c 'from lab.container import Container; Container(\"web\").{}'"


def archive(folder, *names):
    return subprocess.check_output(["tar", "--create", "--exclude=__pycache__", "-C", folder, *names])


@pytest.fixture(scope="module")
def machine(node):
    """Its network is closed, so it is given the image, and the key that the image lets in."""
    node.lab.packages = ("docker.io", "docker-cli", "apparmor", "openssh-client")
    node.lab.create("13", {})
    key = ssh_key()
    for place, data in {
        "/opt/project": archive(PROJECT, "tests/lab"),
        "~/.cache/mirrorsmith": archive(key.parent, key.name, f"{key.name}.pub"),
    }.items():
        node.sh(f"mkdir -p {place} && tar --extract --no-same-owner -C {place}", stdin=data)
    node.sh("docker load", stdin=subprocess.check_output([*DOCKER, "save", container_image("13")]))
    return node


def test_a_container_boots_systemd_and_runs_a_service_within_its_own_cgroup(machine):
    assert machine.sh("docker info --format '{{.CgroupVersion}} {{.ServerVersion}}'").startswith("2 26.")
    assert "apparmor" in machine.sh("docker info --format '{{.SecurityOptions}}'")
    machine.sh(IN_THE_LAB.format('create("13")'))
    inside = "ssh -F /opt/project/.lab/web/ssh_config node"
    failed = machine.sh(f"{inside} 'systemctl is-system-running --wait >&2; systemctl --failed --plain --no-legend'")
    # No unprivileged container may mount it, on any host. /tmp is then a plain directory.
    assert [line.split()[0] for line in failed.splitlines()] == ["tmp.mount"]
    service = "systemd-run --quiet --wait --pipe --unit=probe -p User=nobody -p ProtectSystem=strict -p TasksMax=9"
    cgroup = machine.sh(f"{inside} {service} cat /proc/self/cgroup")
    container = machine.sh("docker inspect --format '{{.Id}}' mirrorsmith-web")
    assert cgroup == f"0::/system.slice/docker-{container}.scope/system.slice/probe.service"
    machine.sh(IN_THE_LAB.format("destroy()"))
    assert machine.sh("docker ps --all --quiet") == ""
