"""An ordinary Molecule container, whose first process is not systemd."""

import pytest

pytestmark = pytest.mark.builds_own_host


def test_sysctl_and_limits_do_what_they_can_and_say_what_they_skipped(node):
    node.lab.command = ["sh", "-c", "mkdir -p /run/sshd && rm /usr/bin/systemd-detect-virt && exec /usr/sbin/sshd -D"]
    node.lab.create(node.lab.state["release"], user="admin")
    node.sh("apt-get update -qq && apt-get install -qq --no-install-recommends python3")
    uses = [("sysctl", {"sysctl_overrides": {"vm.swappiness": 3}}), ("limits", {"limits_open_files": 7000})]
    said = " ".join(node.include(*uses).output.split())
    assert "can't set these, so set them on its host" in said
    assert "only logins get the limits" in said
    assert node.sh("runuser -u admin -- sh -c 'ulimit -Hn'") == "7000"
    assert node.include(*uses).changed == 0
