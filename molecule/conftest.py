"""Fixtures for every scenario. A scenario's tests run in order, on the hosts that Molecule converged."""

import hashlib
import os
import random
import shlex
import tempfile
from pathlib import Path

import pytest
import testinfra
from lab import http
from lab.container import NAMES, Container
from lab.playbook import mitogen, play
from lab.shell import wait_for
from lab.vm import VM, by_id


class Node:
    def __init__(self, scenario, lab=None):
        self.lab = lab or (Container if scenario in NAMES else VM)(scenario)
        self.url = self.lab.url
        self.inventory = Path(__file__).with_name(scenario) / "inventory"
        self.server = os.environ.get("MIRROR_SERVER") or "lighttpd"
        self.unit = f"mirror-{self.server}.service"

    def play(self, playbook, *arguments, ok=True, fast=True, **variables):
        env = mitogen() if fast and self.lab.emulated else {}
        name = playbook if "/" in playbook else f"mirrorsmith.node.{playbook}"
        run = play(name, [self.inventory], variables, *arguments, env=env)
        if run.ok != ok:
            pytest.fail(run.output[-2000:])
        assert env or "[DEPRECATION WARNING]" not in run.output  # Mitogen has its own.
        assert "$REDACTED$" not in run.output  # Ansible hides a no_log value wherever it stands, however short it is.
        return run

    def alone(self, role, *arguments, **variables):
        """Import one role into a playbook that is not the collection's."""
        with tempfile.NamedTemporaryFile("w", suffix=".yml") as own:
            own.write(f"- {{hosts: all, become: true, gather_facts: false, roles: [mirrorsmith.node.{role}]}}")
            own.flush()
            return self.play(own.name, *arguments, **variables)

    def sh(self, command, stdin=b""):
        return self.lab.ssh(command, stdin=stdin).stdout.decode().strip()

    def put(self, path, data, minutes_old=0):
        """Place a file in the tree as a sync does, by renaming. Return its digest."""
        target = shlex.quote(f"/srv/mirror/{path}")
        write = f'cat >"$new" && touch -d "{minutes_old} minutes ago" "$new" && mv "$new" {target}'
        self.sh(f'new="$(dirname {target})/.new$$" && mkdir -p "${{new%/*}}" && {write}', stdin=data)
        return hashlib.sha256(data).hexdigest()

    def put_random(self, path, mib):
        """Not brand new, as Apache trusts no validator of a file in its first second."""
        return self.put(path, random.Random(path).randbytes(mib << 20), minutes_old=5)

    def get(self, path, method="GET", **headers):
        return http.get(self.url, path, {name.replace("_", "-"): value for name, value in headers.items()}, method)

    def digest(self, path):
        reply = self.get(path)
        assert reply.status == 200
        return hashlib.sha256(reply.body).hexdigest()

    def metric(self, name):
        """As of now."""
        rows = self.sh("systemctl start mirror-metrics && cat /var/lib/mirror/metrics/mirror.prom").splitlines()
        return int(dict(row.rsplit(" ", 1) for row in rows)[name])

    def wait_until_serving(self):
        wait_for(lambda: http.status(self.url, "/") == 200, "the web server", 300)

    def drop_caches(self):
        assert self.lab.emulated, "a container shares this machine's page cache"
        self.sh("sync; echo 3 >/proc/sys/vm/drop_caches")

    def mib_read(self, *disks):
        """How much the kernel has read from these disks since they appeared."""
        names = " ".join(map(by_id, disks))
        rows = self.sh(f"for disk in $(realpath {names}); do cat /sys/block/${{disk#/dev/}}/stat; done")
        return sum(int(row.split()[2]) for row in rows.splitlines()) / 2048


@pytest.fixture(scope="module")
def node(request):
    return Node(request.path.parents[1].name)


@pytest.fixture(scope="module")
def member(request):
    """Makes a Node of one host, in a scenario that has several."""
    return lambda lab: Node(request.path.parents[1].name, lab)


@pytest.fixture(scope="module")
def host(node):
    return testinfra.get_host("ssh://node", ssh_config=str(node.lab.ssh_config), controlpersist=0)
