"""The node's syncs, and the peer that is its upstream and its clients."""

import json
import shlex

import pytest
import yaml
from lab.peer import Peer
from lab.shell import wait_for


class World(Peer):
    @property
    def version(self):
        return max(map(int, self.sh("ls /srv/build").split()))

    def publish(self, *options):
        """Release the next version of every package, and return its number."""
        version = self.version + 1
        self.sh(shlex.join(["publish", str(version), *options]))
        return version

    def version_seen_by(self, client):
        return int(self.sh(f"client {client}"))


class Syncs:
    def __init__(self, node):
        self.node = node
        settings = yaml.load((node.inventory / "settings.yml").read_text(), yaml.BaseLoader)
        self.entries = settings["mirror_nodes"]["vars"]["mirror_repositories"]

    def run(self, *arguments, ok=True):
        done = self.node.lab.ssh(shlex.join(["mirrorctl", "sync", *arguments]), check=False)
        said = (done.stdout + done.stderr).decode()
        assert done.returncode == (0 if ok else 1), said
        return said

    def status(self, name):
        return json.loads(self.node.sh(f"mirrorctl status --json {name}"))["repositories"][0]

    def wait_until(self, name, state, message="", seconds=90):
        def holds():
            now = self.status(name)
            return now["state"] == state and message in now["message"]

        wait_for(holds, f"{name} to be {state}: {message}", seconds)

    def configure(self, *added, tags="sync", arguments=(), **variables):
        """Run the playbook with more repositories than the inventory has. The first three stay as they are."""
        repositories = [*self.entries[:3], {**self.entries[3], "description": "Names"}, *added]
        return self.node.play("site", f"--tags={tags}", *arguments, mirror_repositories=repositories, **variables)


@pytest.fixture(scope="module")
def peer(hosts_ready):
    return World()


@pytest.fixture(scope="module")
def syncs(node):
    return Syncs(node)


@pytest.fixture(scope="module")
def filled(syncs):
    syncs.run()
