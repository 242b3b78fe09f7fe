from types import SimpleNamespace

import pytest
from lab import fleet as lab
from lab.upstream import Upstream


@pytest.fixture(scope="module")
def fleet(member):
    hosts = SimpleNamespace(**{name: member(lab.vm(name)) for name in lab.VMS})
    added = f"--inventory={hosts.store.inventory.with_name('added')}"
    hosts.play = lambda playbook, *arguments, **options: hosts.store.play(playbook, added, *arguments, **options)
    hosts.fronts = [hosts.front1, hosts.front2]
    hosts.upstream = Upstream(hosts.sync.lab)
    return hosts
