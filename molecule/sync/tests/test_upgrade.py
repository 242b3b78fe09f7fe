"""A node that the first release built upgrades in place."""

import subprocess

import pytest
from lab.playbook import play
from lab.shell import PROJECT

pytestmark = [pytest.mark.slow, pytest.mark.builds_own_host]

RELEASE = "1c33ea5"
INODES = "find /srv/mirror/rpms /srv/mirror/arch -name '.~tmp~' -prune -o -name lastsync -o -type f -printf '%i %p\\n'"


def test_nothing_is_fetched_again_and_grace_periods_are_kept(node, member, peer, syncs, tmp_path):
    collection = tmp_path / "ansible_collections/mirrorsmith/node"
    collection.mkdir(parents=True)
    archive = subprocess.run(["git", "archive", RELEASE], cwd=PROJECT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "-xC", collection], input=archive, check=True)
    node.lab.create(node.lab.state["release"])
    node = syncs.node = member(node.lab)
    peer.sh("grep -v node.test /etc/hosts >/tmp/hosts; cat /tmp/hosts >/etc/hosts")
    peer.introduce(node.lab)
    old = {"ANSIBLE_COLLECTIONS_PATH": str(tmp_path), "PYTHONPATH": ""}
    built = play("mirrorsmith.node.site", [node.inventory], {}, env=old)
    assert built.ok, built.output[-2000:]
    syncs.run("rpms", "arch", "names")
    version = peer.publish()
    syncs.run("rpms", "arch")
    graces = "grep -oP '\"[^\"]*rpm\": [0-9.]+' '/srv/mirror/rpms/.~tmp~/ledger.json' | sort"
    before = node.sh(INODES), node.sh(graces)
    assert f"one-{version - 1}-1.noarch.rpm" in before[1]

    assert "Pending   nothing" in node.play("site").output
    assert syncs.status("rpms")["state"] == "ok"
    assert "Fetched" not in syncs.run("rpms", "arch", "names")
    assert (node.sh(INODES), node.sh(graces)) == before
    assert "content of" in node.get("/").body.decode()
    assert node.sh("find /etc/systemd/system -name 'mirror-sync@*'") == "/etc/systemd/system/mirror-sync@.service"
    assert node.play("site").changed == 0
